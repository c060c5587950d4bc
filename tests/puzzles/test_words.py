"""`wordkiln words`, against the build's own tables."""

import json
from collections import Counter
from functools import partial

import pandas as pd
import pytest

import wordkiln
from in_process import run_here
from wordkiln._base.errors import InputError


@pytest.fixture(scope="module")
def build(english):
    return wordkiln.open_build(english.folder.out)


@pytest.fixture(scope="module")
def table(build):
    return build.table("dictionary/words").merge(build.table("survival/scores"))


def test_filters_and_orders_agree_with_the_tables(build, table):
    fits = table.length.between(5, 6) & table.max_score.between(8, 12) & (table.common_score == 7)
    filters = {"length": "5-6", "score": (8, 12), "common_score": 7, "with_sensitive": True}
    right = table[fits & (table.common | table.sensitive)]
    assert list(build.words(order="alphabet", **filters).word) == list(right.word) != []
    by_score = right.sort_values(["max_score", "word"], ascending=[False, True])
    assert list(build.words(count=10, **filters).word) == list(by_score.word[:10])
    one, again, other = (
        list(build.words(order="random", seed=n, **filters).word) for n in (1, 1, 2)
    )
    assert one == again != other
    assert sorted(one) == list(right.word)


def test_text_with_scores_has_the_form_of_the_starting_words_file(build, tmp_path):
    words = partial(run_here, "words", "--out", build.path, "--with-scores", cwd=tmp_path)
    words("--count", 50, "-o", "mine.txt")
    stored = (build.path / "survival/starting_words.txt").read_bytes().splitlines(keepends=True)
    assert (tmp_path / "mine.txt").read_bytes() == b"".join(stored[:50])
    assert "does not apply" in words("--game", "wordiff", status=2).stderr


def test_nothing_uncommon_or_sensitive_is_listed_unless_asked(build, table):
    sensitive, common = (set(table.word[table[name]]) for name in ("sensitive", "common"))
    plain, wide = build.words(length=6), build.words(length=6, with_uncommon=True)
    assert set(plain.word) <= common
    assert set(wide.word) - common
    assert sensitive.isdisjoint(wide.solution.explode())
    assert not sensitive.isdisjoint(build.words(length=6, with_sensitive=True).solution.explode())
    assert list(plain.solution.map(len) - 1) == list(plain.max_score)


def test_a_varied_list_has_no_anagrams_and_spreads_its_endings(build):
    def commonest_ending(words):
        shorts = (
            next((w for w in chain if len(w) <= 4), chain[-1]) for chain in words.common_solution
        )
        return max(Counter("".join(sorted(word)) for word in shorts).values())

    varied = build.words(count=60, varied=True)
    assert len({"".join(sorted(word)) for word in varied.word}) == 60
    assert commonest_ending(varied) == 2
    assert commonest_ending(build.words(count=60)) > 20


def test_wordiff_starts_have_the_winner_that_was_asked_for(build_of):
    """Where all the words are neighbours, the first player wins if their number is even."""
    six = ["cake", "bake", "lake", "make", "take", "wake"]
    seven = ["ball", "call", "fall", "hall", "mall", "tall", "wall"]
    build = wordkiln.open_build(build_of(six + seven).folder.out)
    assert set(build.words("wordiff", winner="first").word) == set(six)
    assert set(build.words("wordiff", winner="second").word) == set(seven)


def test_ladder_ends_are_plain_and_count_their_common_neighbours(build):
    ends, graph = build.words("ladder", length=4).set_index("word"), build.edit_graph()
    assert "cold" in ends.index
    assert not {"cats", "told", "into"} & set(ends.index)
    assert ends.common_neighbours["cold"] == sum(graph.nodes[w]["common"] for w in graph["cold"])


def test_the_filter_that_ran_dry_is_named(build, caplog):
    assert build.words(length=4, score="90-99", count=5).empty
    assert (
        "No word can be listed: it ran dry by rejecting words outside --score 90-99" in caplog.text
    )


@pytest.mark.parametrize(
    ("filters", "cause"),
    [
        ({"winner": "first"}, "--winner does not apply to --game survival"),
        ({"game": "wordiff", "score": 3}, "--score does not apply"),
        ({"score": "9-3"}, "--score must be"),
        ({"order": "size"}, "--order must be"),
        ({"count": 0}, "--count must be"),
    ],
)
def test_a_wrong_filter_is_refused(build, filters, cause):
    with pytest.raises(InputError, match=cause):
        build.words(**filters)


def test_the_command_prints_words_and_writes_each_format(build, cli, tmp_path):
    command, right = ("words", "--out", build.path, "--count", 3), build.words(count=3)
    assert cli(*command).stdout.split() == list(right.word)
    for ending in ("txt", "csv", "json", "parquet"):
        cli(*command, "--output", f"mine.{ending}")
    assert (tmp_path / "mine.txt").read_text().split() == list(right.word)
    assert pd.read_csv(tmp_path / "mine.csv").solution[0].split() == list(right.solution[0])
    assert json.loads((tmp_path / "mine.json").read_text())[2]["max_score"] == right.max_score[2]
    assert list(pd.read_parquet(tmp_path / "mine.parquet").word) == list(right.word)
    assert ".txt" in cli(*command, "--output", "mine.doc", status=2).stderr
