"""Results and streaks in Chromium: across midnight, uploads, tabs and browsers."""

import pytest

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

BEST = {"ladder": "cot cog dog", "survival": "crate trace rate tear tare ate eat tea at"}
NOON = 1_798_891_200_000  # 2027-01-02T12:00Z
COMMON_BEST = "crate trace rate tear ate eat tea at"
REFUSE_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Denied", "SecurityError"); } })"""


def block_the_rare_word(site):
    site.words.remove("tare")
    site.puzzle("survival").update(max_score=8, revised=True)
    site.upload()


@pytest.mark.parametrize("game", BEST)
def test_a_game_is_played_to_its_best_across_midnight_and_a_reload(visit, game):
    tab = visit(f"#{game}", "2027-01-02T23:59:30", timezone_id="Pacific/Kiritimati")
    expect(tab("#countdown")).to_have_text("00:00:30")
    first, rest = BEST[game].split(" ", 1)
    tab.type(first)
    tab.set_clock("2027-01-03T00:00:10")
    expect(tab("#banner")).to_contain_text("A newer puzzle is out")
    tab.reload()
    expect(tab(".caption")).to_contain_text("#2 ·")
    tab.type(rest)
    expect(tab(".outcome.perfect h3")).to_be_focused()
    expect(tab.page.get_by_role("link", name="Play today's puzzle")).to_be_in_viewport()
    tab.follow("Play today's puzzle")
    tab.type(BEST[game])
    expect(tab.streak(game)).to_have_text("2")
    tab.follow("Results")
    expect(tab(".past.perfect")).to_have_count(2)


def test_an_untouched_puzzle_gives_way_at_midnight_and_a_begun_one_is_offered(visit, site):
    tab = visit(time="2027-01-02T23:59:59", timezone_id="America/Los_Angeles")
    tab.type("cot")
    tab.follow("Survival")
    tab.set_clock("2027-01-03T00:00:00")
    expect(tab(".caption")).to_contain_text("#3 ·")
    tab.follow("Ladder")
    tab.follow("Finish #2")
    expect(tab(".rungs li")).to_have_count(2)

    site.data["days"][1]["puzzles"]["ladder"] = {"id": "ladder2", "withdrawn": True}
    site.upload()
    expect(tab.open()("#banner")).to_be_empty()


def test_a_word_half_typed_at_midnight_keeps_its_game_and_its_streak(visit):
    tab = visit(time="2027-01-02T23:59:59")
    tab.page.keyboard.type("co")
    tab.set_clock("2027-01-03T00:05:00")
    expect(tab("#banner")).to_contain_text("A newer puzzle is out")
    tab.type("t cog dog")
    expect(tab.streak("Ladder")).to_have_text("1")


def test_it_says_when_it_has_not_begun_and_when_it_has_ended(visit):
    tab = visit(time="2026-12-30T23:00:00")
    expect(tab("#view")).to_contain_text("The first puzzle comes out on Fri, 1 Jan 2027")
    expect(tab("#countdown")).to_have_text("1d 01:00:00")
    tab.set_clock("2027-01-06T00:00:00")
    expect(tab("#view")).to_contain_text("The last one came out on Tue, 5 Jan 2027")
    tab.follow("Open the archive")
    expect(tab(".days li")).to_have_count(5)


def test_the_archive_opens_only_past_days_and_they_light_no_lamp(visit):
    tab = visit("#ladder/2027-01-03")
    expect(tab("#view h2")).to_have_text("No such puzzle")
    tab.follow("Archive")
    tab.follow("Ladder 1: Play")
    expect(tab("#view h2")).to_be_focused()
    tab.type(BEST["ladder"])
    tab.follow("Play today's puzzle")
    tab.type(BEST["ladder"])
    expect(tab.streak("Ladder")).to_have_text("1")
    expect(tab(".lamps [class]")).to_have_count(1)


def test_a_dead_end_counts_without_a_press_and_an_undo_does_not_lose_it(visit):
    tab = visit("#survival")
    tab.type("rate tea at")
    expect(tab.streak("Survival")).to_have_text("1")
    tab.press("Undo", "Undo")
    tab.set_clock("2027-01-05T12:00:00")
    tab.open("#survival/2027-01-02").press("Finish", "End the game")
    expect(tab("#summary")).to_have_text("3 of 9 words")
    tab.follow("Results")
    expect(tab.figure("Longest")).to_have_text(["0", "1", "0"])


def test_a_game_that_a_blocked_word_completes_is_saved_as_won_on_its_day(visit, site):
    tab = visit("#survival")
    tab.type(COMMON_BEST)
    block_the_rare_word(site)
    tab.set_clock("2027-01-05T12:00:00")
    tab.open("#results")
    expect(tab(".past.perfect")).to_contain_text("8 of 8 words")
    expect(tab.figure("Longest")).to_have_text(["0", "1", "0"])


def test_a_game_finished_before_a_word_was_blocked_shows_one_best(visit, site):
    tab = visit("#survival")
    tab.type(BEST["survival"])
    block_the_rare_word(site)
    tab.reload()
    expect(tab.figure("Best")).to_contain_text("9")
    expect(tab(".outcome h4")).to_have_text(["A solution with the present word list"])
    expect(tab(".notice").first).to_contain_text("Your result keeps its figures")


