"""Copies to a web folder only what players may see by now, so that it gives nothing away."""

import json
from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import Any

from wordkiln._base.errors import InputError
from wordkiln._base.files import json_bytes, replacing, write_failure
from wordkiln._base.messages import counted, log
from wordkiln._schedule import periods
from wordkiln._schedule.clock import Clock
from wordkiln._schedule.day import FORMAT_VERSION, Day
from wordkiln._schedule.ledger import Ledger

Document = dict[str, Any]


def publish(
    ledger: Ledger, wanted: Clock, folder: Path, afresh: bool = False
) -> tuple[list[Day], list[Day]]:
    """Write and return the days that have begun anywhere, and those that are over everywhere.

    Only the second kind has its solutions written. `index.json` comes last.
    """
    clock = wanted.vouched_for_by(ledger)
    begun, over = _due(ledger, clock)
    shown = _files_in(folder)
    if afresh:
        _remove([path for path in shown if changed_dates([(path.stem, shown[path])], ledger)])
    else:
        seen = (path for path in shown if clock.has_begun(periods.moment_of(path.stem)))
        refuse_to_change(folder, [(path.stem, shown[path]) for path in seen], ledger)
    for path, document in _documents(folder, begun, over).items():
        _write(path, document)
    _write(folder / "index.json", _index(begun))
    _warn_of_held_back(ledger, wanted, len(begun), len(over))
    return begun, over


def refuse_to_change(folder: Path, shown: Iterable[tuple[str, object]], ledger: Ledger) -> None:
    """Stop unless the ledger agrees with what a folder has shown to players, date by date."""
    if dates := changed_dates(shown, ledger):
        raise InputError(
            f"{folder} has shown {counted(len(dates), 'day')} that this ledger lacks or has "
            f"otherwise, the first {dates[0]}. Nothing was written. Restore the ledger that they "
            "came from, out of a backup or version control, or name it with --ledger. To start "
            "afresh, and change what players have seen, add --afresh."
        )


def changed_dates(shown: Iterable[tuple[str, object]], ledger: Ledger) -> list[str]:
    """The dates whose shown facts are not all among those of the day's solutions file."""
    days = {day.date: day for day in ledger.days}
    return sorted(
        {
            date
            for date, facts in shown
            if date not in days or not _is_part(facts, days[date].solutions())
        }
    )


def _due(ledger: Ledger, clock: Clock) -> tuple[list[Day], list[Day]]:
    begun = ledger.days[: clock.count_begun(ledger.days)]
    return begun, list(filter(clock.is_over, begun))


def _documents(folder: Path, days: list[Day], solved: list[Day]) -> dict[Path, Document]:
    return {
        **{folder / "days" / f"{day.date}.json": day.public() for day in days},
        **{folder / "solutions" / f"{day.date}.json": day.solutions() for day in solved},
    }


def _files_in(folder: Path) -> dict[Path, object]:
    """What each day file holds, or None if it is unreadable. Other files are the user's."""
    files: dict[Path, object] = {}
    for path in (*folder.glob("days/*.json"), *folder.glob("solutions/*.json")):
        with suppress(OSError, ValueError):
            periods.moment_of(path.stem)
            files[path] = None
            files[path] = json.loads(path.read_bytes())
    return files


def _is_part(old: Any, new: Any) -> bool:
    """Whether `new` says all that `old` does. It may have gained a game or a field."""
    if isinstance(old, dict) and isinstance(new, dict):
        return all(name in new and _is_part(value, new[name]) for name, value in old.items())
    return bool(old == new)


def _remove(paths: list[Path]) -> None:
    for path in paths:
        try:
            path.unlink()
        except OSError as error:
            raise write_failure(path, error) from error
    if paths:
        log.warning(f"--afresh: {counted(len(paths), 'file')} of another schedule had to go.")


def _warn_of_held_back(ledger: Ledger, wanted: Clock, begun: int, over: int) -> None:
    days, solved = _due(ledger, wanted)
    held = [
        f"the {kind} of {counted(len(rest), 'day')}, {rest[0].date} to {rest[-1].date}"
        for kind, rest in (("puzzles", days[begun:]), ("solutions", solved[over:]))
        if rest
    ]
    if held:
        log.warning(
            f"Held back {', and '.join(held)}: neither the clock nor the ledger has come so far. "
            "Publish again when their time has come."
        )


def _index(days: list[Day]) -> Document:
    """From when each period length holds: all that a client needs to name the present period."""
    firsts = (next(run) for _, run in groupby(days, key=lambda day: day.hours))
    spans = [{"from": day.start * 3600, "hours": day.hours} for day in firsts]
    return {"format_version": FORMAT_VERSION, "spans": spans}


def _write(path: Path, document: Document) -> None:
    contents = json_bytes(document)
    if not (path.is_file() and path.read_bytes() == contents):
        with replacing(path) as draft:
            draft.write_bytes(contents)
