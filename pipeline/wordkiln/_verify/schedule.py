"""The schedule: its files say what the ledger says, and its future days are still right."""

import csv
import hashlib
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from wordkiln._base.errors import BuildError
from wordkiln._base.messages import counted, log
from wordkiln._games.contract import game_named
from wordkiln._schedule.day import Day
from wordkiln._schedule.ledger import read_ledger
from wordkiln._schedule.periods import EARLIEST_ZONE
from wordkiln._verify import puzzles
from wordkiln._verify.published import BuildFiles, Fault, faults_at

_COLUMNS = ("date", "game", "puzzle_id", "start", "end")


def check_schedule(build: BuildFiles, path: Path, moment: int) -> Iterator[Fault]:
    """A day that has begun anywhere by `moment` may not change, so it cannot be at fault."""
    try:
        ledger = read_ledger(path)
    except BuildError as error:
        yield Fault(str(path), str(error))
        return
    if ledger is None:
        yield Fault(str(path), "the ledger is missing")
        return
    if hashlib.sha256(path.read_bytes()).hexdigest() != build.manifest.stages["schedule"].user_file:
        log.warning(f"{path} has changed since the schedule's files were written from it.")
    outdated = []
    for day in ledger.days:
        faults = list(_check_day(build, day))
        if day.number > ledger.begun and day.start > moment + EARLIEST_ZONE:
            yield from faults
        elif faults:
            outdated.append(day.date)
    if outdated:
        log.info(
            f"The list has changed under {counted(len(outdated), 'day')} already begun, the last "
            f"{outdated[-1]}. Such days are kept as they were, and are no fault."
        )
    yield from _check_files(build, ledger.days)


def _check_day(build: BuildFiles, day: Day) -> Iterator[Fault]:
    for game, puzzle in day.puzzles.items():
        advisory = {name for name, field in game_named(game).fields.items() if field.advisory}
        claims = {name: value for name, value in puzzle.items() if name not in advisory}
        where = f"schedule, {day.date}, {game} ({game_named(game).label(puzzle)})"
        yield from faults_at(where, puzzles.puzzle_flaws(build, game, claims))


def _check_files(build: BuildFiles, days: list[Day]) -> Iterator[Fault]:
    documents = {f"schedule/days/{day.date}.json": day.public() for day in days}
    documents |= {f"schedule/solutions/{day.date}.json": day.solutions() for day in days}
    listed = {name for name in build.files("schedule") if name.count("/") == 2}
    for name in sorted(listed | documents.keys()):
        if name not in documents or name not in listed:
            yield Fault(name, "only one of the ledger and manifest.json has this day")
        elif (build.out / name).is_file() and build.json(name) != documents[name]:
            yield Fault(name, "it differs from the ledger")

    rows = [
        (day.date, game, puzzle["id"], puzzle["start"], puzzle.get("end"))
        for day in days
        for game, puzzle in sorted(day.puzzles.items())
    ]
    tables = {
        "schedule/schedule.parquet": build.rows("schedule/schedule.parquet"),
        "schedule/schedule.csv": list(csv.DictReader(build.lines("schedule/schedule.csv"))),
    }
    for name, table in tables.items():
        found = (tuple(row[column] or None for column in _COLUMNS) for row in table)
        for number, (row, right) in enumerate(zip_longest(found, rows), 1):
            if row != right:
                shown = ", ".join(filter(None, row or ["no row"]))
                yield Fault(f"{name}, row {number}", f"it differs from the ledger: {shown}")
                break
