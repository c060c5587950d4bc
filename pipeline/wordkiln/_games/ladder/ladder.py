"""One ladder, and the table that stores many."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import pyarrow as pa

from wordkiln._games.contract import Puzzle
from wordkiln._games.ladder import GAME
from wordkiln._graphs.moves import MoveRule

_WORDS = pa.list_(pa.string())
_SCHEMA = pa.schema(
    {
        "start": pa.string(),
        "end": pa.string(),
        "par": pa.int32(),
        "route": _WORDS,
        "difficulty": pa.string(),
        "shortest_routes": pa.int64(),
        "detour": pa.int32(),
        "rarest_word": pa.string(),
    }
)


class Ladder(NamedTuple):
    """`rarest_word` is the first of the least known between the ends; a par of 1 has none."""

    start: str
    end: str
    par: int
    route: list[str]
    difficulty: str
    shortest_routes: int
    detour: int
    rarest_word: str | None

    @property
    def moves(self) -> list[frozenset[str]]:
        return list(map(frozenset, pairwise(self.route)))

    def puzzle(self, rule: MoveRule) -> Puzzle:
        return {
            "id": GAME.puzzle_id(rule, {"start": self.start, "end": self.end}),
            "start": self.start,
            "end": self.end,
            "difficulty": self.difficulty,
            "par": self.par,
            "solution": list(self.route),
            "shortest_routes": self.shortest_routes,
            "detour": self.detour,
            "rarest_word": self.rarest_word,
        }


def to_table(ladders: Sequence[Ladder]) -> pa.Table:
    return pa.Table.from_pylist([ladder._asdict() for ladder in ladders], _SCHEMA)


def from_table(table: pa.Table) -> list[Ladder]:
    return list(map(Ladder, *(table[name].to_pylist() for name in Ladder._fields)))
