"""Each release's site folder is written again, and its saved games go on in the new site."""

import json
import re
from pathlib import Path

import pytest

import wordkiln
from release import support
from release.support import DAYS, LATEST, SITE_PATH, TODAY, cut_to, files_in, read_json, written_by

pytestmark = pytest.mark.usefixtures("small_pools")

NAMES = {"ladder": "Word Ladder", "survival": "Anagram Survival", "duel": "Wordiff Duel"}
# Day 1 was given up, too late for a streak; days 2 and 3 were perfect; day 4 is half done.
TOTALS = {"Played": 3, "Perfect": 2, "Streak": 2, "Longest": 2}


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
    with support.running_chromium() as launched:
        yield launched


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

    def totals(self, games):
        """The figures of each game, of those that the releases showed."""
        self.open("results")
        totals = {}
        for game in games:
            heading = self.page.get_by_role("heading", name=NAMES[game], exact=True)
            text = heading.locator("xpath=following::dl[1]").text_content()
            figures = {name: int(value) for name, value in re.findall(r"([A-Za-z]+)\s*(\d+)", text)}
            totals[game] = cut_to(figures, TOTALS)
        return totals

    def finish(self, view, key, solution):
        """Play only the words that the save lacks, and check what is then saved."""
        old = json.loads(self.saves[key])
        assert 1 < len(old["chain"]) < len(solution)
        self.open(view)
        rest = solution[len(old["chain"]) :]
        if view.startswith("duel"):
            for card in rest[::2]:
                self.page.get_by_role("button", name=card.upper(), exact=True).click()
        else:
            support.type_words(self.page, rest)
        self.page.wait_for_function("key => JSON.parse(localStorage[key]).result", arg=key)
        best = 1 if view.startswith("duel") else len(solution) - 1  # A duel counts its tries.
        result = {"solved": True, "score": best, "best": best}
        wanted = {"chain": solution, "hints": old["hints"], "begun": old["begun"], "result": result}
        now = support.local_storage(self.page)
        assert cut_to(json.loads(now[key]), wanted) == wanted
        for other in self.saves.keys() - {key}:
            kept = json.loads(self.saves[other])
            if "longest" in kept:  # The record of streaks may only rise.
                longest = json.loads(now[other])["longest"]
                assert all(longest[game] >= days for game, days in kept["longest"].items())
            else:
                assert cut_to(json.loads(now[other]), kept) == kept
        self.saves = now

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


def test_daily_games_go_on_with_their_streaks_and_results_after_a_top_up(release, command, player):
    command(f"schedule --today {TODAY} --days 9")
    command(f"site --output {SITE_PATH}")
    puzzles = support.ledger_days("ledger.jsonl")[DAYS.index(TODAY)]["puzzles"]
    games = [game for game in release.games if game in NAMES]
    assert player.totals(games) == dict.fromkeys(games, TOTALS)
    after = {game: {name: count + 1 for name, count in TOTALS.items()} for game in games}
    for game in games:
        [key] = player.keys(game, TODAY)
        player.finish(f"{game}/{TODAY}", key, puzzles[game]["solution"])
        # A hint rules out a perfect game.
        after[game]["Perfect"] -= bool(json.loads(player.saves[key]).get("told"))
    assert player.totals(games) == after


@written_by(LATEST)
def test_exported_results_are_imported_whole_into_an_empty_browser(command, player):
    command(f"site --output {SITE_PATH}")
    player.open("results")
    player.page.evaluate("localStorage.clear()")
    assert player.totals(["ladder"])["ladder"]["Played"] == 0
    player.page.locator("input[type=file]").set_input_files("results.json")
    player.page.wait_for_function("n => localStorage.length >= n", arg=len(player.saves))

    saves = {key: json.loads(text) for key, text in player.saves.items()}
    now = {key: json.loads(text) for key, text in support.local_storage(player.page).items()}
    assert cut_to(now, saves) == saves
    assert player.totals(NAMES) == dict.fromkeys(NAMES, TOTALS)


def test_extra_games_open_finished_or_half_done(command, player):
    command(f"site --output {SITE_PATH}")
    records = {key: json.loads(player.saves[key]) for key in player.keys("survival", "extra")}
    [half, done] = sorted(records, key=lambda key: records[key]["result"] is not None)

    player.open(f"extra/short/{done.rpartition(':')[2]}")
    player.wait_for(records[done]["chain"][1])
    assert not player.page.get_by_role("textbox").count()

    best = list(wordkiln.open_build().score(records[half]["chain"][0]).solution)
    player.finish(f"extra/short/{half.rpartition(':')[2]}", half, best)
