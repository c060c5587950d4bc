"""One run of the schedule: from the old ledger, the pools and the settings to the new ledger."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from wordkiln._base.messages import counted, log
from wordkiln._base.settings import Settings
from wordkiln._games.contract import Pool
from wordkiln._games.draws.named_puzzles import NamedPuzzles
from wordkiln._schedule import report, salt, thawing, universal
from wordkiln._schedule.day import Day
from wordkiln._schedule.frame import Clock, lay_out, refuse_other_terms
from wordkiln._schedule.inputs import ledger_path
from wordkiln._schedule.ledger import Ledger, Terms, read_ledger
from wordkiln._schedule.pins import Pin
from wordkiln._schedule.planner import Planner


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
    veto: NamedPuzzles,
) -> Update:
    """Work out the new ledger and report on it. Nothing is written."""
    clock = Clock.of(settings.today, inputs)
    is_universal = settings.method == universal.METHOD
    terms = Terms(settings.hours, settings.method, None if is_universal else inputs["salt"] or None)
    old = read_ledger(ledger_path(settings))
    if old and settings.thaw:
        old = thawing.thawed(old, settings)
    if old and settings.redo_from is None:
        refuse_other_terms(old, terms, clock, ledger_path(settings))
    if old and old.terms.salt_fingerprint and not terms.salt_fingerprint and not is_universal:
        log.warning(
            f"The ledger was made with a salt, and {salt.VARIABLE} is not set, so anyone can work "
            f"out the days drawn now. If that is a slip, set it and run again with --redo-from "
            f"{settings.redo_from}."
        )

    frame = lay_out(old, settings, terms, clock)
    planner = Planner(frame, pools, settings, veto)
    planner.fill(pins)
    begun = max(frame.frozen, clock.count_begun(frame.days))
    ledger = Ledger(frame.days, terms, begun, clock.is_live)

    old_days = old.days if old else []
    changes = report.find_changes(old_days, frame, planner.reasons)
    report.report_frozen(frame, clock, pools)
    thawing.warn_if_frozen_early(ledger, old.begun if old else 0, settings)
    report.report_changes(changes, frame, len(old_days), settings.dry_run)
    report.report_relaxed(planner.relaxed, planner.decks)
    if waiting := sum(pin.moment >= frame.days[-1].end for pin in pins):
        log.info(f"Held back until the schedule reaches the day: {counted(waiting, 'pin')}.")
    if is_universal:
        log.warning(universal.FAULT)
    return Update(ledger, old_days, changes, report.summary(ledger, planner.decks))
