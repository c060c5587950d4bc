"""One ladder, and the table that stores many."""

from collections.abc import Sequence
from typing import NamedTuple

import pyarrow as pa

from wordkiln._games.contract import Puzzle
from wordkiln._games.ladder import GAME
from wordkiln._graphs.moves import MoveRule

_TEXTS = pa.list_(pa.string())
_SCHEMA = pa.schema(
    {
        "start": pa.string(),
        "end": pa.string(),
        "par": pa.int32(),
        "route": _TEXTS,
        "difficulty": pa.string(),
        "shortest_routes": pa.int64(),
        "detour": pa.int32(),
        "rarest_word": pa.string(),
        "topic": pa.string(),
        "clues": _TEXTS,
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
    topic: str | None = None
    clues: list[str] | None = None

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
            "topic": self.topic,
            "clues": self.clues,
            "common_solution": None,
        }


def to_table(ladders: Sequence[Ladder]) -> pa.Table:
    return pa.Table.from_pylist([ladder._asdict() for ladder in ladders], _SCHEMA)


def from_table(table: pa.Table) -> list[Ladder]:
    """A build of the first release lacks the last columns."""
    return list(map(Ladder, *table.to_pydict().values()))
