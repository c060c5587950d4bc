"""One run of the schedule: from the old ledger, the pools and the settings to the new ledger."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from wordkiln._base.errors import InputError
from wordkiln._base.messages import counted, log
from wordkiln._base.registry import GAMES
from wordkiln._base.settings import Settings
from wordkiln._games.pool import Pool
from wordkiln._puzzles.vetoes import Vetoes
from wordkiln._schedule import periods, report, upgrading
from wordkiln._schedule.clock import Clock, thawed, warn_if_frozen_early
from wordkiln._schedule.day import EDITION, Day
from wordkiln._schedule.hashes import SALT_VARIABLE, UNIVERSAL_HASH, UNIVERSAL_MODULUS
from wordkiln._schedule.ledger import Ledger, Terms, count_started, read_ledger
from wordkiln._schedule.pins import Pin
from wordkiln._schedule.planner import Draft, Planner
from wordkiln._schedule.reading import ledger_path

MOST_NEW_DAYS = 100_000
_CALENDAR = range(periods.midnight(date(1970, 1, 1)), periods.midnight(date(9990, 1, 1)))


@dataclass(frozen=True)
class Update:
    """The new ledger, the old one's days, how they differ, and the lines of the summary."""

    ledger: Ledger
    old_days: list[Day]
    changes: list[report.Change]
    summary: list[str]


def update(
    settings: Settings,
    inputs: Mapping[str, str],
    pools: Mapping[str, Pool],
    pins: Sequence[Pin],
    vetoes: Vetoes,
) -> Update:
    """Work out the new ledger and report on it. Nothing is written."""
    if settings.upgrade and settings.redo_from:
        raise InputError("--upgrade draws all the future days anew. Leave out --redo-from.")
    clock = Clock.of_run(settings.today, inputs)
    today = settings.today or periods.date_of(clock.moment)
    is_universal = settings.method == UNIVERSAL_HASH
    terms = Terms(settings.hours, settings.method, None if is_universal else inputs["salt"] or None)
    old = read_ledger(ledger_path(settings))
    if old and settings.thaw:
        old = thawed(old, settings)
    if old and settings.redo_from is None:
        _refuse_other_terms(old, terms, clock, ledger_path(settings))
    if old and old.terms.salt_fingerprint and not terms.salt_fingerprint and not is_universal:
        log.warning(
            f"The ledger was made with a salt, and {SALT_VARIABLE} is not set, so anyone can work "
            f"out the days drawn now. If that is a slip, set it and run again with --redo-from "
            f"{settings.redo_from}."
        )

    draft = _lay_out(old, settings, terms, clock, today)
    planner = Planner(draft, pools, settings, vetoes)
    planner.fill(pins)
    begun = max(draft.frozen, clock.count_begun(draft.days))
    ledger = Ledger(draft.days, terms, begun, "live" in inputs)

    old_days = old.days if old else []
    changes = report.find_changes(old_days, draft, planner.reasons, settings.upgrade)
    if old:
        report.report_lost_games(old, draft, settings)
    if settings.upgrade:
        upgrading.warn_of_unmarked_pins(old_days[draft.frozen :], draft.days, planner)
    report.report_frozen(draft, clock, today, pools)
    warn_if_frozen_early(ledger, old.begun if old else 0, settings)
    report.report_changes(changes, draft, len(old_days), settings.dry_run)
    report.report_relaxed(planner)
    if settings.veto:
        planner.warn_of_unmatched_vetoes(old_days)
    if waiting := sum(pin.moment >= draft.days[-1].end for pin in pins):
        log.info(f"Held back until the schedule reaches the day: {counted(waiting, 'pin')}.")
    if is_universal:
        log.warning(
            f"--method {UNIVERSAL_HASH} reaches only the first {UNIVERSAL_MODULUS} starting words "
            "in alphabetical order, so they repeat often. Use it only for a game that already "
            "relies on it."
        )
    summary = report.summary(ledger, planner) + upgrading.advice(ledger, settings)
    return Update(ledger, old_days, changes, summary)


def _lay_out(
    old: Ledger | None, settings: Settings, terms: Terms, clock: Clock, today: date
) -> Draft:
    """Keep the old days, up to `--redo-from`, and add empty ones as far as `--days` reaches."""
    frozen = clock.count_frozen(old) if old else 0
    kept = _kept_days(old.days, frozen, settings.redo_from) if old else []
    start = settings.start or (periods.date_of(old.days[0].start) if old else today)
    if kept:
        _warn_of_other_start(kept[0], settings.start, frozen)
    begin = kept[-1].end if kept else periods.floor(periods.midnight(start), terms.hours)
    until = periods.midnight(max(start, today)) + settings.days * periods.DAY
    _check_reach(begin, until, terms.hours)

    days = [replace(day, puzzles=dict(day.puzzles), pinned=set(day.pinned)) for day in kept]
    games = tuple(game for game in GAMES if game in settings.daily)
    if old and settings.upgrade:
        games = games or (GAMES if upgrading.predates_a_choice(old) else ())
        days[frozen:] = [upgrading.emptied(day, games) for day in days[frozen:]]
    games = games or (old.days[-1].games if old else GAMES)
    while begin < until:
        days.append(Day(begin, terms.hours, len(days) + 1, terms.method, {}, games, EDITION))
        begin = days[-1].end
    if kept and (missed := sum(day.end <= clock.moment for day in days[len(kept) :])):
        log.warning(
            f"The schedule had run out after {kept[-1].date}. The gap of {counted(missed, 'day')} "
            "is filled, so that puzzle numbers still follow the calendar."
        )
    return Draft(days, frozen, len(kept))


def _refuse_other_terms(old: Ledger, terms: Terms, clock: Clock, path: Path) -> None:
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
            f"{'a' if was else 'no'} salt, and this run has {theirs} in {SALT_VARIABLE}"
        )
    if differences:
        frozen = clock.count_frozen(old)
        first_open = old.days[frozen - 1].end if frozen else old.days[0].start
        raise InputError(
            f"{path} was made with {'; and with '.join(differences)}. Nothing was overwritten. "
            f"Change it back; or apply it to the future days with --redo-from "
            f"{periods.date_of(first_open + periods.DAY - 1)}; or begin a new ledger, by naming "
            "another with --ledger or moving this one away."
        )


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
