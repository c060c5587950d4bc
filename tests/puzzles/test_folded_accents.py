"""A French game that ignores accents in play, and shows them in its answers."""

import json

import pytest

import wordkiln
from in_process import run_here

WORDS = ["œuf", "bœuf", "neuf", "fête", "tête", "bête", "bêta", "été", "fée"]


@pytest.fixture(scope="module")
def out(build_of, tmp_path_factory):
    own = tmp_path_factory.mktemp("own") / "own.csv"
    own.write_text("FÊTE,beta\nboeuf,neuf\nfete\n", "utf-8")
    return build_of(
        WORDS, stages=("packs",), language="fr", fold_accents=True, from_=own
    ).folder.out


def test_puzzles_have_plain_letters_and_their_spellings_beside(out):
    first, second = wordkiln.open_build(out).pack("ladder")
    assert (first["solution"], first["par"]) == (["fete", "bete", "beta"], 2)
    assert first["written"] == {"fete": "fête", "bete": "bête", "beta": "bêta"}
    assert second["solution"] == ["boeuf", "oeuf", "neuf"]
    assert first["clues"]  # That of BÊTE.


def test_every_answer_shows_the_right_spelling(out, tmp_path):
    question, answers = (out / "packs/ladder.txt").read_text("utf-8").split("Solutions")
    assert "BOEUF → NEUF" in question
    assert "BŒUF, ŒUF, NEUF" in answers
    assert "FÊTE > BÊTE > BÊTA" in run_here("route", "fete", "beta", "--out", out).stdout
    run_here("card", "--out", out, "--number", 2, "--answer", "-o", tmp_path / "card.svg")
    assert "BŒUF, ŒUF" in (tmp_path / "card.svg").read_text("utf-8")
    assert json.loads(run_here("verify", "--out", out, "--json").stdout)["ok"]
