"""Whole builds of lists at the edges of what is allowed, under a cap on memory."""

import itertools
import json
import string
import unicodedata

import pytest

import twins
from conftest import run_cli
from in_process import run_here

MEMORY_CAP = 4 << 30


def build(words, folder, **options):
    cap = f"import resource; resource.setrlimit(resource.RLIMIT_DATA, {(MEMORY_CAP, MEMORY_CAP)})"
    (folder / "list.txt").write_text("\n".join(map("".join, words)), "utf-8")
    command = ["build", "--dictionary", "list.txt", "--days", "3", "--jobs", "2"]
    plain = ["--common", "all", "--no-blocklist", "--min-length", "1"]
    return run_cli(*command, *plain, cwd=folder, before=cap, status=None, **options)


def figures(folder):
    stats = json.loads((folder / "outputs/stats/stats.json").read_text("utf-8"))
    return stats["words"], stats["edges"]


@pytest.mark.parametrize(
    "words",
    [["word"], ["null", "zebra", "mountain"], twins.random_words(0, twins.THOUSAND_LETTERS)],
    ids=["one word", "no edge", "a thousand letters"],
)
def test_every_stage_runs_and_verifies(words, tmp_path):
    done = build(words, tmp_path)
    assert done.returncode == 0, done.stderr
    assert figures(tmp_path) == (len(words), twins.edit_graph(words).number_of_edges())
    run_here("verify", cwd=tmp_path)


@pytest.mark.slow
def test_every_string_of_four_letters(tmp_path):
    done = build(itertools.product(string.ascii_lowercase, repeat=4), tmp_path, env={})
    assert done.returncode == 0, done.stderr
    assert figures(tmp_path) == (26**4, 26**4 * (4 * 25) // 2)


def test_100_000_words_with_one_first_letter_are_refused_before_their_edges_are_made(tmp_path):
    characters = map(chr, range(0x3400, 0x32000))
    letters = (each for each in characters if each.isalpha() and is_plain(each))
    done = build((("a", each) for each in itertools.islice(letters, 100_000)), tmp_path)
    assert done.returncode == 2
    assert f"{100_000 * 99_999 // 2:,} edges" in done.stderr


def is_plain(letter):
    """Whether cleaning leaves a letter as it is."""
    return unicodedata.name(letter, "").startswith(("CJK UNIFIED", "HANGUL SYLLABLE"))
