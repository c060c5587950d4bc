"""Which days a run covers, and which of them it may still change."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import Self

from wordkiln._base.errors import InputError
from wordkiln._base.messages import counted, log
from wordkiln._base.registry import GAMES
from wordkiln._base.settings import Settings
from wordkiln._schedule import periods, salt
from wordkiln._schedule.day import Day
from wordkiln._schedule.ledger import Ledger, Terms, count_started

MOST_NEW_DAYS = 100_000
_CALENDAR = range(periods.midnight(date(1970, 1, 1)), periods.midnight(date(9990, 1, 1)))


@dataclass(frozen=True)
class Clock:
    """A run's UTC date, and the latest moment that it knows to have come."""

    today: date
    moment: int
    is_live: bool

    @classmethod
    def of(cls, today: date | None, inputs: Mapping[str, str]) -> Self:
        """From `--today` and the stage's inputs, which hold the machine's clock if it counts."""
        moments = [periods.moment_of(inputs["clock"])] if "clock" in inputs else []
        moments += [periods.last_hour(today)] if today else []
        return cls(today or periods.date_of(moments[0]), max(moments), "live" in inputs)

    def count_begun(self, days: list[Day]) -> int:
        """How many of these days have begun anywhere on Earth."""
        return count_started(days, self.moment + periods.EARLIEST_ZONE)


@dataclass(frozen=True)
class Frame:
    """The days of the new ledger, whose puzzles are yet to be checked and drawn.

    The first `kept` come from the old ledger, and the first `frozen` of those must not change.
    """

    days: list[Day]
    frozen: int
    kept: int


def lay_out(old: Ledger | None, settings: Settings, terms: Terms, clock: Clock) -> Frame:
    """Keep the old days, up to `--redo-from`, and add empty ones as far as `--days` reaches."""
    frozen = _count_frozen(old, clock) if old else 0
    kept = _kept_days(old.days, frozen, settings.redo_from) if old else []
    start = settings.start or (periods.date_of(old.days[0].start) if old else clock.today)
    if kept:
        _warn_of_other_start(kept[0], settings.start, frozen)
    begin = kept[-1].end if kept else periods.floor(periods.midnight(start), terms.hours)
    until = periods.midnight(max(start, clock.today)) + settings.days * periods.DAY
    _check_reach(begin, until, terms.hours)

    days = [replace(day, puzzles=dict(day.puzzles)) for day in kept]
    games = _games_to_draw(old, settings)
    while begin < until:
        days.append(Day(begin, terms.hours, len(days) + 1, terms.method, {}, games))
        begin = days[-1].end
    if kept and (missed := sum(day.end <= clock.moment for day in days[len(kept) :])):
        log.warning(
            f"The schedule had run out after {kept[-1].date}. The gap of {counted(missed, 'day')} "
            "is filled, so that puzzle numbers still follow the calendar."
        )
    return Frame(days, frozen, len(kept))


def refuse_other_terms(old: Ledger, terms: Terms, clock: Clock, path: Path) -> None:
    """Stop if hours, method or salt differ from the ledger's."""
    differences = [
        f"--{name} {was}, and this run has --{name} {now}"
        for name, was, now in zip(("hours", "method"), old.terms, terms, strict=False)
        if was != now
    ]
    if not differences and old.terms != terms:
        was, now = old.terms.salt_fingerprint, terms.salt_fingerprint
        theirs = "another salt" if was and now else "one" if now else "none"
        differences.append(
            f"{'a' if was else 'no'} salt, and this run has {theirs} in {salt.VARIABLE}"
        )
    if differences:
        frozen = _count_frozen(old, clock)
        first_open = old.days[frozen - 1].end if frozen else old.days[0].start
        raise InputError(
            f"{path} was made with {'; and with '.join(differences)}. Nothing was overwritten. "
            f"Change it back; or apply it to the future days with --redo-from "
            f"{periods.date_of(first_open + periods.DAY - 1)}; or begin a new ledger, by naming "
            "another with --ledger or moving this one away."
        )


def _games_to_draw(old: Ledger | None, settings: Settings) -> tuple[str, ...]:
    """Those of `--daily`; else a ledger keeps its own, and a new one has all."""
    chosen = tuple(game for game in GAMES if game in settings.daily)
    return chosen or (old.days[-1].games if old else GAMES)


def _count_frozen(old: Ledger, clock: Clock) -> int:
    return max(old.begun, clock.count_begun(old.days))


def _kept_days(days: list[Day], frozen: int, redo_from: date | None) -> list[Day]:
    if redo_from is None:
        return days
    before = count_started(days, periods.midnight(redo_from) - 1)
    if before < frozen:
        log.warning(
            f"--redo-from {redo_from}: the days up to {days[frozen - 1].date} have begun somewhere "
            "on Earth, and stay as they are. Only later ones are drawn anew."
        )
    elif before == len(days):
        log.warning(
            f"--redo-from {redo_from}: the ledger ends before that, with {days[-1].date}, so no "
            "day is drawn anew. The days added after it follow this run's settings."
        )
    return days[: max(before, frozen)]


def _warn_of_other_start(first: Day, start: date | None, frozen: int) -> None:
    if start and periods.floor(periods.midnight(start), first.hours) != first.start:
        redo = f"add --redo-from {periods.date_of(first.start)}"
        remedy = "begin a new ledger with --ledger" if frozen else redo
        log.warning(
            f"--start {start} does not move the ledger's first day, which stays {first.date}. "
            f"To number the puzzles from {start}, {remedy}."
        )


def _check_reach(begin: int, until: int, hours: int) -> None:
    if begin not in _CALENDAR or until not in _CALENDAR:
        raise InputError(
            "A schedule must lie in the years 1970 to 9989. Check --start, --today and --days."
        )
    if (until - begin) // hours > MOST_NEW_DAYS:
        raise InputError(
            f"From {periods.date_of(begin)} to {periods.date_of(until)} there are "
            f"{(until - begin) // hours:,} periods of {counted(hours, 'hour')}, and one run adds "
            f"at most {MOST_NEW_DAYS:,}. Give fewer --days, more --hours or a later --start."
        )
