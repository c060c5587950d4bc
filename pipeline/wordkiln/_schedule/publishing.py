"""Copies to a web folder only what players may see by now, so that it gives nothing away."""

from itertools import groupby
from pathlib import Path
from typing import Any

from wordkiln._base.files import json_bytes, replacing
from wordkiln._schedule.day import FORMAT_VERSION, Day
from wordkiln._schedule.ledger import Ledger, count_started
from wordkiln._schedule.periods import EARLIEST_ZONE, LATEST_ZONE


def publish(ledger: Ledger, moment: int, folder: Path) -> tuple[list[Day], list[Day]]:
    """Write and return the days that have begun anywhere, and those that are over everywhere.

    Only the second kind has its solutions written. `index.json` comes last.
    """
    begun = ledger.days[: count_started(ledger.days, moment + EARLIEST_ZONE)]
    over = [day for day in begun if day.end + LATEST_ZONE <= moment]
    for day in begun:
        _write(folder / "days" / f"{day.date}.json", day.public())
    for day in over:
        _write(folder / "solutions" / f"{day.date}.json", day.solutions())
    _write(folder / "index.json", _index(begun))
    return begun, over


def _index(days: list[Day]) -> dict[str, Any]:
    """From when each period length holds: all that a client needs to name the present period."""
    firsts = (next(run) for _, run in groupby(days, key=lambda day: day.hours))
    spans = [{"from": day.start * 3600, "hours": day.hours} for day in firsts]
    return {"format_version": FORMAT_VERSION, "spans": spans}


def _write(path: Path, document: dict[str, Any]) -> None:
    contents = json_bytes(document)
    if not (path.is_file() and path.read_bytes() == contents):
        with replacing(path) as draft:
            draft.write_bytes(contents)
