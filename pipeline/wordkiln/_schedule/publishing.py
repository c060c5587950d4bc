"""Copies to a web folder only what players may see by now, so that it gives nothing away."""

import json
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import Any

from wordkiln._base.errors import InputError
from wordkiln._base.files import json_bytes, replacing, write_failure
from wordkiln._base.messages import counted, log
from wordkiln._schedule import periods
from wordkiln._schedule.day import FORMAT_VERSION, Day
from wordkiln._schedule.ledger import Ledger, count_started
from wordkiln._schedule.periods import EARLIEST_ZONE, LATEST_ZONE

Documents = dict[Path, dict[str, Any]]


def publish(
    ledger: Ledger, wanted: int, folder: Path, afresh: bool = False
) -> tuple[list[Day], list[Day]]:
    """Write and return the days that have begun anywhere, and those that are over everywhere.

    Only the second kind has its solutions written. `index.json` comes last.
    """
    moment = vouched_moment(ledger, wanted)
    begun, over = _due(ledger, moment)
    strangers = _strangers(folder, _documents(folder, ledger.days, ledger.days))
    if afresh:
        _remove(list(strangers))
    elif dates := {path.stem for path, at in strangers.items() if at <= moment + EARLIEST_ZONE}:
        raise other_schedule(folder, sorted(dates))
    for path, document in _documents(folder, begun, over).items():
        _write(path, document)
    _write(folder / "index.json", _index(begun))
    _warn_of_held_back(ledger, wanted, len(begun), len(over))
    return begun, over


def vouched_moment(ledger: Ledger, wanted: int) -> int:
    """`wanted`, but no later than the clock allows, or the ledger if it has frozen more days."""
    now = periods.now()
    if ledger.begun <= len(_due(ledger, now)[0]):
        return min(wanted, now)
    if ledger.begun == len(ledger.days):
        return wanted
    return min(wanted, ledger.days[ledger.begun].start - EARLIEST_ZONE - 1)


def other_schedule(folder: Path, dates: list[str]) -> InputError:
    """The refusal to change days that players have seen."""
    return InputError(
        f"{folder} has shown {counted(len(dates), 'day')} that this ledger lacks or has otherwise, "
        f"the first {dates[0]}. Nothing was written. Restore the ledger that they came from, out "
        "of a backup or version control, or name it with --ledger. To start afresh, and change "
        "what players have seen, add --afresh."
    )


def _due(ledger: Ledger, moment: int) -> tuple[list[Day], list[Day]]:
    begun = ledger.days[: count_started(ledger.days, moment + EARLIEST_ZONE)]
    return begun, [day for day in begun if day.end + LATEST_ZONE <= moment]


def _documents(folder: Path, days: list[Day], solved: list[Day]) -> Documents:
    return {
        **{folder / "days" / f"{day.date}.json": day.public() for day in days},
        **{folder / "solutions" / f"{day.date}.json": day.solutions() for day in solved},
    }


def _strangers(folder: Path, documents: Documents) -> dict[Path, int]:
    """The folder's day files that are none of these documents, each with its day's start."""
    starts = {}
    for path in (*folder.glob("days/*.json"), *folder.glob("solutions/*.json")):
        with suppress(ValueError):  # A file that is not named after a day is the user's.
            starts[path] = periods.moment_of(path.stem)
    return {path: at for path, at in starts.items() if not _agrees(path, documents.get(path))}


def _agrees(path: Path, document: dict[str, Any] | None) -> bool:
    try:
        return document is not None and _is_part(json.loads(path.read_bytes()), document)
    except (OSError, ValueError):
        return False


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


def _warn_of_held_back(ledger: Ledger, wanted: int, begun: int, over: int) -> None:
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
