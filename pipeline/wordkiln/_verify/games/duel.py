"""Duels: each first move is judged by asking whether it wins in one move, in two, and so on."""

from collections.abc import Iterator
from functools import cache
from itertools import count, pairwise

import networkx as nx

from wordkiln._games.contract import Puzzle
from wordkiln._verify.published import BuildFiles, Fault
from wordkiln._verify.puzzles import check_pool, differences

_BOARD_SIZES = range(8, 17)
_LEAST_FIRST_MOVES, _LEAST_MOVES_TO_WIN = 3, 2
_GRADES = ("easy", "medium", "hard")


class _Play:
    """Questions about one board. A position is the last word and the words still unused."""

    def __init__(self, near: dict[str, set[str]]) -> None:
        self._near = near
        self.wins_within = cache(self._wins_within)

    def _wins_within(self, moves: int, word: str, unused: frozenset[str]) -> bool:
        """Whether whoever has just played `word` needs at most so many more moves to win."""
        return all(
            moves > 0
            and any(
                self.wins_within(moves - 1, mine, unused - {theirs, mine})
                for mine in self._near[theirs] & unused
            )
            for theirs in self._near[word] & unused
        )

    def moves_needed(self, word: str, unused: frozenset[str]) -> int | None:
        """The further moves that whoever has just played `word` needs, or None if they lose."""
        if not self.wins_within(len(unused), word, unused):
            return None
        return next(moves for moves in count() if self.wins_within(moves, word, unused))


def common_words(puzzle: Puzzle) -> list[str]:
    return [puzzle["start"], *puzzle["board"]]


def flaws(build: BuildFiles, puzzle: Puzzle) -> Iterator[str]:
    start, board = puzzle["start"], frozenset(puzzle["board"])
    if puzzle["board"] != sorted(board - {start}) or len(board) not in _BOARD_SIZES:
        yield "its board is not 8 to 16 distinct, sorted words without the start"
        return
    near = {word: build.neighbours[word] & {start, *board} for word in (start, *board)}
    for word in sorted(board - nx.node_connected_component(nx.Graph(near), start)):
        yield f"{word!r} cannot be reached"
    if len(near[start]) < _LEAST_FIRST_MOVES:
        yield f"there are only {len(near[start])} first moves"
    play = _Play(near)
    needed = {move: play.moves_needed(move, board - {move}) for move in sorted(near[start])}
    winners = {move: more + 1 for move, more in needed.items() if more is not None}
    if len(winners) != 1:
        yield f"{len(winners)} first moves win, not 1"
        return
    ((move, moves),) = winners.items()
    if moves < _LEAST_MOVES_TO_WIN:
        yield "its first move wins at once"
        return
    # The release 27cdcb3 rated a duel a step higher if another move leaves fewer answers.
    is_trap = len(near[move]) > min(len(near[other]) for other in near[start])
    grade, older = (_GRADES[min(moves - _LEAST_MOVES_TO_WIN + up, 2)] for up in (0, is_trap))
    grade = older if puzzle.get("difficulty") == older else grade
    yield from differences(puzzle, winning_move=move, moves_to_win=moves, difficulty=grade)
    if "solution" in puzzle:
        yield from _line_flaws(play, near, puzzle["solution"], [start, move], moves)


def _line_flaws(
    play: _Play, near: dict[str, set[str]], line: list[str], opening: list[str], moves: int
) -> Iterator[str]:
    is_legal = all(other in near.get(one, ()) for one, other in pairwise(line))
    if line[:2] != opening or len(set(line)) != len(line) or not is_legal:
        yield "solution is not a legal game that opens with the winning move"
    elif len(line) != 2 * moves:
        yield f"solution has {len(line) - 1} moves in all, but best play has {2 * moves - 1}"
    else:
        for turn in range(1, moves + 1):
            word, unused = line[2 * turn - 1], frozenset(near.keys() - line[: 2 * turn])
            if play.moves_needed(word, unused) != moves - turn:
                yield f"solution is not best play by {word!r}"


def _check_pool(build: BuildFiles) -> Iterator[Fault]:
    name = "duels/duels.parquet"
    return check_pool(build, "duel", name, build.rows(name))


STAGES = {"duels": _check_pool}
NEEDS = ()
