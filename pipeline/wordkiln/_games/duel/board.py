"""Best play on one board, by searching the whole game tree."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from wordkiln._base.settings import DIFFICULTIES
from wordkiln._games.duel import LARGEST_BOARD, LEAST_FIRST_MOVES, LEAST_MOVES_TO_WIN

if TYPE_CHECKING:
    from wordkiln._graphs.adjacency import Adjacency

Line = tuple[int, ...]
"""Places on a board in the order played, beginning with 0, the start."""

_WORTH = [2 * LARGEST_BOARD - moves if moves % 2 else moves for moves in range(LARGEST_BOARD + 1)]
"""Of a line with so many moves, to its first mover: a quick win is best, and a quick loss worst."""


class Board:
    """A start and the words that may follow it, known by their places. The start's is 0."""

    def __init__(self, adjacency: "Adjacency", words: Sequence[int]) -> None:
        place_of = {word: place for place, word in enumerate(words)}
        rows = (adjacency[word].tolist() for word in words)
        self._near = [sorted(place_of[word] for word in row if word in place_of) for row in rows]
        self._rests: dict[tuple[int, int], Line] = {}

    def replies(self, played: Line) -> list[int]:
        return [place for place in self._near[played[-1]] if place not in played]

    def best_line(self, played: Line) -> Line:
        """How the game goes on when the winner hurries and the loser holds out. Ties go to the
        earlier word."""
        return played + self._best_rest(played[-1], sum(1 << place for place in played))

    def winning_replies(self, played: Line) -> list[int]:
        lines = (self.best_line((*played, reply)) for reply in self.replies(played))
        return [line[len(played)] for line in lines if (len(line) - len(played)) % 2]

    def flaw(self) -> str | None:
        """Why this is no duel, or None."""
        reached = [0]
        for place in reached:
            reached += [near for near in self._near[place] if near not in reached]
        if len(reached) < len(self._near):
            return "a word of its board cannot be reached"
        if len(self.replies((0,))) < LEAST_FIRST_MOVES:
            return f"its start has fewer than {LEAST_FIRST_MOVES} answers"
        if (winners := len(self.winning_replies((0,)))) != 1:
            return f"{winners} first moves win, not 1"
        if len(self.best_line((0,))) < 2 * LEAST_MOVES_TO_WIN:
            return "its first move wins at once"
        return None

    def difficulty(self) -> str:
        """A win in 2 is easy, in 3 medium, and in more hard."""
        steps = len(self.best_line((0,))) // 2 - LEAST_MOVES_TO_WIN
        return DIFFICULTIES[min(steps, len(DIFFICULTIES) - 1)]

    def _best_rest(self, last: int, used: int) -> Line:
        """`used` has a bit for each place. An odd number of moves wins for the player to move."""
        if (last, used) not in self._rests:
            best: Line = ()
            for reply in self._near[last]:
                if not used >> reply & 1:
                    line = (reply, *self._best_rest(reply, used | 1 << reply))
                    if _WORTH[len(line)] > _WORTH[len(best)]:
                        best = line
            self._rests[last, used] = best
        return self._rests[last, used]
