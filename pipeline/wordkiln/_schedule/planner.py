"""Gives puzzles to the days that have not begun.

It mends what has become wrong, sets the *pins* (puzzles that the user chose for certain dates), and
draws the rest. With `--hours`, a "day" is a period of that length.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import pyarrow as pa

from wordkiln._base.errors import InputError, WordkilnError
from wordkiln._base.messages import counted, log
from wordkiln._base.settings import DIFFICULTIES, Settings
from wordkiln._games.contract import SAME_WORD, Game, Puzzle, game_named
from wordkiln._games.fields import ANY_LETTER
from wordkiln._games.pool import Pool, PuzzleRequest, among
from wordkiln._games.rejections import Rejections
from wordkiln._puzzles.picker import REUSED, Picker, Place
from wordkiln._puzzles.vetoes import Vetoes
from wordkiln._schedule import hashes, periods
from wordkiln._schedule.day import FIRST_GAMES, Day
from wordkiln._schedule.hashes import UNIVERSAL_GAME, UNIVERSAL_HASH
from wordkiln._schedule.ledger import count_started
from wordkiln._schedule.pins import Pin

Slot = tuple[str, str]
"""A date and a game."""

_WEEK = 7


@dataclass(frozen=True)
class Draft:
    """The days of the new ledger, whose puzzles are yet to be checked and drawn.

    `kept` counts the days that come from the old ledger, and `frozen` those of them that have
    begun and must not change. Both are at the start of `days`.
    """

    days: list[Day]
    frozen: int
    kept: int


class Planner:
    """Changes the puzzles of a draft's future days in place.

    Afterwards `reasons` says why each slot of a kept day changed. For each game, `relaxed` has the
    rules that a draw could not keep, each with the dates on which that happened.
    """

    def __init__(
        self, draft: Draft, pools: Mapping[str, Pool], settings: Settings, vetoes: Vetoes
    ) -> None:
        self._draft, self._pools, self._settings, self._vetoes = draft, pools, settings, vetoes
        self._pattern = _read_pattern(settings.pattern)
        self._candidates = cache(self._find_candidates)
        self._universal_words = cache(lambda game: hashes.universal_words(pools[game].build))
        self._later_pinned_days: list[Day] = []
        self.reasons: dict[Slot, str] = {}
        self.relaxed: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))

    def fill(self, pins: Sequence[Pin]) -> None:
        self._mend_or_remove_wrong_puzzles()
        # Pins go first, those beyond the last day too, so that every draw keeps clear of them.
        for day, pin, puzzle in self._clear_way_for(pins):
            self._warn_if_crowded(day, pin, puzzle)
            day.puzzles[pin.game] = puzzle
        future = self._draft.days[self._draft.frozen :]
        for pin in pins:
            if future and future[0].start <= pin.moment < future[-1].end:
                day = self._day_of(pin)
                day.pinned.add(day.puzzles[pin.game]["id"])
        empty = [(day, game) for day in future for game in games_of(day) if game not in day.puzzles]
        for day, game in empty:
            if day.method == UNIVERSAL_HASH and self._universal_words(game):
                day.puzzles[game] = self._by_universal_hash(day, game)
        if to_pick := [(day, game) for day, game in empty if day.method != UNIVERSAL_HASH]:
            self._draw(to_pick)

    def warn_of_unmatched_vetoes(self, old_days: Sequence[Day]) -> None:
        """First show the vetoes every puzzle there is, as they note which of them match."""
        for name, pool in self._pools.items():
            self._candidates(name)
            self._vetoes.allow(pool.game, pool.table)
        for name, puzzle in (each for day in old_days for each in day.puzzles.items()):
            self._vetoes.forbid(game_named(name), puzzle)
        self._vetoes.warn_of_unmatched(self._pools, "the schedule")

    def supply(self, game: str) -> set[str]:
        """The identities of the puzzles that may be drawn."""
        return set(self._candidates(game)["identity"].to_pylist())

    def difficulty_of(self, day: Day) -> str:
        return self._pattern[periods.date_of(day.start).weekday()]

    def _find_candidates(self, game: str) -> pa.Table:
        """A game's whole pool, or what its --daily settings ask for; less the vetoed puzzles."""
        pool = self._pools[game]
        asked = {name: getattr(self._settings, f"daily_{name}") for name in pool.game.daily_filters}
        request = PuzzleRequest(**asked)
        table = pool.candidates(request, Rejections()) if any(asked.values()) else pool.table
        return table.filter(self._vetoes.allow(pool.game, table))

    def _draw(self, slots: list[tuple[Day, str]]) -> None:
        placed: dict[Game, list[tuple[float, Puzzle]]] = defaultdict(list)
        for day in (*self._draft.days, *self._later_pinned_days):
            for name, puzzle in day.puzzles.items():
                placed[game_named(name)].append((day.start / periods.DAY, puzzle))
        picker = Picker({game_named(name): self._candidates(name) for name in self._pools}, placed)
        places = [self._place(day, game) for day, game in slots]
        drawn = defaultdict(list)
        for (day, game), place, pick in zip(slots, places, picker.draw(places), strict=True):
            if pick:
                drawn[game].append((day, place, pick))
        for game, picks in drawn.items():
            rows = self._candidates(game).take([pick.row for _, _, pick in picks])
            for (day, place, pick), puzzle in zip(
                picks, self._pools[game].puzzles(rows), strict=True
            ):
                day.puzzles[game] = puzzle
                if puzzle["difficulty"] != place.difficulty:
                    self.relaxed[game]["another difficulty than the pattern's"].append(day.date)
                for rest in pick.broken:
                    too_soon = "" if rest == REUSED else f" that returns within {rest.days} days"
                    self.relaxed[game][rest.what + too_soon].append(day.date)

    def _place(self, day: Day, game: str) -> Place:
        seed = hashes.keyed_seed(day, game)
        return Place(game_named(game), day.start / periods.DAY, self.difficulty_of(day), seed)

    def _mend_or_remove_wrong_puzzles(self) -> None:
        for day in self._draft.days[self._draft.frozen : self._draft.kept]:
            for game, puzzle in list(day.puzzles.items()):
                may_change = day.method != UNIVERSAL_HASH
                if may_change and self._vetoes.forbid(game_named(game), puzzle):
                    del day.puzzles[game]
                    self.reasons[day.date, game] = "vetoed"
                elif fault := self._pools[game].fault(puzzle):
                    del day.puzzles[game]
                    self.reasons[day.date, game] = fault
                    if may_change and (mended := self._mended(game, puzzle)):
                        day.puzzles[game] = mended
                elif (refreshed := self._pools[game].refreshed(puzzle)) != puzzle:
                    day.puzzles[game] = refreshed
                    self.reasons[day.date, game] = "its clues have changed"

    def _mended(self, game: str, puzzle: Puzzle) -> Puzzle | None:
        """The same words with the right answers, if they are still a puzzle of that difficulty.

        We mend where we can, as one new word in the list can change the winner of nearly every
        Wordiff start, and drawing again would then replace nearly every future day.
        """
        table, pool = self._candidates(game), self._pools[game]
        alike = pool.puzzles(table.filter(among(table["identity"], [pool.game.identity(puzzle)])))
        same = ("start", "difficulty")
        return next((each for each in alike if all(each[n] == puzzle[n] for n in same)), None)

    def _clear_way_for(self, pins: Sequence[Pin]) -> list[tuple[Day, Pin, Puzzle]]:
        """Check the pins, and empty the slots of those that are not yet in place."""
        taken: dict[Slot, Pin] = {}
        arriving = []
        for pin in pins:
            day = self._day_of(pin)
            earlier = taken.setdefault((day.date, pin.game), pin)
            if earlier.words != pin.words:
                raise pin.refusal(
                    f"{day.date} already has the {pin.game} pin {' to '.join(earlier.words)}. "
                    "Remove one of the two."
                )
            is_future = day.number > self._draft.frozen
            # --upgrade makes each future pin again, so that it gains the new release's fields.
            current = None if self._settings.upgrade and is_future else day.puzzles.get(pin.game)
            # A begun day cannot change, so there we ask only that the pin's words are the same.
            matches = pin.has_all_of if is_future else pin.has_words_of
            if earlier is pin and not (current and matches(current)):
                arriving.append((day, pin, self._pinned_puzzle(day, pin)))
                day.puzzles.pop(pin.game, None)
                self.reasons.setdefault((day.date, pin.game), "pinned")
        return arriving

    def _day_of(self, pin: Pin) -> Day:
        """The day of a pin. For a pin past the last day, we add a day outside the draft."""
        days, last = self._draft.days, self._draft.days[-1]
        if pin.moment >= last.end:
            start = periods.floor(pin.moment, last.hours)
            self._later_pinned_days.append(Day(start, last.hours, len(days), last.method, {}))
            return self._later_pinned_days[-1]
        if started := count_started(days, pin.moment):
            return days[started - 1]
        raise pin.refusal(
            f"{periods.date_of(pin.moment)} is before the schedule's first day, {days[0].date}. "
            "Choose a future day, or remove the row."
        )

    def _pinned_puzzle(self, day: Day, pin: Pin) -> Puzzle:
        days, frozen = self._draft.days, self._draft.frozen
        if frozen and day.start < days[frozen - 1].end:
            raise pin.refusal(
                f"{day.date} has begun somewhere on Earth, so its puzzles never change. "
                f"Choose a day after {days[frozen - 1].date}, or remove the row."
            )
        if day.method == UNIVERSAL_HASH and pin.game != UNIVERSAL_GAME:
            raise pin.refusal(
                f"--method {day.method} schedules {UNIVERSAL_GAME} only. Remove the row."
            )
        cells = {
            "key_letter": ANY_LETTER if self._settings.daily_key_letter else "",
            "clue_level": self._settings.daily_audience or "",
        }
        try:
            return self._pools[pin.game].make(*pin.words, cells=cells | pin.cells)
        except WordkilnError as error:
            raise pin.refusal(f"{error} Correct the pin, or remove the row.") from error

    def _warn_if_crowded(self, day: Day, pin: Pin, puzzle: Puzzle) -> None:
        game, keys = game_named(pin.game), set(map(SAME_WORD.key, pin.words))
        gaps, is_used = [], False
        for other in (*self._draft.days, *self._later_pinned_days):
            for name, each in other.puzzles.items():
                if not keys.isdisjoint(map(SAME_WORD.key, game_named(name).heading_words(each))):
                    gaps.append(abs(other.start - day.start) // periods.DAY)
                    is_used |= name == game.name and game.identity(each) == game.identity(puzzle)
        where = f"{pin.place}: {game.label(puzzle)}"
        if is_used:
            log.warning(f"{where} is scheduled on another day as well.")
        elif gaps and min(gaps) <= SAME_WORD.days:
            log.warning(
                f"{where} shares a word, or its letters, with a puzzle {counted(min(gaps), 'day')} "
                f"away. Drawn puzzles keep {SAME_WORD.days} days apart, but both of these stay."
            )

    def _by_universal_hash(self, day: Day, game: str) -> Puzzle:
        """We never choose another word unasked, as the user's own site computes the same hash."""
        words = self._universal_words(game)
        word = words[hashes.universal_index(day, len(words))]
        try:
            return self._pools[game].make(word)
        except WordkilnError as error:
            raise InputError(
                f"--method {day.method} gives {day.date} the word {word!r}, which cannot be "
                f"published: {error} Pin another word on that day, or use --method keyed-hash."
            ) from error


def games_of(day: Day) -> Sequence[str]:
    """The games to draw for a day."""
    return (UNIVERSAL_GAME,) if day.method == UNIVERSAL_HASH else day.games or FIRST_GAMES


def _read_pattern(text: str) -> tuple[str, ...]:
    """Seven difficulties from Monday on. A single one stands for the whole week."""
    names = tuple(text.lower().replace(",", " ").split())
    if len(names) not in (1, _WEEK) or not set(names) <= set(DIFFICULTIES):
        raise InputError(
            f"--pattern must be seven of {', '.join(DIFFICULTIES)} with commas between, from "
            f"Monday to Sunday, or one for every day; not {text!r}."
        )
    return names * (_WEEK // len(names))
