"""Days that nobody could play, because the site before this one had run out."""

import json
from pathlib import Path
from typing import Any

from wordkiln._base.messages import counted, log
from wordkiln._publish.site.shown_days import puzzle_files


def mark_late_days(days: list[dict[str, Any]], folder: Path, now: float) -> None:
    """Mark as `late` the days that ended by `now` unseen, and those that were marked before.

    `folder` may hold the site before. `now` is a Unix time in seconds.
    """
    for path in puzzle_files(folder):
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
