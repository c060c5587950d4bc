"""Vetoes, clues and the --daily settings in the schedule."""

import wordkiln


def ladders(game):
    return {date: each for (date, name), each in game.slots().items() if name == "ladder"}


def test_a_veto_replaces_a_future_puzzle_alone_and_is_remembered(game):
    before = game.run(days=20).slots()
    slots = [("2027-01-01", "ladder"), ("2027-01-09", "ladder"), ("2027-01-12", "duel")]
    game.run(veto=game.write("veto.txt", "\n".join(before[slot]["id"] for slot in slots)))
    assert game.changed_since(before) == set(slots[1:])
    game.run(redo_from="2027-01-03")
    assert not {before[slot]["id"] for slot in slots[1:]} & {p["id"] for p in game.slots().values()}


def test_a_new_clue_reaches_future_days_only(game):
    before = ladders(game.run(days=10))
    rungs = [before[date]["solution"][1] for date in ("2027-01-01", "2027-01-08")]
    game.run(clue_file=game.write("clues.csv", "".join(f"{rung},Mine\n" for rung in rungs)))
    after = ladders(game)
    assert after["2027-01-01"] == before["2027-01-01"]
    clues = ["Mine", *before["2027-01-08"]["clues"][1:]]
    assert after["2027-01-08"] == {**before["2027-01-08"], "clues": clues}


def test_daily_games_hold_for_new_days_and_stay_with_the_ledger(game):
    game.run(days=3)
    game.run(days=5, daily=["duel", "ladder"])
    game.run(days=6, daily="")
    games = [sorted(day["puzzles"]) for day in game.days().values()]
    assert games == [["duel", "ladder", "survival", "wordiff"]] * 3 + [["duel", "ladder"]] * 3
    game.run(daily="survival", redo_from="2027-01-03")
    assert [list(day["puzzles"]) for day in game.days().values()][2:] == [["survival"]] * 4


def test_the_shape_of_daily_ladders_is_remembered_and_changes_no_drawn_day(game):
    before = game.run(days=4).slots()
    game.run(days=8, daily_length=4, daily_par="4-5")
    game.run(days=12)
    assert not game.changed_since(before)
    for each in list(ladders(game).values())[4:]:
        assert (len(each["start"]), len(each["end"]), each["par"] in (4, 5)) == (4, 4, True)


def test_every_daily_ladder_can_end_in_one_word(game, caplog):
    drawn = ladders(game.run(days=14, daily="ladder", daily_end="Done")).values()
    assert [each["end"] for each in drawn] == ["done"] * 14
    assert len({each["start"] for each in drawn}) == 14
    assert "a word that returns" not in caplog.text


def test_a_ledger_can_be_excluded_and_its_days_had_from_the_api(game):
    build = wordkiln.open_build(game.run(days=5).out)
    assert build.days() == list(game.days().values())
    assert [day["number"] for day in build.days("2027-01-02", 2)] == [2, 3]
    first = build.pack("ladder", count=3)[0]
    game.run(pins=game.write("pins.csv", f"2027-01-04,ladder,{first['end']} {first['start']}"))
    other = wordkiln.open_build(game.out)
    assert first not in other.pack("ladder", count=3)
    (game.folder / "schedule.parquet").unlink()
    assert first in other.pack("ladder", count=3)
    assert first not in other.pack("ladder", count=3, exclude=game.ledger)


def test_accepted_words_name_the_pars_and_scores_that_they_change(game, caplog):
    words = game.write("few.txt", "cat\nbat\nbag\nbog\ndog\ncart\n")
    pins = game.write("pins.csv", "2027-01-04,ladder,cat,dog\n2027-01-04,survival,cart")
    before = game.run(days=4, pins=pins, dictionary=str(words), daily="ladder").ledger.read_bytes()
    asked = game.write("asked.txt", "cot\ncog\nact\nzqxvt\n")
    for dry_run in (True, False):
        assert game.ledger.read_bytes() == before
        caplog.clear()
        game.run(accept=asked, dry_run=dry_run)
        assert "par is now 3, not 4" in caplog.text
        assert "max_score is now 2, not 1" in caplog.text
        assert "unknown to wordfreq: zqxvt." in caplog.text
