"""Puzzles for children, and the clues of each level."""

import re

import networkx as nx
import pytest

import wordkiln
from wordkiln._base.errors import InputError
from wordkiln._base.registry import GAMES
from wordkiln._games.ladder.pool import LadderPool
from wordkiln._languages.en import PROFILE

CHILD = PROFILE.listed("child")
PLAIN, HARD, SIMPLE = (
    dict(line.split("\t") for line in PROFILE.lines(name))
    for name in ("clues.tsv", "hard-clues.tsv", "child-clues.tsv")
)


def words_of(text):
    return set(re.findall("[a-z]+", text.lower()))


@pytest.mark.parametrize("game", GAMES)
def test_a_childs_puzzle_prints_only_words_that_a_child_knows(default_build, game):
    count = 366 if game == "ladder" else 100
    build = wordkiln.open_build(default_build)
    puzzles = build.pack(game, count=count, audience="child")
    assert len(puzzles) == count
    assert {"ion", "rue", "char", "vat"}.isdisjoint(CHILD)
    target = "common_solution" if game == "survival" else "solution"
    for each in puzzles:
        shown = {each["start"], *each.get(target, ()), *each.get("board", ())}
        shown |= words_of(f"{each.get('winning_move') or ''} {each.get('topic') or ''}")
        if game == "ladder":
            shown |= words_of(" ".join(each["clues"] or ()))
            assert each["topic"] not in ("Lost for words", "A cut above")
        assert shown <= CHILD
    for each in puzzles[::20]:
        if game == "ladder":
            assert each["par"] == nx.shortest_path_length(
                build.edit_graph(), each["start"], each["end"]
            )
        if game == "survival":
            score = build.score(each["start"])
            assert (each["max_score"], each["common_score"]) == (
                score.max_score,
                score.common_score,
            )


def test_a_language_without_a_childs_list_says_so(build_of):
    build = build_of(["kat", "kot", "kok", "dok"], stages=("ladders",), language="nl")
    with pytest.raises(InputError, match="no list of the words that a child knows in language nl"):
        wordkiln.open_build(build.folder.out).pack("ladder", audience="child")


def test_the_bundled_clues_of_each_level_keep_their_secrets():
    forbidden = PROFILE.listed("blocked") | PROFILE.listed("sensitive")
    for word, clue in (*HARD.items(), *SIMPLE.items()):
        assert words_of(clue).isdisjoint({word, word + "s"} | forbidden), word
    assert all(words_of(clue) <= CHILD for clue in SIMPLE.values())
    assert [word for word in HARD if HARD[word] == PLAIN[word]] == []


def test_hard_ladders_take_the_harder_clues_and_hints_the_plain_ones(default_build):
    build = wordkiln.open_build(default_build)
    for each in build.pack("ladder"):
        clues = HARD if each["difficulty"] == "hard" else PLAIN
        assert each["clues"] == [clues[word] for word in each["solution"][1:-1]]
    assert LadderPool(build._stored).clues()["hot"] == PLAIN["hot"]


def test_own_clues_go_to_their_level_and_one_without_a_level_to_all(build_of, tmp_path):
    def topics(table):
        (tmp_path / "clues.csv").write_text(table)
        words = ["cat", "cot", "cog", "dog"]
        return LadderPool(
            build_of(words, stages=("ladders",), clue_file=tmp_path / "clues.csv")
        ).topics

    own = topics("word,clue,level\ncot,Sly,Hard\ncog,Mine,\n")
    route = ["cat", "cot", "cog", "dog"]
    assert own.clues_for(route, "plain") == [PLAIN["cot"], "Mine"]
    assert own.clues_for(route, "hard") == ["Sly", "Mine"]
    with pytest.raises(InputError, match="'fiendish'"):
        topics("word,clue,level\ncot,Sly,fiendish\n")
