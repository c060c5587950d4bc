"""Whether a day has begun, which it has once it has done so anywhere on Earth.

Every build reads this module to see whether the schedule is due, so it imports nothing heavy.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import Self

from wordkiln._base.messages import counted, log
from wordkiln._base.settings import Settings
from wordkiln._schedule import periods
from wordkiln._schedule.day import Day
from wordkiln._schedule.hashes import salt_fingerprint
from wordkiln._schedule.ledger import Ledger, count_started, ledger_bytes
from wordkiln._schedule.periods import EARLIEST_ZONE, LATEST_ZONE
from wordkiln._schedule.reading import ledger_path


@dataclass(frozen=True, order=True)
class Clock:
    """The latest moment that is known to have come."""

    moment: int

    @classmethod
    def of_run(cls, today: date | None, inputs: Mapping[str, str]) -> Self:
        """The later of `--today` and the machine's clock, if `changing_inputs` let that count."""
        moments = [periods.moment_of(inputs["clock"])] if "clock" in inputs else []
        return cls(max(moments + ([periods.last_hour(today)] if today else [])))

    @classmethod
    def knowing(cls, ledger: Ledger) -> Self:
        """The machine's clock, or the later time that a run with `--today` gave the ledger."""
        seen = ledger.days[ledger.begun - 1].start - EARLIEST_ZONE if ledger.begun else 0
        return cls(max(periods.now(), seen))

    def vouched_for_by(self, ledger: Ledger) -> "Clock":
        """This time, but no later than the machine's clock or the ledger's begun days allow."""
        machine = Clock(periods.now())
        if ledger.begun <= machine.count_begun(ledger.days):
            return min(self, machine)
        if ledger.begun == len(ledger.days):
            return self
        return min(self, Clock(ledger.days[ledger.begun].start - EARLIEST_ZONE - 1))

    def has_begun(self, start: int) -> bool:
        return start <= self.moment + EARLIEST_ZONE

    def count_begun(self, days: list[Day]) -> int:
        return count_started(days, self.moment + EARLIEST_ZONE)

    def count_frozen(self, ledger: Ledger) -> int:
        """How many days may never change: those begun by now, or by any earlier run's clock."""
        return max(ledger.begun, self.count_begun(ledger.days))

    def is_over(self, day: Day) -> bool:
        """Whether it has ended everywhere on Earth."""
        return day.end + LATEST_ZONE <= self.moment


def changing_inputs(settings: Settings) -> dict[str, str]:
    """What the schedule depends on besides its settings: the salt and the machine's clock.

    The clock counts without `--today`, and where `--today` would turn a live ledger back in time.
    """
    inputs, now, today = {"salt": salt_fingerprint() or ""}, periods.now(), settings.today
    # A glance is enough here: the stage reads the ledger properly, and refuses a damaged one.
    ledger = ledger_bytes(ledger_path(settings)) or b""
    if today and today >= periods.date_of(now):
        return {**inputs, "live": "yes"}
    if today and b'"live":true' not in ledger:
        return inputs
    # Rounded down to when the UTC date last changed or a period last began anywhere, the clock
    # changes only when the stage has something to do.
    lengths = {settings.hours, *map(int, re.findall(rb'"hours":([1-9]\d{0,3})', ledger))}
    beginnings = (periods.floor(now + EARLIEST_ZONE, hours) - EARLIEST_ZONE for hours in lengths)
    moment = max(periods.floor(now, periods.DAY), *beginnings)
    return {**inputs, "live": "yes", "clock": periods.name_of(moment, hours=1)}


def thawed(ledger: Ledger, settings: Settings) -> Ledger:
    """`--thaw`: only those days stay frozen that have begun by the clock, or a later `--today`."""
    clock = Clock(max(periods.now(), periods.last_hour(settings.today) if settings.today else 0))
    begun = min(ledger.begun, clock.count_begun(ledger.days))
    if freed := ledger.days[begun : ledger.begun]:
        log.warning(
            f"--thaw {'would free' if settings.dry_run else 'frees'} {counted(len(freed), 'day')}, "
            f"{freed[0].date} to {freed[-1].date}. If any is published, take it off the host."
        )
    else:
        log.info("--thaw frees no day: none is frozen before its time.")
    return replace(ledger, begun=begun)


def warn_if_frozen_early(ledger: Ledger, frozen_before: int, settings: Settings) -> None:
    """Warn of the days that only this run's `--today` has frozen."""
    now = periods.now()
    early = ledger.days[max(frozen_before, Clock(now).count_begun(ledger.days)) : ledger.begun]
    if early and settings.today and settings.today > periods.date_of(now):
        log.warning(
            f"--today {settings.today} is ahead of the clock, which says {periods.date_of(now)}, "
            f"and {'would freeze' if settings.dry_run else 'freezes'} "
            f"{counted(len(early), 'day')} early, {early[0].date} to {early[-1].date}. If that is "
            "a slip, `wordkiln schedule --thaw` frees them."
        )
