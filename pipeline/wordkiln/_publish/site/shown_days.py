"""Holds a ledger against the days that the site already in a folder has shown its players."""

import json
from pathlib import Path
from typing import Any

from wordkiln._base.errors import InputError
from wordkiln._schedule import periods
from wordkiln._schedule.clock import Clock
from wordkiln._schedule.ledger import Ledger
from wordkiln._schedule.publishing import refuse_to_change


def refuse_to_change_shown_days(folder: Path, ledger: Ledger) -> None:
    """Puzzles go by their ids, so new targets, a withdrawal or an added game is no change."""
    moment = Clock.knowing(ledger).moment
    for path in puzzle_files(folder):
        try:
            days = json.loads(path.read_bytes())["days"]
            opened = (day for day in days if periods.moment_of(day["date"]) <= moment)
            shown = [(day["date"], _number_and_ids(day)) for day in opened]
        except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(
                f"{path} cannot be read, so the days that the site has shown are unknown. Nothing "
                "was written. Restore it from the host, or add --afresh to do without the check."
            ) from error
        refuse_to_change(folder, shown, ledger)


def puzzle_files(folder: Path) -> list[Path]:
    """The one that the page loads, as those of earlier uploads may lie beside it; else all."""
    paths = sorted(folder.glob("data/*-puzzles.json"))
    try:
        page = (folder / "index.html").read_bytes()
    except OSError:
        return paths
    return [path for path in paths if path.name.encode() in page] or paths


def _number_and_ids(day: dict[str, Any]) -> dict[str, Any]:
    ids = {game: {"id": puzzle["id"]} for game, puzzle in day["puzzles"].items()}
    return {"number": day["number"], "puzzles": ids}
