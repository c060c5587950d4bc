"""`ledger.jsonl`: a line for each day, then a closing line. It is the user's data.

Each line ends in a checksum of itself, and the closing line holds one of all the others. So a line
that is edited, cut, moved or missing is noticed, at the end of the file too.
"""

import hashlib
import json
from bisect import bisect_right
from codecs import BOM_UTF8
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from wordkiln._base.errors import BuildError
from wordkiln._schedule.day import FORMAT_VERSION, Day
from wordkiln._schedule.periods import moment_of

_CHECK = b',"check":"'
_CHECK_DIGITS = 16


class Terms(NamedTuple):
    """How days are drawn. Only `--redo-from` may change these."""

    hours: int
    method: str
    salt_fingerprint: str | None


@dataclass(frozen=True)
class Ledger:
    """One or more days without a gap, and the terms on which more are added.

    `begun` counts the days that some run has seen begin. `live` is false for a rehearsal, whose
    every run had a `--today` in the past. In a live ledger the machine's clock always counts.
    """

    days: list[Day]
    terms: Terms
    begun: int
    live: bool

    def day_at(self, moment: int) -> Day | None:
        """The day that holds a moment, if the ledger covers it."""
        started = count_started(self.days, moment)
        return self.days[started - 1] if started and moment < self.days[-1].end else None

    def to_bytes(self) -> bytes:
        lines = [_sealed(_line_of(day)) for day in self.days]
        closing = {
            "format_version": FORMAT_VERSION,
            "days": len(lines),
            "begun": self.begun,
            "live": self.live,
            **self.terms._asdict(),
            "contents": _digest(b"\n".join(lines)),
        }
        return b"\n".join([*lines, _sealed(closing), b""])


def count_started(days: list[Day], moment: int) -> int:
    """How many of these days start at or before a moment."""
    return bisect_right(days, moment, key=lambda day: day.start)


def ledger_bytes(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise BuildError(f"Cannot read {path}: {error.strerror}. Check --ledger.") from error


def read_ledger(path: Path) -> Ledger | None:
    """The ledger in a file, or None if there is no file. Raises BuildError if it is unsound."""
    contents = ledger_bytes(path)
    if contents is None:
        return None
    lines = contents.removeprefix(BOM_UTF8).rstrip().splitlines() or [b""]
    days: list[Day] = []
    for number, line in enumerate(lines, 1):
        fields = _unsealed(line, path, number)
        try:
            if "contents" in fields:
                return _closed(days, fields, lines)
            days.append(_next_day(days, fields))
        except (KeyError, TypeError, ValueError) as error:
            cause = str(error) if isinstance(error, ValueError) else "it lacks a field"
            raise _damaged(path, number, cause) from error
    raise _damaged(path, len(lines), "the lines after it are missing")


def _line_of(day: Day) -> dict[str, Any]:
    """Empty fields are left out, so that the lines of earlier releases keep their bytes."""
    pinned = sorted(each["id"] for each in day.puzzles.values() if each["id"] in day.pinned)
    more = {"edition": day.edition, "pinned": pinned, "method": day.method, "games": day.games}
    return day.solutions() | {name: value for name, value in more.items() if value}


def _next_day(days: list[Day], fields: dict[str, Any]) -> Day:
    rest = {name: fields[name] for name in ("hours", "number", "method", "puzzles")}
    rest |= {"games": tuple(fields.get("games", ())), "pinned": set(fields.get("pinned", ()))}
    day = Day(moment_of(fields["date"]), edition=fields.get("edition", 0), **rest)
    if day.number != len(days) + 1 or (days and day.start != days[-1].end):
        raise ValueError(f"day {len(days) + 1} should be here, and is missing or out of order")
    return day


def _closed(days: list[Day], closing: dict[str, Any], lines: list[bytes]) -> Ledger:
    if not days or closing["days"] != len(days):
        raise ValueError(f"{closing['days']} days should come before it, and {len(days)} do")
    if len(lines) > len(days) + 1:
        raise ValueError("it closes the ledger, but more lines follow")
    if closing["contents"] != _digest(b"\n".join(lines[:-1])):
        raise ValueError("a line above it comes from another version of the ledger")
    terms = Terms(*(closing[name] for name in Terms._fields))
    return Ledger(days, terms, closing["begun"], closing["live"])


def _sealed(fields: dict[str, Any]) -> bytes:
    return _with_check(json.dumps(fields, ensure_ascii=False, separators=(",", ":")).encode()[:-1])


def _with_check(opening: bytes) -> bytes:
    return opening + _CHECK + _digest(opening).encode() + b'"}'


def _unsealed(line: bytes, path: Path, number: int) -> dict[str, Any]:
    try:
        fields: dict[str, Any] = json.loads(line)
        newer = fields["format_version"] > FORMAT_VERSION
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise _damaged(path, number, "it is cut short, or is not a ledger line") from error
    if newer:
        raise BuildError(
            f"{path}, line {number}: the ledger has format version {fields['format_version']}, "
            f"newer than the {FORMAT_VERSION} that this wordkiln reads. Upgrade wordkiln."
        )
    if line != _with_check(line.rpartition(_CHECK)[0]):
        raise _damaged(path, number, "it was edited, and no longer fits its checksum")
    return fields


def _digest(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()[:_CHECK_DIGITS]


def _damaged(path: Path, number: int, cause: str) -> BuildError:
    return BuildError(
        f"{path} is damaged at line {number}: {cause}. Nothing was overwritten. Restore the "
        "ledger from a backup or version control, or move it away to begin a new schedule."
    )
