"""Drawing one game's puzzle for a day with a keyed hash.

A draw depends only on the key, the pool and what is already scheduled, never on the order in which
that came about. So a schedule made in many runs equals one made at once.
"""

import hmac
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np

from wordkiln._base.arrays import Flags, Ints
from wordkiln._base.settings import DIFFICULTIES
from wordkiln._games.contract import Game, Puzzle
from wordkiln._schedule.day import Day
from wordkiln._schedule.spacing import (
    ECHOES,
    NEVER,
    OTHER_GAMES,
    OWN_WORDS,
    RECURRING,
    Spacing,
    Watch,
    in_every_heading,
)

Identity = tuple[str, ...]

_PROBES = 16
"""Tries at hashed places in a whole pile, before the hash picks among its eligible puzzles."""
_LEAST_CHOICE = 4
"""Echoes never narrow the draw to fewer than this, so that it still depends on the salt."""
_RULES_KEPT = (
    [OTHER_GAMES, RECURRING, OWN_WORDS],
    [RECURRING, OWN_WORDS],
    [OTHER_GAMES, OWN_WORDS],
    [OWN_WORDS],
)


class Draw(NamedTuple):
    """A candidate, and the rules that it breaks."""

    candidate: Puzzle
    is_crowded: bool
    recurs: bool
    is_reused: bool


class _Pile(NamedTuple):
    places: Ints
    watch: Watch


class Deck:
    """A pool's candidates, known by their place in it, in piles by difficulty and preference.

    `preference` gives the order of the piles of one difficulty.
    To a player the same words are the same puzzle, in either order and under any `--moves`. So uses
    are counted by identity, not by id.
    """

    def __init__(
        self,
        game: Game,
        candidates: Sequence[Puzzle],
        spacing: Spacing,
        key: bytes,
        preference: Callable[[Puzzle], tuple[int, ...]] = lambda _: (),
        is_vetoed: Callable[[Puzzle], bool] = lambda _: False,
    ) -> None:
        self._game, self._candidates, self._spacing, self._key = game, candidates, spacing, key
        self._preference = preference
        self._place_of = {game.identity(each): place for place, each in enumerate(candidates)}
        self._allowed: Flags = np.array([not is_vetoed(each) for each in candidates], np.bool_)
        self._uses: Counter[Identity] = Counter()
        self._times = np.zeros(len(candidates), np.int64)
        self._last_used = np.full(len(candidates), NEVER)

    def __len__(self) -> int:
        return int(self._allowed.sum())

    @property
    def unused(self) -> int:
        return int((self._allowed & (self._times == 0)).sum())

    def find(self, puzzle: Puzzle) -> Puzzle | None:
        """The candidate that is the same to a player."""
        place = self._place_of.get(self._game.identity(puzzle))
        return None if place is None else self._candidates[place]

    def is_used(self, puzzle: Puzzle) -> bool:
        return self._game.identity(puzzle) in self._uses

    def add(self, puzzle: Puzzle, moment: int) -> None:
        """Note that a puzzle, from this pool or not, is scheduled."""
        identity = self._game.identity(puzzle)
        self._uses[identity] += 1
        self._spacing.add(self._game, puzzle, moment)
        if (place := self._place_of.get(identity)) is not None:
            self._times[place] += 1
            self._last_used[place] = max(self._last_used[place], moment)

    def draw(self, day: Day, difficulty: str) -> Draw:
        """The day's puzzle, from a deck that is not empty. Draw the days in order.

        Where nothing meets every rule, the difficulty gives way first, then the spacing between
        games, then that of topics and runs, and then that of the game's own words. A puzzle returns
        only when none is unused.
        """
        pile, eligible = self._best_pile(day, list(self._nearest_first(difficulty)))
        busy_until = pile.watch.busy_until(day.start)
        at = self._pick(day, eligible, busy_until[ECHOES])
        free, place = busy_until[:, at] < day.start, pile.places[at]
        is_crowded = not free[[OTHER_GAMES, OWN_WORDS]].all()
        recurs, is_reused = not free[RECURRING], bool(self._times[place])
        return Draw(self._candidates[place], is_crowded, recurs, is_reused)

    def _best_pile(self, day: Day, piles: list[_Pile]) -> tuple[_Pile, Flags]:
        """The first pile with puzzles that bend the rules as little as any, and which they are."""
        rounds = [0] if self.unused else np.unique(self._times[self._allowed]).tolist()
        for times, rules, pile in product(rounds, _RULES_KEPT, piles):
            eligible: Flags = self._allowed[pile.places] & (self._times[pile.places] == times)
            if eligible.any():
                eligible &= (pile.watch.busy_until(day.start)[rules] < day.start).all(axis=0)
            if eligible.any():
                return pile, eligible
        busy_until = np.empty(len(self._candidates), np.int64)
        for pile in piles:
            busy_until[pile.places] = pile.watch.busy_until(day.start)[OWN_WORDS]
        rested = self._allowed & np.isin(self._times, rounds)
        for since in (self._last_used, busy_until):
            rested &= since == since[rested].min()
        return next((pile, rested[pile.places]) for pile in piles if rested[pile.places].any())

    def _pick(self, day: Day, eligible: Flags, echoes_until: Ints) -> int:
        """Of a pile, one that echoes no recent day, or else one of the faintest echoes."""
        ends = np.sort(echoes_until[eligible])
        eligible = eligible & (echoes_until <= max(day.start - 1, ends[:_LEAST_CHOICE][-1]))
        # Places in a whole pile do not shift, so one day's pick hardly bears on another's.
        for probe in range(_PROBES):
            if eligible[at := self._hash(day, probe) % len(eligible)]:
                return at
        left = np.flatnonzero(eligible)
        return int(left[self._hash(day, _PROBES) % len(left)])

    def _nearest_first(self, wanted: str) -> Iterator[_Pile]:
        level = DIFFICULTIES.index(wanted)
        for difficulty in sorted(DIFFICULTIES, key=lambda d: abs(DIFFICULTIES.index(d) - level)):
            yield from self._piles[difficulty]

    def _hash(self, day: Day, probe: int) -> int:
        message = f"{self._game.name} {day.date} {probe}".encode()
        return int.from_bytes(hmac.digest(self._key, message, "sha256"))

    @cached_property
    def _piles(self) -> dict[str, list[_Pile]]:
        places = defaultdict(list)
        for place, candidate in enumerate(self._candidates):
            places[self._preference(candidate), candidate["difficulty"]].append(place)
        piles: dict[str, list[_Pile]] = {difficulty: [] for difficulty in DIFFICULTIES}
        constant = in_every_heading(self._game, self._candidates)
        for key in sorted(places):
            puzzles = [self._candidates[place] for place in places[key]]
            watch = Watch(self._game, puzzles, self._spacing, constant)
            piles[key[1]].append(_Pile(np.array(places[key]), watch))
        return piles
