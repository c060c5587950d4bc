"""Finding a build's schedule and a day in it, for the commands that show one."""

from collections.abc import Mapping
from typing import Any

from wordkiln._base.errors import BuildError, InputError
from wordkiln._base.settings import Settings
from wordkiln._runner.config import Request
from wordkiln._runner.manifest import Manifest
from wordkiln._schedule import periods
from wordkiln._schedule.day import Day
from wordkiln._schedule.inputs import ledger_path
from wordkiln._schedule.ledger import Ledger, read_ledger


def open_ledger(flags: Mapping[str, Any]) -> Ledger:
    """The ledger of the build that these flags name, wherever that build keeps it."""
    request = Request.of(flags)
    return ledger_of(request.resolve(Manifest.read(request.out).settings).settings)


def ledger_of(settings: Settings) -> Ledger:
    path = ledger_path(settings)
    ledger = read_ledger(path)
    if ledger is None:
        raise BuildError(
            f"There is no schedule at {path}. Run `wordkiln schedule`, or name a build with --out."
        )
    return ledger


def moment_for(date: str | None) -> int:
    """The moment that a typed date or period name stands for; with none, the present one."""
    try:
        return periods.now() if date is None else periods.moment_of(date)
    except ValueError as error:
        raise InputError(
            f"{date!r} is not a real date in the form 2027-01-31, or 2027-01-31T06 with the hour."
        ) from error


def day_for(ledger: Ledger, moment: int) -> Day:
    """The day that holds a moment. Raises InputError, with the remedy, if there is none."""
    if day := ledger.day_at(moment):
        return day
    first, last = ledger.days[0], ledger.days[-1]
    remedy = (
        f"Ask for a later date, such as {first.date}."
        if moment < first.start
        else "Run `wordkiln schedule` to top it up, with more --days to reach further."
    )
    raise InputError(
        f"The schedule runs from {first.date} to {last.date}, so it has no puzzles for "
        f"{periods.name_of(moment, 1) if last.hours != periods.DAY else periods.date_of(moment)}. "
        f"{remedy}"
    )
