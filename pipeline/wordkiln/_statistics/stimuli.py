"""The texts to measure, from a file, and the other columns that go with them."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._base.arrays import Ints
from wordkiln._base.errors import InputError
from wordkiln._base.messages import counted, log
from wordkiln._dictionary.readers import headings
from wordkiln._dictionary.readers.entries import BREAK_IN_A_CELL, Entries, flags
from wordkiln._dictionary.readers.formats import Hints, read_entries
from wordkiln._dictionary.readers.pronunciations import read_sheet, read_stimulus_column
from wordkiln._languages.language import Language
from wordkiln._languages.symbols import Notation

_TABLES = (".csv", ".tsv", ".txt", ".xlsx")
_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]+)?")


class Stimuli(NamedTuple):
    """The texts of a file, in order, with the line of each. `first_line` may have had no text."""

    texts: list[str]
    lines: Ints
    first_line: int


def read_stimuli(path: Path, column: str | None, language: Language) -> Stimuli:
    """No entry is cleaned away, as non-words are wanted too."""
    try:
        entries = _entries(path, column, language)
    except InputError as error:
        message = str(error).replace("--column", "--from-column")
        if "--format" in message or "--encoding" in message:
            message += " --from takes no format or encoding, so save it as UTF-8, a word a line."
        raise InputError(message) from error
    rows = np.flatnonzero(flags(pc.not_equal(entries.texts, "")))
    if not len(rows):
        raise InputError(f"{path} holds nothing to measure. Put one word on each line.")
    first_line = int(entries.lines_of(np.zeros(1, np.int64))[0])
    stimuli = Stimuli(entries.texts.take(rows).to_pylist(), entries.lines_of(rows), first_line)
    if path.suffix.lower() in _TABLES:
        _warn_of_skipped_rows(path, stimuli, language)
    return stimuli


def _warn_of_skipped_rows(path: Path, stimuli: Stimuli, language: Language) -> None:
    cells = _cells_by_line(path, language)
    top, measured = _heading_line(cells, stimuli), set(stimuli.lines.tolist())
    if skipped := [line for line in cells if line > top and line not in measured and cells[line]]:
        log.warning(
            f"{path}: {counted(len(skipped), 'row')} left out as blank or as a comment, the first "
            f"on line {skipped[0]}."
        )


def _cells_by_line(path: Path, language: Language) -> dict[int, list[str]]:
    table = read_sheet(path, str(path), language)
    return dict(zip(table.lines.tolist(), table.head(len(table)), strict=True))


def _heading_line(cells: dict[int, list[str]], stimuli: Stimuli) -> int:
    above = [line for line in cells if line < stimuli.first_line and any(cells[line])]
    return max((line for line in above if not re.match("#.", cells[line][0])), default=-1)


def _entries(path: Path, column: str | None, language: Language) -> Entries:
    if isinstance(language, Notation):
        return read_stimulus_column(path, column, language)
    return read_entries(
        path, str(path), language.alphabet, Hints(column=column, wants_counts=False)
    )


def own_columns(path: Path, stimuli: Stimuli, language: Language) -> list[tuple[str, pa.Array]]:
    """Each column of the file, with a cell for each stimulus. The row above them names it."""
    if path.is_dir() or path.suffix.lower() in (".json", ".jsonl"):
        raise InputError(f"--keep-columns needs a table. Save {path} as CSV, xlsx or Parquet.")
    cells = _cells_by_line(path, language)
    if not cells.keys() >= {*stimuli.lines.tolist()}:
        raise InputError(f"--keep-columns found no rows in {path}. Save it as CSV or xlsx.")
    header = cells.get(_heading_line(cells, stimuli), [])
    columns = headings.columns_of([header, *(cells[line] for line in stimuli.lines.tolist())])
    return [
        (heading or f"column_{number}", _typed(values))
        for number, (heading, *values) in enumerate(columns, 1)
    ]


def with_columns(columns: list[tuple[str, pa.Array]], measured: pa.Table) -> pa.Table:
    """Put a file's columns in front of the figures. One whose name is taken gets `_input`."""
    table = {}
    for heading, values in columns:
        name = heading
        while name in table or name in measured.column_names:
            name += "_input"
        if name != heading:
            log.info(f"The column {heading} is kept as {name}, since that name is taken.")
        table[name] = values
    return pa.table(table | dict(zip(measured.column_names, measured.columns, strict=True)))


def _typed(cells: list[str]) -> pa.Array:
    """Numbers if all cells are, so that a CSV need not guard -0.5 as a formula. 007 stays text."""
    texts = pa.array([cell.replace(BREAK_IN_A_CELL, "\n") or None for cell in cells], pa.string())
    if not any(cells) or not all(_NUMBER.fullmatch(cell) for cell in cells if cell):
        return texts
    return texts.cast(pa.float64() if any("." in cell for cell in cells) else pa.int64())
