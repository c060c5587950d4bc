"""Duels against the plainest search, and in the terminal."""

import json
from collections import Counter

import networkx as nx
import pytest

import twins
from wordkiln._base.errors import InputError
from wordkiln._games.duel.pool import DuelPool

WORDS = ["cat", "cart", "card", "cap", "cup", "cot", "dot", "dog", "pup", "pun"]


def longest_defence(graph, played):
    """The moves that are left under best play. An odd number is a win for the player to move."""
    rests = [1 + longest_defence(graph, [*played, w]) for w in graph[played[-1]] if w not in played]
    return min((rest for rest in rests if rest % 2), default=max(rests, default=0))


def test_every_sampled_duel_is_what_the_rules_say(english):
    pool, by_depth = DuelPool(english), Counter()
    rows = pool.table[::15]
    for candidate, duel in zip(rows.to_pylist(), pool.puzzles(rows), strict=True):
        start, board, line = duel["start"], duel["board"], duel["solution"]
        graph = twins.edit_graph([tuple(word) for word in (start, *board)])
        assert 8 <= len(board) <= 16
        assert board == sorted(set(board) - {start})
        assert nx.is_connected(graph)
        assert len(graph[start]) >= 3
        left = {move: longest_defence(graph, [start, move]) for move in graph[start]}
        assert [move for move in left if left[move] % 2 == 0] == [duel["winning_move"]]
        assert duel["moves_to_win"] == 1 + left[duel["winning_move"]] // 2 >= 2
        assert nx.is_simple_path(graph, line)
        assert [longest_defence(graph, line[:n]) for n in range(1, len(line) + 1)] == [
            *reversed(range(2 * duel["moves_to_win"]))
        ]
        by_depth[min(duel["moves_to_win"], 4), duel["difficulty"]] += 1
        assert duel["difficulty"] == candidate["difficulty"]
        assert (candidate["rank"] < 2) == (len(graph[line[1]]) - 1 >= 2)
    assert by_depth.keys() == {(2, "easy"), (3, "medium"), (4, "hard")}


def test_a_packs_opponent_has_a_choice_of_replies(english, draw):
    for duel in draw(english, "duel", count=60)[0]:
        graph = twins.edit_graph([tuple(word) for word in duel["board"]])
        assert len(graph[duel["winning_move"]]) >= 2


@pytest.fixture(scope="module")
def small(build_of):
    """CAT has three answers. After CART or CAP the opponent has the last word; after COT, we do."""
    build = build_of(WORDS, stages=("duels",))
    return build, DuelPool(build).make(*WORDS)


def test_a_board_worked_by_hand(small):
    _, duel = small
    assert (duel["winning_move"], duel["moves_to_win"]) == ("cot", 2)
    assert duel["solution"] == ["cat", "cot", "dot", "dog"]


@pytest.mark.parametrize(
    ("without", "cause"),
    [("dog", "0 first moves win"), ("card", "2 first moves win"), ("cup", "cannot be reached")],
)
def test_a_typed_board_that_is_no_duel_is_refused(small, without, cause):
    with pytest.raises(InputError, match=cause):
        DuelPool(small[0]).make(*(word for word in WORDS if word != without))


@pytest.fixture
def with_pack(small, cli, tmp_path):
    def run(*arguments, change=None, **options):
        duel = {**small[1], **(change or {})}
        pack = {"format_version": 1, "game": "duel", "puzzles": [duel]}
        (tmp_path / "duel.json").write_text(json.dumps(pack))
        return cli(
            *arguments, "--pack", "duel.json", "--out", small[0].folder.out, **options
        ).stdout

    return run


def test_a_slip_loses_to_the_computer_and_may_be_tried_again(with_pack):
    game = with_pack("play", "duel", "--id", "d", input="cart\ny\ndog\nzzz\ncot\ndog\n")
    lost, won = game.split("Try again?")
    assert "The computer plays CARD" in lost
    assert "the computer wins" in lost
    assert "DOG is not one change away from CAT" in won
    assert "You win in 2 moves" in won


def test_giving_up_shows_the_line(with_pack):
    assert "CAT, COT, DOT, DOG" in with_pack("play", "duel", "--id", "d", input="/quit\n")


@pytest.mark.parametrize(
    ("change", "flaw"),
    [
        ({"winning_move": "cap"}, "winning_move is cap, but should be cot"),
        ({"moves_to_win": 3}, "moves_to_win is 3, but should be 2"),
        ({"difficulty": "hard"}, "difficulty is hard, but should be easy"),
        ({"solution": ["cat", "cot"]}, "best play has 3"),
        ({"solution": ["cat", "cot", "dog", "dot"]}, "not a legal game"),
        ({"board": sorted(set(WORDS) - {"cat", "card"})}, "2 first moves win"),
        ({"board": sorted(set(WORDS) - {"cat", "cup"})}, "'pun' cannot be reached"),
        ({"board": WORDS[1:]}, "sorted"),
    ],
)
def test_verify_finds_each_kind_of_fault(with_pack, change, flaw):
    assert flaw in with_pack("verify", change=change, status=1)
