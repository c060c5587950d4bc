"""The release's site folder is written again, and its players' saved games go on in the new one."""

import json
import re
import shutil
from pathlib import Path

import pytest

from release import support
from release.support import DAYS, SITE_PATH, TODAY, cut_to, files_in, read_json

NAMES = {"ladder": "Word Ladder", "survival": "Anagram Survival"}


def test_a_new_site_replaces_the_stored_one_and_leaves_the_users_files(command):
    Path(SITE_PATH, "CNAME").write_text("mine")
    before = files_in(SITE_PATH)
    for folder in (SITE_PATH, "fresh"):
        command(f"site --output {folder} --title Renamed")
    after = files_in(SITE_PATH)
    assert before.keys() - after.keys()
    assert after == files_in("fresh") | {"CNAME": b"mine"}


def test_a_stored_page_that_was_edited_is_not_overwritten(command):
    Path(SITE_PATH, "index.html").write_text("mine")
    before = files_in(SITE_PATH)
    assert "index.html" in command(f"site --output {SITE_PATH}", status=2)
    assert files_in(SITE_PATH) == before


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    if not shutil.which("chromium"):
        pytest.skip("Chromium is not installed")
    with api.sync_playwright() as playwright:
        yield support.launch_chromium(playwright)


class Player:
    """Somebody who comes back with the stored games. How the page is read is all here."""

    def __init__(self, page, address, saves):
        self.page, self.address, self.saves = page, address, saves

    def open(self, view):
        support.open_view(self.page, self.address, view, TODAY)

    def wait_for(self, text):
        self.page.wait_for_function(
            "text => document.body.textContent.toLowerCase().includes(text)", arg=text
        )

    def totals(self, game):
        self.open("results")
        heading = self.page.get_by_role("heading", name=NAMES[game], exact=True)
        figures = heading.locator("xpath=following::dl[1]").text_content()
        return {name: int(value) for name, value in re.findall(r"([A-Za-z]+)\s*(\d+)", figures)}

    def finish(self, view, key, solution):
        """Type only the words that the save lacks, and check what is then saved."""
        old = json.loads(self.saves[key])
        assert 1 < len(old["chain"]) < len(solution)
        self.open(view)
        support.type_words(self.page, solution[len(old["chain"]) :])
        self.page.wait_for_function("key => JSON.parse(localStorage[key]).result", arg=key)
        moves = len(solution) - 1
        result = {"solved": True, "score": moves, "best": moves}
        wanted = {"chain": solution, "hints": old["hints"], "begun": old["begun"], "result": result}
        now = support.local_storage(self.page)
        assert cut_to(json.loads(now[key]), wanted) == wanted
        for other in self.saves.keys() - {key}:
            kept = json.loads(self.saves[other])
            assert cut_to(json.loads(now[other]), kept) == kept

    def keys(self, game, date):
        prefix = f"wordkiln:/{SITE_PATH}/:{game}:{date}:"
        return [key for key in self.saves if key.startswith(prefix)]


@pytest.fixture
def player(project, browser):
    saves, faults = read_json("local-storage.json"), []
    with support.serving(project) as address:
        entries = [{"name": key, "value": value} for key, value in saves.items()]
        state = {"origins": [{"origin": address, "localStorage": entries}]}
        with browser.new_context(storage_state=state, reduced_motion="reduce") as context:
            context.on("weberror", lambda fault: faults.append(fault.error))
            yield Player(context.new_page(), address, saves)
    assert not faults


@pytest.mark.parametrize("game", NAMES)
def test_a_daily_game_goes_on_with_its_streak_and_results_after_a_top_up(command, player, game):
    command(f"schedule --today {TODAY} --days 9")
    command(f"site --output {SITE_PATH}")
    # Day 1 was given up, too late for a streak; days 2 and 3 were perfect; day 4 is half done.
    before = {"Played": 3, "Perfect": 2, "Streak": 2, "Longest": 2}
    assert cut_to(player.totals(game), before) == before

    [key] = player.keys(game, TODAY)
    solution = support.ledger_days("ledger.jsonl")[DAYS.index(TODAY)]["puzzles"][game]["solution"]
    player.finish(f"{game}/{TODAY}", key, solution)

    after = {name: count + 1 for name, count in before.items()}
    assert cut_to(player.totals(game), after) == after


def test_extra_games_open_finished_or_half_done(command, player):
    command(f"site --output {SITE_PATH}")
    records = {key: json.loads(player.saves[key]) for key in player.keys("survival", "extra")}
    [half, done] = sorted(records, key=lambda key: records[key]["result"] is not None)

    player.open(f"extra/short/{done.rpartition(':')[2]}")
    player.wait_for(records[done]["chain"][1])
    assert not player.page.get_by_role("textbox").count()

    best = ["stare", "rates", "tears", "east", "eats", "seat", "ate", "eat", "tea", "at"]
    player.finish(f"extra/short/{half.rpartition(':')[2]}", half, best)
