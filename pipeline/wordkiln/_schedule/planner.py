"""Fills a frame: mends what has become wrong, sets the pins, and draws what is missing."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, partial

from wordkiln._base.errors import WordkilnError
from wordkiln._base.messages import counted, log
from wordkiln._base.settings import Settings
from wordkiln._games.contract import Pool, Puzzle
from wordkiln._games.draws.chance import is_kept_for_packs
from wordkiln._games.draws.named_puzzles import NamedPuzzles
from wordkiln._games.registry import game_named
from wordkiln._schedule import periods, salt, universal
from wordkiln._schedule.day import Day
from wordkiln._schedule.deck import Deck
from wordkiln._schedule.frame import Frame
from wordkiln._schedule.ledger import count_started
from wordkiln._schedule.pattern import read_pattern
from wordkiln._schedule.pins import Pin
from wordkiln._schedule.spacing import SPACING, SPACING_DAYS, Spacing

Slot = tuple[str, str]
"""A day's name and a game."""

OFF_PATTERN, CROWDED, RECURS, REUSED = "off pattern", "crowded", "recurs", "reused"


class Planner:
    """Changes the puzzles of a frame's open days in place.

    Afterwards `reasons` says why each slot of a kept day changed, and `relaxed` holds, by game and
    rule, the days whose draw had to bend that rule.
    """

    def __init__(
        self, frame: Frame, pools: Mapping[str, Pool], settings: Settings, veto: NamedPuzzles
    ) -> None:
        self._frame, self._pools, self._veto = frame, pools, veto
        self._pattern = read_pattern(settings.pattern)
        self._universal_words = cache(lambda game: pools[game].universal_words(settings.top))
        self._spacing = Spacing()
        self.decks = {
            name: Deck(
                game_named(name),
                pool.dailies(settings),
                self._spacing,
                salt.hash_key(),
                partial(_preference, pool),
                partial(veto.holds, game_named(name)),
            )
            for name, pool in pools.items()
        }
        self.reasons: dict[Slot, str] = {}
        self.relaxed: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))

    def fill(self, pins: Sequence[Pin]) -> None:
        """Give every open day its puzzles."""
        self._mend_or_remove_wrong_puzzles()
        arriving = self._clear_way_for(pins)
        for day in self._frame.days:
            for game, puzzle in day.puzzles.items():
                self.decks[game].add(puzzle, day.start)
        # Pins go first, those beyond the last day too, so that every draw keeps clear of them.
        for day, pin, puzzle in arriving:
            self._warn_if_crowded(day, pin, puzzle)
            self._set(day, pin.game, puzzle)
        for day in self._frame.days[self._frame.frozen :]:
            for game in _games_of(day):
                if game not in day.puzzles and (drawn := self._draw(day, game)):
                    self._set(day, game, drawn)

    def _mend_or_remove_wrong_puzzles(self) -> None:
        for day in self._frame.days[self._frame.frozen : self._frame.kept]:
            for game, puzzle in list(day.puzzles.items()):
                is_drawn = day.method != universal.METHOD
                if is_drawn and self._veto.holds(game_named(game), puzzle):
                    del day.puzzles[game]
                    self.reasons[day.date, game] = "vetoed"
                elif fault := self._pools[game].fault(puzzle):
                    del day.puzzles[game]
                    self.reasons[day.date, game] = fault
                    if is_drawn and (mended := self._mended(game, puzzle)):
                        day.puzzles[game] = mended
                elif (refreshed := self._pools[game].refreshed(puzzle)) != puzzle:
                    day.puzzles[game] = refreshed
                    self.reasons[day.date, game] = "its clues have changed"

    def _mended(self, game: str, puzzle: Puzzle) -> Puzzle | None:
        """The same words with the right answers, if they are still a puzzle of that difficulty.

        One word more or less can turn the winner of nearly every Wordiff start.
        """
        candidate = self.decks[game].find(puzzle)
        if candidate and all(candidate[name] == puzzle[name] for name in ("start", "difficulty")):
            return self._pools[game].puzzle(candidate)
        return None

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
            standing = day.puzzles.get(pin.game)
            if earlier is pin and not (
                standing and game_named(pin.game).heading_words(standing) == pin.words
            ):
                arriving.append((day, pin, self._pinned_puzzle(day, pin)))
                day.puzzles.pop(pin.game, None)
                self.reasons.setdefault((day.date, pin.game), "pinned")
        return arriving

    def _day_of(self, pin: Pin) -> Day:
        """The day of a pin. Beyond the last day it is one that stands outside the frame."""
        days, last = self._frame.days, self._frame.days[-1]
        if pin.moment >= last.end:
            return Day(
                periods.floor(pin.moment, last.hours), last.hours, len(days), last.method, {}
            )
        if started := count_started(days, pin.moment):
            return days[started - 1]
        raise pin.refusal(
            f"{periods.date_of(pin.moment)} is before the schedule's first day, {days[0].date}. "
            "Choose a future day, or remove the row."
        )

    def _pinned_puzzle(self, day: Day, pin: Pin) -> Puzzle:
        days, frozen = self._frame.days, self._frame.frozen
        if frozen and day.start < days[frozen - 1].end:
            raise pin.refusal(
                f"{day.date} has begun somewhere on Earth, so its puzzles never change. "
                f"Choose a day after {days[frozen - 1].date}, or remove the row."
            )
        if day.method == universal.METHOD and pin.game not in universal.games():
            only = " and ".join(universal.games())
            raise pin.refusal(f"--method {day.method} schedules {only} only. Remove the row.")
        try:
            return self._pools[pin.game].make(*pin.words)
        except WordkilnError as error:
            raise pin.refusal(f"{error} Correct the pin, or remove the row.") from error

    def _warn_if_crowded(self, day: Day, pin: Pin, puzzle: Puzzle) -> None:
        gap = self._spacing.gap(game_named(pin.game), pin.words, day.start)
        where = f"{pin.place}: {game_named(pin.game).label(puzzle)}"
        if self.decks[pin.game].is_used(puzzle):
            log.warning(f"{where} is scheduled on another day as well.")
        elif gap <= SPACING:
            log.warning(
                f"{where} shares a word, or its letters, with a puzzle "
                f"{counted(int(gap) // periods.DAY, 'day')} away; {SPACING_DAYS} is the rule for "
                "drawn ones. Both stay."
            )

    def _draw(self, day: Day, game: str) -> Puzzle | None:
        if day.method == universal.METHOD:
            return universal.puzzle_for(day, self._universal_words(game), self._pools[game])
        deck, wanted = self.decks[game], self._pattern[periods.date_of(day.start).weekday()]
        if not deck:
            return None
        drawn = deck.draw(day, wanted)
        bent = {
            OFF_PATTERN: drawn.candidate["difficulty"] != wanted,
            CROWDED: drawn.is_crowded,
            RECURS: drawn.recurs,
            REUSED: drawn.is_reused,
        }
        for rule in filter(bent.get, bent):
            self.relaxed[game][rule].append(day.date)
        return self._pools[game].puzzle(drawn.candidate)

    def _set(self, day: Day, game: str, puzzle: Puzzle) -> None:
        day.puzzles[game] = puzzle
        self.decks[game].add(puzzle, day.start)


def _preference(pool: Pool, candidate: Puzzle) -> tuple[int, ...]:
    return is_kept_for_packs(candidate["id"]), pool.rank(candidate)


def _games_of(day: Day) -> Sequence[str]:
    return universal.games() if day.method == universal.METHOD else day.games
