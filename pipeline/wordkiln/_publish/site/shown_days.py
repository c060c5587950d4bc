"""Holds a ledger against the days that the site already in a folder has shown its players."""

import json
from pathlib import Path
from typing import Any

from wordkiln._base.errors import InputError
from wordkiln._schedule import periods
from wordkiln._schedule.day import Day
from wordkiln._schedule.ledger import Ledger
from wordkiln._schedule.publishing import other_schedule


def refuse_to_change_shown_days(folder: Path, ledger: Ledger) -> None:
    """Puzzles go by their ids, so new targets, a withdrawal or an added game is no change."""
    moment, days = periods.now(), {day.date: day for day in ledger.days}
    if ledger.begun:  # A run with --today has seen a later time than the clock shows.
        moment = max(moment, ledger.days[ledger.begun - 1].start - periods.EARLIEST_ZONE)
    for path in puzzle_files(folder):
        try:
            changed = [
                shown["date"]
                for shown in json.loads(path.read_bytes())["days"]
                if periods.moment_of(shown["date"]) <= moment
                and not _is_same(shown, days.get(shown["date"]))
            ]
        except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(
                f"{path} cannot be read, so the days that the site has shown are unknown. Nothing "
                "was written. Restore it from the host, or add --afresh to do without the check."
            ) from error
        if changed:
            raise other_schedule(folder, changed)


def puzzle_files(folder: Path) -> list[Path]:
    """The one that the page loads, as those of earlier uploads may lie beside it; else all."""
    paths = sorted(folder.glob("data/*-puzzles.json"))
    try:
        page = (folder / "index.html").read_bytes()
    except OSError:
        return paths
    return [path for path in paths if path.name.encode() in page] or paths


def _is_same(shown: dict[str, Any], day: Day | None) -> bool:
    return (
        day is not None
        and day.number == shown["number"]
        and all(
            game in day.puzzles and day.puzzles[game]["id"] == puzzle["id"]
            for game, puzzle in shown["puzzles"].items()
        )
    )
