"""What a game's pool of puzzles offers to the packs, the schedule and the statistics."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

Puzzle = dict[str, Any]
"""A whole puzzle with its answers, as it stands in a pack's JSON."""


class Candidate(NamedTuple):
    """A puzzle that passed the quality rules, before its answers are spelt out."""

    id: str
    difficulty: str
    start: str
    end: str | None


class Pool(Protocol):
    """One game's puzzles in one build. `pools.open_pool(build, game)` gives it."""

    @property
    def candidates(self) -> Sequence[Candidate]:
        """Every puzzle fit to publish, in a fixed order that no setting of a pack affects."""

    def puzzle(self, candidate: Candidate) -> Puzzle:
        """A candidate in full."""

    def make(self, start: str, end: str | None = None) -> Puzzle:
        """The puzzle on words that someone typed, in the pool or not.

        Raises WordkilnError, saying why, if it cannot be played or would print a sensitive word.
        """

    def fault(self, puzzle: Puzzle) -> str | None:
        """Why a puzzle from an earlier build is wrong in this one, or None if it is still right."""
