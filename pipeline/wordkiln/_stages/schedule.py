"""Each day's puzzles: the ledger, a table of it, and the files that a game's client fetches."""

import csv
from collections.abc import Sequence
from functools import partial

import pyarrow as pa

from wordkiln._base.settings import GAMES
from wordkiln._games.survival import starting_words
from wordkiln._puzzles.pools import open_pool
from wordkiln._runner.output import Output
from wordkiln._schedule.day import Day
from wordkiln._schedule.pins import read_pins
from wordkiln._schedule.report import CHANGES_FILE, CHANGES_SHOWN, Change
from wordkiln._schedule.updating import update
from wordkiln._stages.job import Job

_COLUMNS = ("date", "game", "puzzle_id", "start", "end")


def run(job: Job) -> None:
    settings, build, output = job.settings, job.build, job.output
    pools = {game: open_pool(build, game) for game in GAMES}
    pins = read_pins(settings.pins, build.lexicon.language) if settings.pins else []
    done = update(settings, job.inputs, pools, pins, partial(_alphabetical_starts, job))

    output.user_file = done.ledger.to_bytes()
    output.notes.extend(done.summary)
    for day in done.ledger.days:
        output.json(f"days/{day.date}.json", day.public())
        output.json(f"solutions/{day.date}.json", day.solutions())
    _write_tables(output, done.ledger.days)
    if len(done.changes) > CHANGES_SHOWN:
        _write_csv(output, CHANGES_FILE, Change._fields, done.changes)


def _alphabetical_starts(job: Job) -> list[str]:
    """The words of `survival/starting_words.txt`, as the dictionary spells them."""
    lexicon = job.build.lexicon
    numbers = starting_words(lexicon, job.build.survival.scores, job.settings.top)
    return [lexicon.word(number) for number in sorted(numbers)]


def _write_tables(output: Output, days: list[Day]) -> None:
    rows = [
        (day.date, game, puzzle["id"], puzzle["start"], puzzle.get("end"))
        for day in days
        for game, puzzle in sorted(day.puzzles.items())
    ]
    columns = [
        pa.array([row[place] for row in rows], pa.string()) for place in range(len(_COLUMNS))
    ]
    output.table("schedule.parquet", pa.table(columns, names=_COLUMNS))
    _write_csv(output, "schedule.csv", _COLUMNS, rows)


def _write_csv(
    output: Output, name: str, heading: Sequence[str], rows: Sequence[Sequence[str | None]]
) -> None:
    """No cell can read as a formula: each begins with a letter, a digit or a quotation mark."""
    with output.path(name, len(rows)).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([heading, *rows])
