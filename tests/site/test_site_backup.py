"""Results exported from one browser and imported into another, in Chromium."""

import json

import pytest

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

BEST = {"ladder": "cot cog dog", "survival": "crate trace rate tear tare ate eat tea at"}


def download(tab):
    tab.open("#results")
    with tab.page.expect_download() as started:
        tab.press("Export results")
    return started.value


def exported(tab):
    return json.loads(download(tab).path().read_bytes())


def give(tab, file):
    """Import a file, saved with a byte order mark as some editors do, and expect of the report."""
    text = file if isinstance(file, str) else json.dumps(file)
    with tab.open("#results").page.expect_file_chooser() as chooser:
        tab.press("Import results")
    buffer = text.encode("utf-8-sig")
    chooser.value.set_files({"name": "a.json", "mimeType": "application/json", "buffer": buffer})
    return expect(tab(".report"))


def test_exported_results_join_those_of_another_browser(visit):
    old = visit()
    old.type(BEST["ladder"])
    old.open("#survival").type("crate")
    assert download(old).suggested_filename == "i-tom-i-ann-s-results-2027-01-02.json"
    expect(old("#view")).to_contain_text("Safari may delete")
    file = exported(old)

    new = visit("#survival")
    new.type(BEST["survival"])
    give(new, json.dumps(file)[:-9]).to_contain_text("not a whole file")
    give(new, file | {"format_version": 2}).to_contain_text("another version")
    give(new, file).to_have_text("Imported 1 game. 1 game was here already.")
    expect(new.figure("Perfect")).to_have_text(["1", "1", "0"])
    expect(new.streak("Ladder")).to_have_text("1")
    give(new, json.dumps(file).replace('"cot"', "7")).to_contain_text("1 game could not be read.")


def test_an_earlier_give_up_lowers_no_result_and_no_streak(visit):
    other = visit(time="2027-01-02T08:00:00")
    other.press("Give up", "End the game")
    other.open("#survival").type("crate")
    other.press("Finish", "End the game")
    other.open("#duel").press("Give up", "End the game")

    tab = visit("#duel", "2027-01-01T12:00:00")
    tab.press("BAND", "BONE")
    tab.set_clock("2027-01-02T12:00:00")
    for game, words in BEST.items():
        tab.open(f"#{game}").type(words)
    give(tab, exported(other)).to_have_text(
        "Imported 0 games. 2 games were here already. 1 game that was given up stays open here."
    )
    expect(tab.figure("Perfect")).to_have_text(["1", "1", "1"])
    expect(tab.figure("Streak")).to_have_text(["1", "1", "1"])
    give(visit(), exported(other)).to_have_text("Imported 3 games.")


@pytest.mark.parametrize("game", BEST)
def test_a_better_go_from_the_archive_and_a_go_in_time_make_one_with_both(visit, game):
    in_time, better = visit(f"#{game}"), visit(f"#{game}/2027-01-02", "2027-01-05T12:00:00")
    in_time.type({"ladder": "coat cot cog dog", "survival": "rate at"}[game])
    better.type(BEST[game])
    files = [exported(tab) | {"longest": {}} for tab in (better, in_time)]
    for tab, file in zip((in_time, better), files, strict=True):
        give(tab, file).to_contain_text("Imported")
        tab.set_clock("2027-01-03T12:00:00")
        expect(tab.open("#results")(".past.perfect")).to_have_count(1)
        expect(tab.streak(game)).to_have_text("1")


@pytest.mark.parametrize(
    ("differences", "report"),
    [
        (["title"], "Imported 1 game."),
        (["address"], "Imported 1 game."),
        (["title", "address"], "another site"),
        (["first"], "another site"),
    ],
)
def test_a_file_is_refused_by_another_site_but_not_by_its_own_renamed_or_moved(
    visit, site, differences, report
):
    old = visit("#extra/short/care")
    old.type("race car")
    file = exported(old)
    assert file["site"]["title"] == site.title
    if "title" in differences:
        site.title = "Word Break"
    if "address" in differences:
        file["site"]["address"] = site.address + "before/"
    if "first" in differences:
        site.puzzle("ladder", 1)["id"] = "other"
    new = visit()
    give(new, file).to_contain_text(report)
    expect(new(".extras li")).to_have_count(int("Imported" in report))


@pytest.mark.parametrize(
    ("ids", "report", "extras"),
    [
        (["ladder2"], "Imported 3 games. 1 game of another site was left out.", 2),
        (["ladder2", "other"], "Imported 2 games. 3 games of another site were left out.", 1),
        (["other"], "That file is from another site. Nothing has changed.", 0),
    ],
)
def test_of_a_released_file_only_this_sites_games_are_taken(visit, ids, report, extras):
    starts = {f"ladder:2027-01-02:{each}": "cat" for each in ids}
    # One extra game is on offer, one may have been once, and one is from another word list.
    starts |= {f"survival:extra:{start}": start for start in ("care", "trace", "garten")}
    save = {"format_version": 1, "hints": [], "begun": 1, "finished": None, "result": None}
    games = {slot: save | {"chain": [start]} for slot, start in starts.items()}
    tab = visit()
    give(tab, {"format_version": 1, "games": games, "gaps": []}).to_have_text(report)
    expect(tab(".extras li")).to_have_count(extras)
