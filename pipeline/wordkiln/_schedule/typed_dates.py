"""Dates as people and spreadsheets write them. One that could be read two ways is refused."""

import re
from contextlib import suppress
from datetime import date

from wordkiln._schedule.periods import midnight

_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_HOUR = re.compile(r"(?:t([01]\d|2[0-3])(?::00){0,2}|\s+([01]?\d|2[0-3])(?::00){1,2})z?$")
_CENTURY = 2000


def typed_moment(text: str) -> int:
    """The moment of a date, with or without a whole UTC hour. Raises ValueError with the cause."""
    rest, hour = text.strip().lower(), 0
    if match := _HOUR.search(rest):
        rest, hour = rest[: match.start()], int(match[1] or match[2])
    readings = sorted(_readings(re.findall(r"[^\s,./-]+", rest)))
    if len(readings) > 1:
        raise ValueError(f"the date {text!r} could be {' or '.join(map(str, readings))}")
    if not readings:
        raise ValueError(f"{text!r} is not a date")
    return midnight(readings[0]) + hour


def _readings(parts: list[str]) -> set[date]:
    """The real dates that three parts make, in the orders that some country writes them in."""
    if len(parts) != 3:
        return set()
    first, second, third = parts
    orders = [(third, second, first), (third, first, second)]
    if len(first) == 4 or second.isdecimal():
        orders.append((first, second, third))
    readings = set()
    for year, month, day in orders:
        if len(year) in (2, 4) and len(day) <= 2:
            with suppress(ValueError):
                century = _CENTURY if len(year) == 2 else 0
                readings.add(date(century + int(year), _month(month), int(day)))
    return readings


def _month(text: str) -> int:
    named = (number for number, name in enumerate(_MONTHS, 1) if name.startswith(text))
    return int(text) if len(text) <= 2 else next(named, 0)
