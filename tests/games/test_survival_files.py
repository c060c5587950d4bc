"""Which starts `starting_words.txt` and `solutions.txt` leave out, and when they must not."""

import json
from pathlib import Path

import pytest

import wordkiln

# CART's only best chain is CART, CAR, and CAR is sensitive. DOGS and MUDS score 1, like CART.
WORDS = ["cart", "car", "dogs", "dog", "muds", "mud"]
EVERY, CLEAN = "CART CART,CAR\nDOGS DOGS,DOG\n", "DOGS DOGS,DOG\nMUDS MUDS,MUD\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("list.txt").write_text("\n".join(WORDS))
    Path("rude.txt").write_text("car")

    def run(stage="survival", **settings):
        wordkiln.build(stage, dictionary="list.txt", sensitive="rude.txt", top=2, **settings)
        return Path("outputs/survival/solutions.txt").read_text()

    return run


def test_a_start_whose_chain_is_sensitive_gives_way_to_the_next_best(run):
    assert run() == CLEAN
    assert Path("outputs/survival/starting_words.txt").read_text() == "DOGS 1\nMUDS 1\n"
    assert "left out 1 start with" in Path("outputs/manifest.json").read_text("utf-8")
    assert wordkiln.open_build().score("cart").max_score == 1
    assert run(with_sensitive=True) == EVERY


def test_the_list_never_shifts_under_a_ledger_that_goes_by_the_universal_hash(run):
    # The hash gives this day the second word, DOGS. In the shorter list it would be MUDS.
    days = {"today": "2027-01-01", "start": "2027-01-03", "days": 1}
    assert run("schedule", method="universal-hash", **days) == EVERY
    assert run() == EVERY  # The ledger tells the method.
    (path,) = Path("outputs/schedule/days").iterdir()
    assert json.loads(path.read_bytes())["puzzles"]["survival"]["start"] == "dogs"
