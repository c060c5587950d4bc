"""What the scripts that made the fixtures and the tests that open them have in common."""

import json
import shutil
import tarfile
import threading
from contextlib import contextmanager
from datetime import datetime
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

import pytest
from pypdf import PdfReader


class Release(NamedTuple):
    commit: str
    folder: Path
    """The project that it wrote."""
    games: tuple[str, ...]
    stages: int


STORED = Path(__file__).parent / "stored"
FIRST = Release("351a525", STORED, ("ladder", "survival", "wordiff"), 10)
LATEST = Release("27cdcb3", STORED.with_name("stored-27cdcb3"), (*FIRST.games, "duel"), 11)
RELEASES = (FIRST, LATEST)
HOME = "/srv/word-break"
"""The invented folder in which the project was made, and which its manifest remembers."""
SALT = "a salt for the tests"
# A live ledger also heeds the machine's clock, so only days this far off stay in the future.
DAYS = [f"2100-03-{day:02}" for day in range(1, 11)]
TODAY = DAYS[3]
BEGUN = 5
"""The days up to TODAY, and the next, which has begun in the earliest time zone."""
SITE_PATH = "daily"
CHROMIUM = shutil.which("chromium-headless-shell") or shutil.which("chromium")
"""The first is the same engine without the browser's own windows, and is quicker."""


def written_by(release):
    """Marks a test that is for this release's project alone."""
    return pytest.mark.parametrize("release", [release], ids=[release.commit])


def unpack(release, folder):
    files = _unpacked(release)
    for parent in {Path(name).parent for name in files}:
        (folder / parent).mkdir(parents=True, exist_ok=True)
    for name, contents in files.items():
        (folder / name).write_bytes(contents)


@cache
def _unpacked(release):
    files = files_in(release.folder)
    for path in release.folder.glob("*.tar.xz"):
        with tarfile.open(path) as packed:
            members = (each for each in packed if each.isfile())
            files |= {each.name: packed.extractfile(each).read() for each in members}
    return files


def pdf_letters(path):
    """A book's text without spaces, as a word may be set a letter to a box."""
    return "".join("".join(page.extract_text() for page in PdfReader(path).pages).lower().split())


def read_json(path):
    return json.loads(Path(path).read_bytes())


def ledger_days(path):
    """A ledger's days, without its closing line."""
    return [json.loads(line) for line in Path(path).read_bytes().splitlines()[:-1]]


def files_in(folder):
    paths = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def cut_to(new, old):
    """`new` without the fields that `old` lacks, at any depth: an added field is no break."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: cut_to(new[key], old[key]) for key in old if key in new}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(cut_to, new, old))
    return new


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        """Requests would mix with what the command prints."""


@contextmanager
def serving(folder):
    """The address of a loopback server for this folder."""
    handler = partial(_QuietHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def running_chromium():
    api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    api.expect.set_options(timeout=30_000)
    with api.sync_playwright() as playwright:
        yield launch_chromium(playwright)


def launch_chromium(playwright):
    # Each window's address bar would load two pages of its own, which is slow.
    popups = "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI"
    flags = ["--disable-background-networking", popups]
    return playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


def open_view(page, address, view, date):
    """Load a view of the site afresh, at noon UTC on a date."""
    page.clock.set_fixed_time(datetime.fromisoformat(f"{date}T12:00:00Z"))
    page.goto("about:blank")
    page.goto(f"{address}/{SITE_PATH}/#{view}")


def type_words(page, words):
    entry = page.get_by_role("textbox")
    for word in words:
        entry.fill(word)
        entry.press("Enter")


def local_storage(page):
    return page.evaluate("({ ...localStorage })")
