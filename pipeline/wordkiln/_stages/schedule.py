"""Each day's puzzles: the ledger, a table of it, and the files that a game's client fetches."""

import csv
from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa

from wordkiln._analysis.analysis import Job
from wordkiln._games.contract import game_named
from wordkiln._games.pool import open_pool
from wordkiln._puzzles.naming import Known
from wordkiln._puzzles.vetoes import Vetoes
from wordkiln._runner.output import Output
from wordkiln._schedule.day import COLUMNS, Day
from wordkiln._schedule.pins import read_pins
from wordkiln._schedule.reading import games_scheduled, puzzles_on_days
from wordkiln._schedule.report import CHANGES_FILE, CHANGES_SHOWN, Change
from wordkiln._schedule.updating import update


def run(job: Job) -> None:
    settings, build, output = job.settings, job.build, job.output
    pools = {game: open_pool(game_named(game), build) for game in games_scheduled(settings)}
    known = Known(pools, lambda: puzzles_on_days(settings))
    pins = read_pins(settings.pins, build, settings.daily, known) if settings.pins else []
    done = update(settings, job.inputs, pools, pins, Vetoes(settings.veto, build))

    output.user_file = done.ledger.to_bytes()
    output.needs_backup = any(change.was for change in done.changes)
    output.earlier_files = _earlier_files(build.folder.out / "schedule", done.old_days)
    output.notes.extend(done.summary)
    for day in done.ledger.days:
        output.json(f"days/{day.date}.json", day.public())
        output.json(f"solutions/{day.date}.json", day.solutions())
    _write_tables(output, done.ledger.days)
    if len(done.changes) > CHANGES_SHOWN:
        _write_csv(output, CHANGES_FILE, Change._fields, done.changes)


def _earlier_files(folder: Path, days: list[Day]) -> list[str]:
    """What was written from the old ledger, if the folder's table shows that it is a schedule's."""
    table = folder / "schedule.csv"
    if not (days and table.is_file() and table.read_bytes().startswith(",".join(COLUMNS).encode())):
        return []
    documents = (f"{kind}/{day.date}.json" for kind in ("days", "solutions") for day in days)
    return [table.name, "schedule.parquet", CHANGES_FILE, *documents]


def _write_tables(output: Output, days: list[Day]) -> None:
    rows = [row for day in days for row in day.rows()]
    columns = [pa.array([row[place] for row in rows], pa.string()) for place in range(len(COLUMNS))]
    output.table("schedule.parquet", pa.table(columns, names=COLUMNS))
    _write_csv(output, "schedule.csv", COLUMNS, rows)


def _write_csv(
    output: Output, name: str, heading: Sequence[str], rows: Sequence[Sequence[str | None]]
) -> None:
    """No cell can read as a formula: each begins with a letter, a digit or a quotation mark."""
    with output.path(name, len(rows)).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([heading, *rows])
