"""Days that a mistyped `--today` or a wrong clock has frozen early: the warning, and `--thaw`."""

from dataclasses import replace

from wordkiln._base.messages import counted, log
from wordkiln._base.settings import Settings
from wordkiln._schedule import periods
from wordkiln._schedule.ledger import Ledger, count_started


def thawed(ledger: Ledger, settings: Settings) -> Ledger:
    """The ledger with only those days frozen that have begun by the clock, or a later `--today`."""
    moment = max(periods.now(), periods.last_hour(settings.today) if settings.today else 0)
    begun = min(ledger.begun, _count_begun(ledger, moment))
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
    early = ledger.days[max(frozen_before, _count_begun(ledger, now)) : ledger.begun]
    if early and settings.today and settings.today > periods.date_of(now):
        log.warning(
            f"--today {settings.today} is ahead of the clock, which says {periods.date_of(now)}, "
            f"and {'would freeze' if settings.dry_run else 'freezes'} "
            f"{counted(len(early), 'day')} early, {early[0].date} to {early[-1].date}. If that is "
            "a slip, `wordkiln schedule --thaw` frees them."
        )


def _count_begun(ledger: Ledger, moment: int) -> int:
    return count_started(ledger.days, moment + periods.EARLIEST_ZONE)
