"""Finding the right ledger, and a day in it."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from wordkiln._base.errors import BuildError, InputError
from wordkiln._base.files import checksum
from wordkiln._base.registry import GAMES
from wordkiln._base.settings import Settings
from wordkiln._games.contract import Puzzle
from wordkiln._runner.config import Resolved, project_settings
from wordkiln._runner.manifest import Manifest
from wordkiln._schedule import periods
from wordkiln._schedule.day import FIRST_GAMES, Day
from wordkiln._schedule.hashes import UNIVERSAL_HASH
from wordkiln._schedule.ledger import Ledger, ledger_bytes, read_ledger


def ledger_path(settings: Settings) -> Path:
    return settings.ledger or settings.out / "schedule" / "ledger.jsonl"


def games_scheduled(settings: Settings) -> tuple[str, ...]:
    """The games whose pools a run needs: those that it may draw, and those that the ledger has.

    This only glances at the ledger's text. The stage reads it properly, and refuses a damaged one.
    """
    text = ledger_bytes(ledger_path(settings)) or b""
    if settings.pins or settings.method == UNIVERSAL_HASH or not (settings.daily or text):
        return GAMES
    # A ledger's line names its games, unless they are the first release's.
    has_first_games = re.search(rb'"method":"[^"]*","check"', text)
    unnamed = GAMES if settings.upgrade and not settings.daily else FIRST_GAMES
    named = {*settings.daily, *(unnamed if has_first_games else ())}
    return tuple(game for game in GAMES if game in named or f'"{game}"'.encode() in text)


def universal_hash_in_use(settings: Settings) -> dict[str, str]:
    """An input for the stage that lists the hash's words. It is empty for any other method.

    `--method` is not remembered, so the ledger's last day speaks for a run such as `packs`.
    """
    text = (settings.redo_from is None and ledger_bytes(ledger_path(settings))) or b""
    in_ledger = f'"{UNIVERSAL_HASH}"'.encode() in text.rstrip().rpartition(b"\n")[2]
    return {"universal_hash": "yes"} if in_ledger or settings.method == UNIVERSAL_HASH else {}


def open_ledger(flags: Mapping[str, Any]) -> Ledger:
    """The ledger of the build that these flags name, wherever that build keeps it."""
    return ledger_of(project_settings(flags))


def ledger_of(settings: Settings) -> Ledger:
    path = ledger_path(settings)
    ledger = read_ledger(path)
    if ledger is None:
        raise BuildError(
            f"There is no schedule at {path}. Run `wordkiln schedule`, or name a build with --out."
        )
    return ledger


def puzzles_on_days(settings: Settings) -> list[tuple[str, Puzzle]]:
    """Each puzzle of the ledger, if there is one, with its game."""
    ledger = read_ledger(ledger_path(settings))
    return [each for day in (ledger.days if ledger else ()) for each in day.puzzles.items()]


def moment_for(date: str | None) -> int:
    """The moment that a typed date or period name stands for; with none, the present one."""
    try:
        return periods.now() if date is None else periods.moment_of(date)
    except ValueError as error:
        raise InputError(
            f"{date!r} is not a real date in the form 2027-01-31, or 2027-01-31T06 with the hour."
        ) from error


def day_for(ledger: Ledger, moment: int) -> Day:
    """The day that holds a moment. Raises InputError, with the remedy, if there is none."""
    if day := ledger.day_at(moment):
        return day
    first, last = ledger.days[0], ledger.days[-1]
    remedy = (
        f"Ask for a later date, such as {first.date}."
        if moment < first.start
        else "Run `wordkiln schedule` to top it up, with more --days to reach further."
    )
    raise InputError(
        f"The schedule runs from {first.date} to {last.date}, so it has no puzzles for "
        f"{periods.name_of(moment, 1) if last.hours != periods.DAY else periods.date_of(moment)}. "
        f"{remedy}"
    )


def check_remembered_ledger(resolved: Resolved, last: Manifest) -> None:
    """Stop a run that would use the wrong ledger, or a new one, because the project has moved.

    A ledger that this run names itself needs no check.
    """
    path, record = resolved.settings.ledger, last.stages.get("schedule")
    if path is None or "ledger" not in resolved.inherited:
        return
    used = record and record.made_from["settings"].get("ledger")
    if not path.exists() and (not path.parent.is_dir() or (used and Path(used) != path)):
        cause = f"it is not there; it was {used}" if path.parent.is_dir() else "its folder has gone"
        raise BuildError(
            f"This build remembers the ledger {path}, but {cause}. Nothing was changed. Say with "
            "--ledger where it is now, or where a new schedule shall begin."
        )
    # A manifest that does not say where its project was cannot tell a copy from the original.
    twin = resolved.settings.out.absolute().parent / path.name
    is_twin = record and twin.resolve() != path.resolve() and checksum(twin) == record.user_file
    if last.project is None and is_twin:
        raise BuildError(
            f"This build remembers the ledger {path}, but has a copy of it in {twin}. Nothing was "
            "changed. Say once, with --ledger, which of them to go on with."
        )
