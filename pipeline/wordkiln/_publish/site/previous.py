"""The site that is already in a folder: the days that it has shown, and those that it lacked."""

import json
from pathlib import Path
from typing import Any

from wordkiln._base.errors import InputError
from wordkiln._base.messages import counted, log
from wordkiln._schedule import periods
from wordkiln._schedule.clock import Clock
from wordkiln._schedule.ledger import Ledger
from wordkiln._schedule.publishing import refuse_to_change


def refuse_to_change_shown_days(folder: Path, ledger: Ledger) -> None:
    """Puzzles go by their ids, so new targets, a withdrawal or an added game is no change."""
    moment = Clock.knowing(ledger).moment
    for path in _puzzle_files(folder):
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


def mark_late_days(days: list[dict[str, Any]], folder: Path, now: float) -> None:
    """Mark as `late` each day that nobody could play, because the site in `folder` had run out.

    Those are the days that it lacked and that ended by `now`, a Unix time in seconds, and the days
    that it had marked itself.
    """
    for path in _puzzle_files(folder):
        try:
            earlier = json.loads(path.read_bytes())["days"]
            ran_out = earlier[-1]["closes"]
            marked = {day["date"] for day in earlier if day.get("late")}
        except (OSError, ValueError, LookupError, TypeError):
            log.warning(f"{path} cannot be read, so days that it lacked may break streaks.")
            continue
        missed = [day["date"] for day in days if ran_out < day["closes"] <= now * 1000]
        if missed:
            log.warning(
                f"The site ran out before {missed[0]}, so {counted(len(missed), 'day')} could not "
                "be played. No streak is broken by that."
            )
        marked.update(missed)
        for day in days:
            if day["date"] in marked:
                day["late"] = True


def _puzzle_files(folder: Path) -> list[Path]:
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