@pytest.mark.parametrize(("evidence", "streak"), [("visit", "2"), ("mark", "2"), ("none", "1")])
def test_days_that_a_late_upload_missed_break_no_streak(visit, site, evidence, streak):
    days = site.data["days"]
    site.data["days"] = days[:2]
    tab = visit()
    tab.type(BEST["ladder"])
    if evidence == "visit":
        tab.set_clock("2027-01-04T08:00:00")
        tab.open()
    if evidence == "mark":
        days[2]["late"] = days[3]["late"] = True
    site.data["days"] = days
    site.upload()
    tab.set_clock("2027-01-05T12:00:00")
    tab.open().type(BEST["ladder"])
    expect(tab.streak("Ladder")).to_have_text(streak)


def test_a_game_goes_on_when_storage_is_refused(visit):
    tab = visit(script=REFUSE_STORAGE)
    tab.type(BEST["ladder"])
    expect(tab(".notice").last).to_contain_text("not saving your game")
    expect(tab.streak("Ladder")).to_have_text("1")


def test_every_other_tab_follows_and_keeps_its_half_typed_word(visit):
    tab = visit()
    same, results, archive, other = map(tab.beside, ["", "#results", "#archive", "#survival"])
    other.page.keyboard.type("cra")
    tab.type(BEST["ladder"])
    expect(same(".rungs li")).to_have_count(4)
    expect(results.figure("Played").first).to_have_text("1")
    expect(archive(".past.perfect")).to_have_count(1)
    expect(other.streak("Ladder")).to_have_text("1")
    expect(other(".entry input")).to_have_value("cra")


def test_a_goal_counts_at_once_and_results_show_the_best_score_reached(visit):
    tab = visit("#survival")
    tab.type("crate trace")
    expect(tab.streak("Survival")).to_have_text("0")
    tab.type("rate")
    expect(tab.streak("Survival")).to_have_text("1")
    tab.type("at")
    tab.press("Undo")
    tab.type("tear ate eat")
    tab.press("Undo", "Undo")
    tab.set_clock("2027-01-05T12:00:00")
    expect(tab.open("#results")(".past.done")).to_contain_text("6 of 9 words")
    expect(tab.figure("Longest")).to_have_text(["0", "1", "0"])


def released(chain, **fields):
    """A save as the first release wrote it, at noon on 2 January."""
    save = {"chain": chain.split(), "hints": [], "begun": NOON, "finished": None, "result": None}
    return {"format_version": 1, **save, **fields}


def test_a_goal_that_a_release_never_noted_counts_for_its_day(visit):
    tab = visit("#results", "2027-01-05T12:00:00")
    dead_end = {"chain": ["react", "at"], "reached": NOON}
    dead_end["result"] = {"solved": True, "score": 1, "best": 9, "common": 8}
    tab.store(
        {
            "survival:2027-01-02:survival2": released("react crate trace rate", moved=NOON),
            "survival:2027-01-03:survival3": released("react crate trace", deadEnd=dead_end),
        }
    )
    expect(tab(".past.done")).to_contain_text(["2 of 9 words", "3 of 9 words"])
    expect(tab.figure("Longest")).to_have_text(["0", "2", "0"])


def test_a_perfect_game_of_the_first_release_stays_perfect(visit):
    result = {"solved": True, "score": 3, "best": 3}
    won = released("cat cot cog dog", hints=["cog", "cog"], finished=NOON, result=result)
    tab = visit()
    tab.store({"ladder:2027-01-02:ladder2": won})
    expect(tab(".outcome h3")).to_have_text("On par. Perfect!")
    expect(tab.open("#results").figure("Perfect").first).to_have_text("1")


def test_a_begun_extra_game_stays_playable_while_its_start_is_a_word(visit):
    tab = visit("#results")
    games = {"old": released("trace crate"), "gone": released("caret care")}
    tab.store({f"survival:extra:{name}": game for name, game in games.items()})
    expect(tab(".extras .none")).to_have_text(["CARET: Withdrawn"])
    expect(tab(".extras a")).to_have_text("TRACE: Continue")
    tab(".extras a").click()
    expect(tab(".goals dd")).to_have_text(["1", "8", "9"])
    tab.open("#extra/short").type("react rate tear tare ate eat tea at")
    expect(tab(".outcome.perfect")).to_contain_text("9 of 9 words")


def test_the_longest_streak_never_falls(visit, site):
    tab = visit(time="2027-01-01T12:00:00")
    for day, words in enumerate([BEST["ladder"], BEST["ladder"], "cot", BEST["ladder"]], 1):
        tab.set_clock(f"2027-01-0{day}T12:00:00")
        tab.open().type(words)
    expect(tab.open("#results").figure("Longest").first).to_have_text("2")
    expect(tab.streak("Ladder")).to_have_text("2")
    tab.open("#ladder/2027-01-03").type("cog dog")
    expect(tab.streak("Ladder")).to_have_text("4")
    site.data["days"] = site.data["days"][:2]
    site.upload()
    expect(tab.open("#results").figure("Longest").first).to_have_text("4")


@pytest.mark.parametrize(
    ("game", "played", "blocked", "kept", "notice"),
    [
        (
            "survival",
            "crate trace rate tear",
            "trace",
            "react crate rate tear",
            "other words still",
        ),
        ("ladder", "bat eat at", "eat", "cat bat at", "other words still count"),
        ("ladder", "cot cog", "cot", "cat", "gone back to its last accepted word"),
    ],
)
def test_a_word_blocked_in_mid_chain_is_named_and_legal_words_stay(
    visit, site, game, played, blocked, kept, notice
):
    tab = visit(f"#{game}")
    tab.type(played)
    site.words.remove(blocked)
    site.upload()
    tab.reload()
    expect(tab(".notice").first).to_contain_text(
        f"{blocked.upper()} is no longer in the word list."
    )
    expect(tab(".notice").first).to_contain_text(notice)
    expect(tab(".words li, .rungs .spoken")).to_have_text(kept.split(), ignore_case=True)
