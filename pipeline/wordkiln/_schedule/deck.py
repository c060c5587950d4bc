"""Drawing one game's puzzle for a day with a keyed hash.

A draw depends only on the key, the pool and what is already scheduled, never on the order in which
that came about. So a schedule made in many runs equals one made at once.
"""

import hmac
from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

from wordkiln._base.settings import DIFFICULTIES
from wordkiln._games.contract import Puzzle
from wordkiln._games.registry import game_named
from wordkiln._schedule.day import Day
from wordkiln._schedule.spacing import SPACING, Spacing, nearest

Words = tuple[str, ...]
"""A puzzle's identity: the words that a player is given, sorted."""

_PROBES = 16
"""Tries at hashed places in the whole pool, before the eligible puzzles are searched in turn."""


class Deck:
    """A pool's candidates, known by their place in it, in piles by times used and difficulty.

    To a player the same words are the same puzzle, in either order and under any `--moves`. So uses
    are counted by words, not by id.
    """

    def __init__(
        self, game: str, candidates: Sequence[Puzzle], spacing: Spacing, key: bytes
    ) -> None:
        self._game, self._spacing, self._key = game, spacing, key
        self._candidates = list(candidates)
        self._words = list(map(game_named(game).identity, candidates))
        self._headings = list(map(game_named(game).heading_words, candidates))
        self._place_of = {words: place for place, words in enumerate(self._words)}
        self._uses: dict[Words, list[int]] = defaultdict(list)
        self._by_difficulty: dict[str, list[int]] = {each: [] for each in DIFFICULTIES}
        for place, candidate in enumerate(self._candidates):
            self._by_difficulty[candidate["difficulty"]].append(place)
        self._piles = {
            (0, difficulty): places.copy()
            for difficulty, places in self._by_difficulty.items()
            if places
        }

    def __len__(self) -> int:
        return len(self._candidates)

    @property
    def unused(self) -> int:
        return sum(len(pile) for (times, _), pile in self._piles.items() if not times)

    def find(self, words: Words) -> Puzzle | None:
        return self._candidates[self._place_of[words]] if words in self._place_of else None

    def is_used(self, words: Words) -> bool:
        return bool(self._uses[words])

    def add(self, words: Words, moment: int) -> None:
        """Note that a puzzle, from this pool or not, is scheduled."""
        times = len(self._uses[words])
        insort(self._uses[words], moment)
        place = self._place_of.get(words)
        if place is not None:
            difficulty = self._candidates[place]["difficulty"]
            pile = self._piles[times, difficulty]
            del pile[bisect_left(pile, place)]
            if not pile:
                del self._piles[times, difficulty]
            insort(self._piles.setdefault((times + 1, difficulty), []), place)

    def draw(self, day: Day, difficulty: str) -> Puzzle:
        """The day's puzzle, from a deck that is not empty.

        Where nothing meets every rule, the difficulty gives way first, then the spacing between
        games, then that within the game. A puzzle returns only when none is unused.
        """
        rounds = [0] if self.unused else sorted({times for times, _ in self._piles})
        for times in rounds:
            for gap in (self._spacing.gap, self._spacing.gap_in_game):
                for place in self._in_hashed_order(day, times, difficulty):
                    if gap(self._game, self._headings[place], day.start) > SPACING:
                        return self._candidates[place]
        crowded = (self._in_hashed_order(day, times, difficulty) for times in rounds)
        rested = max(chain.from_iterable(crowded), key=lambda place: self._rest(place, day.start))
        return self._candidates[rested]

    def _rest(self, place: int, moment: int) -> tuple[float, float]:
        """How far a moment is from any use of the puzzle, and then of its words."""
        gap = self._spacing.gap_in_game(self._game, self._headings[place], moment)
        return nearest(self._uses[self._words[place]], moment), gap

    def _in_hashed_order(self, day: Day, times: int, wanted: str) -> Iterator[int]:
        """The candidates used so many times, the nearest in difficulty first."""
        level = DIFFICULTIES.index(wanted)
        for difficulty in sorted(DIFFICULTIES, key=lambda d: abs(DIFFICULTIES.index(d) - level)):
            pile, whole = self._piles.get((times, difficulty)), self._by_difficulty[difficulty]
            if not pile:
                continue
            # Places in the whole pool do not shift, so one day's pick hardly bears on another's.
            for probe in range(_PROBES if len(pile) > 1 else 0):
                place = whole[self._hash(day, probe) % len(whole)]
                if len(self._uses[self._words[place]]) == times:
                    yield place
            cut = self._hash(day, _PROBES) % len(pile)
            yield from pile[cut:] + pile[:cut]

    def _hash(self, day: Day, probe: int) -> int:
        message = f"{self._game} {day.date} {probe}".encode()
        return int.from_bytes(hmac.digest(self._key, message, "sha256"))
