"""Choosing a pack from any game's candidates.

Candidates queue by a lot that depends on the seed and on their own words, and are taken while the
limits allow. So a small change to the word list leaves most of a pack as it was.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby, islice
from math import ceil
from typing import NamedTuple

import numpy as np

from wordkiln._base.settings import DIFFICULTIES
from wordkiln._games.contract import POOR, Game, Pool, Puzzle
from wordkiln._games.draws.chance import is_kept_for_packs, seed_of
from wordkiln._games.draws.familiarity import heading_cost
from wordkiln._games.draws.named_puzzles import NamedPuzzles
from wordkiln._games.draws.order import FRESH, RELAXED, Limit, Order
from wordkiln._games.draws.rejections import Rejections
from wordkiln._games.draws.shown_words import ShownWords

_NOISE = 400
_SCHEDULED = "scheduled"
_LOOK_AHEAD, _ECHO_CHOICE, _ECHO_REACH = 200, 12, 8
_LONGEST_REST = 14
"""A pack holds a hundred of one difficulty together, and has no room for longer gaps."""
_ROOM_FOR_EACH = 25
"""With fewer places left for each of its kind, a puzzle cannot wait for its echoes to fade."""

_Key = tuple[int, Hashable]
"""A limit's place among the limits, and one of its keys."""


class Avoided(NamedTuple):
    """A pack never has a `vetoed` or `excluded` puzzle, and takes a `scheduled` one last."""

    vetoed: NamedPuzzles = NamedPuzzles()
    excluded: NamedPuzzles = NamedPuzzles()
    scheduled: NamedPuzzles = NamedPuzzles()


class Drawn(NamedTuple):
    """A game's pack, what was turned away on the way to it, and what its editor should know."""

    puzzles: list[Puzzle]
    rejections: Rejections
    notes: list[str]
    relaxations: list[str]


def draw_pack(game: Game, pool: Pool, order: Order, avoided: Avoided) -> Drawn:
    """Easy puzzles first."""
    choice = _Choice(game, pool, order, avoided)
    choice.fill()
    choice.chosen = dict(enumerate(_spread_out(game, choice.in_order())))
    choice.replace_vetoed()
    puzzles = list(map(pool.puzzle, choice.in_order()))
    return Drawn(puzzles, choice.rejections, pool.remarks(puzzles), choice.relaxations())


def _spread_out(game: Game, puzzles: list[Puzzle]) -> list[Puzzle]:
    """Order each difficulty so that what recurs lies more than a fortnight's puzzles apart.

    Those with the most to keep apart from go first, and the others fill the gaps between them.
    Where there is a choice, a puzzle does not echo the few before it.
    """
    marks = {each["id"]: game.recurring(each) for each in puzzles}
    echoes = {each["id"]: {key for key, _ in game.echoes(each)} for each in puzzles}
    uses: Counter[Hashable] = Counter()
    busy_until: dict[Hashable, int] = {}
    spread: list[Puzzle] = []

    def crowding(puzzle: Puzzle) -> int:
        """How many that are still waiting it must be kept apart from, itself included."""
        return max((uses[key] for key, _ in marks[puzzle["id"]]), default=0)

    def is_free(puzzle: Puzzle) -> bool:
        return all(busy_until.get(key, -1) < len(spread) for key, _ in marks[puzzle["id"]])

    for _, alike in groupby(puzzles, _difficulty):
        waiting = list(alike)
        uses.update(key for each in waiting for key, _ in marks[each["id"]])
        resorting_at = len(waiting)
        while waiting:
            if len(waiting) <= resorting_at:
                waiting.sort(key=crowding, reverse=True)
                resorting_at = len(waiting) * 3 // 4
            free = [*islice(filter(is_free, waiting[:_LOOK_AHEAD]), _ECHO_CHOICE)] or waiting[:1]
            heard = set().union(*(echoes[each["id"]] for each in spread[-_ECHO_REACH:]))
            if crowding(free[0]) * _ROOM_FOR_EACH < len(waiting):
                free.sort(key=lambda each: len(echoes[each["id"]] & heard))
            puzzle = free[0]
            waiting.remove(puzzle)
            uses.subtract(key for key, _ in marks[puzzle["id"]])
            busy_until.update(
                (key, len(spread) + min(rest, _LONGEST_REST)) for key, rest in marks[puzzle["id"]]
            )
            spread.append(puzzle)
    return spread


