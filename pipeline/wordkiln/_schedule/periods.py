"""Time as the schedule counts it: a moment is a whole number of hours since the Unix epoch.

A period is the time for which one set of puzzles stands. It is called a day even when `--hours`
makes it longer or shorter.
"""

import re
import time
from datetime import date, timedelta

DAY = 24
EARLIEST_ZONE = 14
"""A date begins in Kiribati this many hours before it does in UTC."""
LATEST_ZONE = 12
"""A date ends on Baker Island this many hours after it does in UTC."""

_EPOCH = date(1970, 1, 1)


def now() -> int:
    return int(time.time() // 3600)


def midnight(day: date) -> int:
    """The moment at which a date begins in UTC."""
    return (day - _EPOCH).days * DAY


def last_hour(day: date) -> int:
    """What `--today` sets the clock to. It names no hour, so the one that freezes most is taken."""
    return midnight(day) + DAY - 1


def date_of(moment: int) -> date:
    return _EPOCH + timedelta(days=moment // DAY)


def floor(moment: int, hours: int) -> int:
    """The start of the period that holds a moment."""
    return moment - moment % hours


def name_of(start: int, hours: int) -> str:
    """What a period is called in files.

    >>> name_of(48, hours=24), name_of(54, hours=6)
    ('1970-01-03', '1970-01-03T06')
    """
    day, hour = date_of(start).isoformat(), start % DAY
    return day if (hours, hour) == (DAY, 0) else f"{day}T{hour:02}"


def moment_of(name: str) -> int:
    """The inverse of `name_of`. Raises ValueError for any other text."""
    match = re.fullmatch(r"(\d{4}-\d\d-\d\d)(?:T([01]\d|2[0-3]))?", name, re.ASCII)
    if not match:
        raise ValueError(f"{name!r} is not a date")
    return midnight(date.fromisoformat(match[1])) + int(match[2] or 0)
