"""A small site on a loopback server, a browser to play it in, and Node for its rules."""

import json
import os
import shutil
import subprocess
import time
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import numpy as np
import pytest

import wordkiln
from conftest import run_cli
from release.support import running_chromium, serving
from wordkiln._languages.translation import ENGLISH
from wordkiln._publish.site.page import site_files
from wordkiln._publish.site.puzzle_file import language_rules

TITLE = "<i>Tom</i> & Ann's"
FIRST_MIDNIGHT = 1_798_761_600_000  # 2027-01-01T00:00Z
DAY = 86_400_000

COMMON = "cat cot cog dog bat coat react crate trace rate tear ate eat tea at care race car"
RARE = "tare"
# HAND leads to three lines: BAND BOND BONE wins, and HARD HARM and HIND MIND MINT MIST lose.
BOARD = ["band", "bond", "bone", "hard", "harm", "hind", "mind", "mint", "mist"]
PUZZLES = {
    "ladder": {"start": "cat", "end": "dog", "par": 3, "topic": "<b>Pets</b>"},
    "survival": {
        "start": "react",
        "max_score": 9,
        "common_score": 8,
        "goals": {"good": 3, "great": 6},
    },
    "duel": {"start": "hand", "board": BOARD, "moves_to_win": 2},
}
EXTRAS = {"rate": (6, 5), "care": (2, 2), "tea": (3, 3)}


@pytest.fixture(scope="session")
def node():
    """Run Node in this folder, and give what it printed."""
    program = shutil.which("node") or pytest.skip("Node is not installed")

    def run(*arguments):
        options = {"cwd": Path(__file__).parent, "capture_output": True, "encoding": "utf-8"}
        done = subprocess.run([program, *arguments], input="", **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def daily_site(default_build, tmp_path_factory):
    """The folder of the default build's site for 1 to 5 January 2027."""
    folder = tmp_path_factory.mktemp("daily")
    run_cli("site", "--out", default_build, "--output", folder, "--until", "2027-01-05")
    return folder


class SmallSite:
    """The same puzzles on 1 to 5 January 2027. Change `words` or `data`, then `upload`."""

    def __init__(self, folder, address):
        self.folder, self.address, self.uploads = folder, address, 0
        self.language, self.translation, self.credits = "en", ENGLISH, ""
        self.title, self.rare, self.sensitive = TITLE, [RARE], []
        self.words = [*COMMON.split(), RARE, "hand", *BOARD]
        extras = [
            {"id": start, "start": start, "max_score": best, "common_score": common}
            for start, (best, common) in EXTRAS.items()
        ]
        self.data = {
            "rule": {"moves": ["replace", "insert", "delete"]},
            "days": list(map(self._day, range(1, 6))),
            "extras": {"short": [extra | {"difficulty": "easy"} for extra in extras]},
            "clues": {"cot": "A <i>baby's</i> bed"},
        }

    def puzzle(self, game, day=2):
        return self.data["days"][day - 1]["puzzles"][game]

    def upload(self):
        lexicon = wordkiln.from_words(self.words, language=self.language)._analysis.lexicon
        sensitive = np.isin(lexicon.words, self.sensitive)
        rare = np.isin(lexicon.words, self.rare) | sensitive
        lexicon = replace(lexicon, common=~rare, rarity=rare.astype(int), sensitive=sensitive)
        data = {"language": language_rules(lexicon.language), **self.data}
        files = site_files(self.title, lexicon, data, self.translation, credits=self.credits)
        for name, contents in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(contents)
        # The server tells a changed page by its time in whole seconds.
        self.uploads += 1
        os.utime(self.folder / "index.html", (time.time() + self.uploads,) * 2)

    @staticmethod
    def _day(number):
        opens = FIRST_MIDNIGHT + (number - 1) * DAY
        puzzles = {
            game: {"id": f"{game}{number}", "difficulty": "medium", **puzzle}
            for game, puzzle in PUZZLES.items()
        }
        times = {"opens": opens, "closes": opens + DAY}
        return {"date": f"2027-01-0{number}", "number": number, **times, "puzzles": puzzles}


@pytest.fixture
def site(tmp_path):
    """It lies two levels below its host's root."""
    with serving(tmp_path / "host") as host:
        yield SmallSite(tmp_path / "host" / "games" / "daily", f"{host}/games/daily/")


@pytest.fixture(scope="module")
def chromium():
    with running_chromium() as launched:
        yield launched


class Tab:
    """A player's page. Calling it finds elements; `page` is Playwright's own."""

    def __init__(self, page, address):
        self.page, self.address = page, address

    def __call__(self, selector):
        return self.page.locator(selector)

    def open(self, view=""):
        """Load a view afresh, with whatever has been uploaded since."""
        self.page.goto("about:blank")
        self.page.goto(self.address + view)
        self.page.wait_for_selector("#view h2")
        return self

    def reload(self):
        self.open(self.page.url.removeprefix(self.address))

    def beside(self, view):
        return Tab(self.page.context.new_page(), self.address).open(view)

    def set_clock(self, time):
        self.page.clock.set_fixed_time(datetime.fromisoformat(f"{time}Z"))

    def type(self, words):
        """Play words by the keyboard alone."""
        self.page.keyboard.type("".join(f"{word}\n" for word in words.split()))

    def button(self, label):
        return self.page.get_by_role("button", name=label, exact=True)

    def press(self, *labels):
        for label in labels:
            self.button(label).click()

    def follow(self, label):
        """Click a link, and wait for the view that it leads to."""
        old = self.page.query_selector("#view h2")
        self.page.get_by_role("link", name=label, exact=True).click()
        old.wait_for_element_state("hidden")

    def double_tap(self, target):
        """Two taps at the spot where a button was before the first."""
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        spot = [{"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}]
        screen, start = self.page.context.new_cdp_session(self.page), time.time()
        # The taps carry their own times, so a busy machine cannot pull them apart.
        for step, kind in enumerate(["touchStart", "touchEnd"] * 2):
            touch = {"type": kind, "touchPoints": spot if step % 2 == 0 else []}
            screen.send("Input.dispatchTouchEvent", touch | {"timestamp": start + step * 0.06})

    def store(self, games):
        """Put saved games into the browser by their slots, and load the page again."""
        entries = {
            f"wordkiln:/games/daily/:{slot}": json.dumps(game) for slot, game in games.items()
        }
        self.page.evaluate("(entries) => Object.assign(localStorage, entries) && 0", entries)
        self.reload()

    def figure(self, label):
        return self.page.locator(f"#view dt:text-is('{label}') + dd")

    def streak(self, game):
        return self.page.locator("#streaks li", has_text=game).locator("b")


@pytest.fixture
def visit(chromium, site):
    """Open the site on a phone at a fixed UTC time. A script error or outside request fails."""
    faults = []

    def check(request):
        if not request.url.startswith(site.address):
            faults.append(request.url)

    def open_tab(view="", time="2027-01-02T12:00:00", script="", **options):
        site.upload()
        phone = {"viewport": {"width": 360, "height": 640}, "reduced_motion": "reduce"}
        context = chromium.new_context(**phone | options)
        context.add_init_script(script)
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("request", check)
        tab = Tab(context.new_page(), site.address)
        tab.set_clock(time)
        return tab.open(view)

    yield open_tab
    for context in chromium.contexts:
        context.close()
    assert not faults