class _Choice:
    """`chosen` has the candidates taken so far, by their places in the pack."""

    def __init__(self, game: Game, pool: Pool, order: Order, avoided: Avoided) -> None:
        self.chosen: dict[int, Puzzle] = {}
        self.rejections = Rejections(order.theme)
        self._game, self._pool, self._order, self._avoided = game, pool, order, avoided
        self._supplies = enumerate(pool.supplies(order, self.rejections))
        self._supply = -1
        self._queue: list[Puzzle] = []
        self._seen: set[tuple[str, ...]] = set()
        self._taken: set[str] = set()
        self._relaxed: set[str] = set()
        self._vacant: list[tuple[int, str]] = []

        share = ceil(order.count / len(order.difficulties))
        even = Limit(_difficulty, share, FRESH)
        dailies = Limit(self._if_scheduled, 0, RELAXED, "{} are in the schedule too")
        limits = [dailies, *pool.limits(order), even]
        self._limits = sorted(limits, key=lambda each: each.holds_through)
        self._even = self._limits.index(even)
        self._keys_of: dict[str, tuple[_Key, ...]] = {}
        self._uses: Counter[_Key] = Counter({(self._limits.index(dailies), _SCHEDULED): 0})
        # Where the count does not divide evenly, the last difficulties get one fewer.
        if odd := order.count % len(order.difficulties):
            self._uses.update((self._even, each) for each in order.difficulties[odd:])

    def in_order(self) -> list[Puzzle]:
        chosen = [self.chosen[place] for place in sorted(self.chosen)]
        return sorted(chosen, key=lambda each: DIFFICULTIES.index(each["difficulty"]))

    def fill(self) -> None:
        """Turn to the next supply, and let limits give way, only as far as the count needs."""
        while not self._take_within_limits(self._supply):
            self._supply, candidates = next(self._supplies, (RELAXED + 1, ()))
            self._enqueue(candidates)
            if self._supply > RELAXED:
                self._take_within_limits(RELAXED)
                return

    def replace_vetoed(self) -> None:
        """A vetoed puzzle frees only its place and its difficulty, so that nothing else moves."""
        is_vetoed = self._avoided.vetoed.holds
        while gone := [at for at, each in self.chosen.items() if is_vetoed(self._game, each)]:
            for place in gone:
                difficulty = self.chosen.pop(place)["difficulty"]
                self._uses[self._even, difficulty] -= 1
                self._vacant.append((place, difficulty))
            self.rejections.add("vetoed puzzles", len(gone), self._order.count)
            self.fill()

    def relaxations(self) -> list[str]:
        """The rules that had to give way."""
        chosen, notes = list(self.chosen.values()), []
        for limit in filter(lambda each: each.note, self._limits):
            uses = Counter(key for each in chosen for key in limit.keys(each))
            if (most := max(uses.values(), default=0)) > limit.most:
                notes.append(limit.note.format(most))
        if relaxed := sum(each["id"] in self._relaxed for each in chosen):
            notes.append(f"{relaxed:,} were found on looser rules for their words")
        return notes

    def _if_scheduled(self, puzzle: Puzzle) -> list[str]:
        return [_SCHEDULED] if self._avoided.scheduled.holds(self._game, puzzle) else []

    def _enqueue(self, candidates: Sequence[Puzzle]) -> None:
        game, rejects, new = self._game, self.rejections.rejects, []
        for each in candidates:
            if (identity := game.identity(each)) in self._seen:
                continue
            self._seen.add(identity)
            unwanted = each["difficulty"] not in self._order.difficulties
            if not rejects("puzzles outside --difficulty", unwanted) and not rejects(
                "puzzles in --exclude", self._avoided.excluded.holds(game, each)
            ):
                new.append(each)
        if self._supply == RELAXED:
            self._relaxed.update(each["id"] for each in new)

        words = list({word for each in new for word in game.heading_words(each)})
        lexicon = self._pool.build.lexicon
        numbers = np.array(ShownWords(lexicon).numbers(words), np.int64)
        cost_of = dict(zip(words, heading_cost(lexicon, numbers).tolist(), strict=True))

        def priority(each: Puzzle) -> tuple[object, ...]:
            cost = sum(map(cost_of.__getitem__, game.heading_words(each))) + self._pool.cost(each)
            cost += seed_of(self._order.seed, each["id"]) % _NOISE
            rank, is_daily = self._pool.rank(each), not is_kept_for_packs(each["id"])
            if rank >= POOR:
                return True, is_daily, rank, cost, each["id"]
            # Of the schedule's share, take what the schedule will come to last.
            return False, is_daily, -rank if is_daily else rank, cost, each["id"]

        self._queue += sorted(new, key=priority)

    def _take_within_limits(self, supply: int) -> bool:
        """True once the pack is full. Limits that hold no further than this supply give way."""
        most, waiting = [limit.most for limit in self._limits], self._queue
        firm = {place for place, limit in enumerate(self._limits) if limit.holds_through > supply}
        while waiting := self._take(waiting, most):
            blocked = zip(waiting, self._obstacles(waiting, most), strict=True)
            hopeful = [(each, places) for each, places in blocked if firm.isdisjoint(places)]
            waiting = [each for each, _ in hopeful]
            for place in min((places for _, places in hopeful), default=()):
                most[place] += max(1, most[place] // 3)
        self._queue = [each for each in self._queue if each["id"] not in self._taken]
        return len(self.chosen) == self._order.count

    def _take(self, queue: list[Puzzle], most: list[int]) -> list[Puzzle]:
        """One pass. If the pack is still short, gives the candidates that a limit kept out."""
        full, left = self._full(most), []
        for candidate in queue:
            if len(self.chosen) == self._order.count:
                break
            if full.isdisjoint(keys := self._keys(candidate)):
                self._add(candidate)
                full.update(key for key in keys if self._uses[key] >= most[key[0]])
            else:
                left.append(candidate)
        return left if len(self.chosen) < self._order.count else []

    def _obstacles(self, candidates: list[Puzzle], most: list[int]) -> Iterator[list[int]]:
        """The limits that keep each out, by their places and the firmest first."""
        full = self._full(most)
        for candidate in candidates:
            yield sorted({at for at, _ in full.intersection(self._keys(candidate))}, reverse=True)

    def _full(self, most: list[int]) -> set[_Key]:
        return {key for key, uses in self._uses.items() if uses >= most[key[0]]}

    def _keys(self, candidate: Puzzle) -> tuple[_Key, ...]:
        """What it counts towards. Kept, as the queue is passed over many times."""
        if candidate["id"] not in self._keys_of:
            limits = enumerate(self._limits)
            keys = ((place, key) for place, limit in limits for key in limit.keys(candidate))
            self._keys_of[candidate["id"]] = tuple(keys)
        return self._keys_of[candidate["id"]]

    def _add(self, candidate: Puzzle) -> None:
        self._uses.update(self._keys(candidate))
        self._taken.add(candidate["id"])
        # The queue's order would tell the answers, and put like puzzles together.
        place = seed_of(self._order.seed, "place", candidate["id"])
        if self._vacant:
            vacancy = min(self._vacant, key=lambda each: each[1] != candidate["difficulty"])
            self._vacant.remove(vacancy)
            place = vacancy[0]
        self.chosen[place] = candidate


def _difficulty(puzzle: Puzzle) -> list[str]:
    return [puzzle["difficulty"]]
