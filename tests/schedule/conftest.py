"""A quick English build to schedule from, and a clock that the tests set."""

import json
import logging
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pandas as pd
import pytest

import wordkiln
from shared_stages import smaller_pools
from wordkiln._schedule import periods


class Game:
    """A build folder, run in process."""

    def __init__(self, out):
        self.out = out
        self.folder = out / "schedule"
        self.ledger = self.folder / "ledger.jsonl"

    def run(self, today="2027-01-01", **settings):
        wordkiln.build("schedule", out=self.out, today=today, **settings)
        return self

    def files(self, pattern="*/*.json"):
        paths = self.folder.glob(pattern)
        return {path.relative_to(self.folder).as_posix(): path.read_bytes() for path in paths}

    def days(self):
        """The solutions files by date, in order."""
        paths = sorted((self.folder / "solutions").iterdir())
        return {path.stem: json.loads(path.read_bytes()) for path in paths}

    def slots(self):
        days = self.days().items()
        return {(date, game): each for date, day in days for game, each in day["puzzles"].items()}

    def changed_since(self, slots):
        now = self.slots()
        return {slot for slot, puzzle in slots.items() if now.get(slot) != puzzle}

    def notes(self):
        manifest = json.loads((self.out / "manifest.json").read_bytes())
        return "\n".join(manifest["stages"]["schedule"]["notes"])

    def write(self, name, text):
        path = self.out.parent / name
        path.write_text(text, "utf-8")
        return path


@pytest.fixture(scope="session")
def pools_folder(tmp_path_factory):
    """The pools of the common words of up to five letters, from half the alphabet."""
    folder = tmp_path_factory.mktemp("pools")
    wordkiln.build("dictionary", out=folder / "english", max_length=5)
    table = pd.read_parquet(folder / "english/dictionary/words.parquet")
    words = folder / "words.txt"
    words.write_text(
        "\n".join(table.word[table.common & ~table.word.str.contains("[bfjkmpquvxz]")]), "utf-8"
    )
    with smaller_pools():
        stages = ("ladders", "starts", "duels")
        wordkiln.build(*stages, out=folder / "out", dictionary=str(words), common="all")
    return folder / "out"


@pytest.fixture
def new_game(pools_folder, small_pools, tmp_path, set_clock, monkeypatch, caplog):
    """Makes build folders that lack only their schedule."""
    monkeypatch.delenv("WORDKILN_SALT", raising=False)
    monkeypatch.chdir(tmp_path)
    caplog.set_level(logging.INFO, "wordkiln")
    set_clock("2026-12-01T00:00")
    return lambda name: Game(Path(shutil.copytree(pools_folder, tmp_path / name)))


@pytest.fixture
def game(new_game):
    return new_game("outputs")


@pytest.fixture
def set_clock(monkeypatch):
    def set_to(text):
        seconds = datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()
        monkeypatch.setattr(periods, "now", lambda: int(seconds // 3600))

    return set_to
