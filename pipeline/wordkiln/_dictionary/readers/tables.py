"""Rows and cells, from delimited text or a workbook, as spreadsheets save them."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._base.arrays import Ints
from wordkiln._base.errors import InputError
from wordkiln._base.messages import log
from wordkiln._dictionary import limits
from wordkiln._dictionary.readers.decoding import decode
from wordkiln._dictionary.readers.entries import Lines, is_wordlike, sample_of, trimmed
from wordkiln._dictionary.readers.unpacking import unpack
from wordkiln._languages.alphabets import Alphabet
from wordkiln._languages.language import BLANKS

SEPARATORS = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar"}
_MOST_SHEET_ROWS = 1 << 20
_MOST_LINES_IN_A_CELL = 20
_WIDEST = 256
PAIR_HEADINGS = {"start": ("start", "from", "source"), "end": ("end", "to", "target")}
_AROUND_A_HEADING = re.compile(r"[\W_]+|(?<![^\W_])(?:word|ladder)(?![^\W_])")


@dataclass(frozen=True)
class Table:
    """Rows of text cells, which may differ in width, and the line on which each starts."""

    rows: pa.Array
    lines: Ints
    kind: str

    @classmethod
    def of(cls, rows: Sequence[Sequence[str]], kind: str, lines: Sequence[int] = ()) -> Self:
        numbers = np.array(lines or range(1, len(rows) + 1), np.int64)
        return cls(pa.array(rows, pa.list_(pa.string())), numbers, kind)

    def __len__(self) -> int:
        return len(self.rows)

    def after(self, count: int) -> "Table":
        return Table(self.rows[count:], self.lines[count:], self.kind)

    def column(self, index: int) -> pa.Array:
        """Trimmed cells; empty for a row that is too short."""
        offsets = self.rows.offsets.to_numpy()
        places = offsets[:-1] + index
        cells = self.rows.values.take(pa.array(places, mask=places >= offsets[1:]))
        return trimmed(cells.fill_null(""))

    def head(self, count: int) -> list[list[str]]:
        return _as_lists(self.rows[:count])

    def sample(self) -> list[list[str]]:
        return _as_lists(sample_of(self.rows))


def read_rows(path: Path) -> list[tuple[int, list[str]]]:
    """The line number and trimmed cells of each row of a small table that is not empty.

    Empty cells at the end of a row are left off. Dates in a workbook come as ISO text.
    """
    name = str(path)
    content = unpack(path, name)
    if content.is_workbook:
        table = read_workbook(content.data, name)
    else:
        text, _ = decode(content.data, name, Alphabet().encodings)
        lines, separator = find_separator(Lines.of(text, name))
        table = split_cells(lines, separator, name) if separator else split_at_spaces(lines, name)
    rows = zip(table.lines.tolist(), table.head(len(table)), strict=True)
    return [(line, cells) for line, cells in rows if cells]


class Columns(NamedTuple):
    """The place of each column that was found, the heading row, and the rows below it."""

    places: dict[str, int]
    headings: list[str]
    rows: list[tuple[int, list[str]]]

    def cell(self, cells: list[str], name: str) -> str:
        """Empty if the table lacks the column, or the row ends before it."""
        place = self.places.get(name, len(cells))
        return cells[place] if place < len(cells) else ""


def find_columns(
    rows: list[tuple[int, list[str]]],
    wanted: Mapping[str, Sequence[str]],
    needed: Sequence[str],
    path: Path,
) -> Columns | None:
    """Find columns in what `read_rows` gave, or None if no heading row has all that are `needed`.

    `wanted` gives each column's headings, the best first. `start` also finds `Start word:`.
    Rows of one cell above the headings are titles.
    """
    for index, (line, cells) in enumerate(rows):
        bare = [_AROUND_A_HEADING.sub("", cell.lower()) or cell.lower() for cell in cells]
        best = {name: next((h for h in wanted[name] if h in bare), None) for name in wanted}
        places = {name: bare.index(heading) for name, heading in best.items() if heading}
        if places.keys() >= set(needed):
            if twice := [bare[place] for place in places.values() if bare.count(bare[place]) > 1]:
                raise InputError(
                    f"{path}, line {line}: two columns are headed {twice[0]!r}. Rename one."
                )
            if index:
                log.info(f"Taking what is above line {line} of {path} as a title.")
            return Columns(places, cells, rows[index + 1 :])
        if sum(map(bool, cells)) > 1:
            break
    return None


def find_separator(lines: Lines) -> tuple[Lines, str | None]:
    """The separator that Excel's `sep=` line names, else the one that most lines hold alike."""
    if len(lines) and (named := re.fullmatch(r'"?sep=([^"])"?', lines.texts[0].as_py())):
        return lines.after(1), named[1]
    sample = [re.sub('"[^"]*"', "", line) for line in lines.sample()]
    agreeing = {}
    for separator in SEPARATORS:
        counts = Counter(line.count(separator) for line in sample if separator in line)
        if counts and 2 * counts.total() >= len(sample):
            # Tabs are never punctuation, so they need not come in equal numbers.
            agreeing[separator] = counts.total() if separator == "\t" else max(counts.values())
    return lines, max(agreeing, key=agreeing.__getitem__, default=None)


def split_cells(lines: Lines, separator: str, name: str) -> Table:
    kind = f"{SEPARATORS.get(separator, repr(separator))}-separated table"
    limits.check_pieces(pc.sum(pc.count_substring(lines.texts, separator)).as_py() or 0, name)
    if not pc.any(pc.match_substring(lines.texts, '"')).as_py():
        return Table(pc.split_pattern(lines.texts, separator), lines.numbers, kind)
    texts = lines.texts.to_pylist()
    try:
        rows = dict(_quoted_rows(texts, separator))
    except csv.Error:
        # A stray quotation mark must not swallow the rows below it, so each line stands alone.
        rows = {start: _row_alone(text, separator) for start, text in enumerate(texts)}
    return Table.of(list(rows.values()), kind, lines.numbers[list(rows)].tolist())


def split_at_spaces(lines: Lines, name: str) -> Table:
    texts = trimmed(lines.texts)
    limits.check_pieces(pc.sum(pc.count_substring(texts, " ")).as_py() or 0, name)
    return Table(pc.ascii_split_whitespace(texts), lines.numbers, "space-separated table")


def _quoted_rows(texts: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    ended = (text + "\n" for text in texts)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    start = 0
    for row in reader:
        spanned = reader.line_num - start
        if spanned > 1 and (spanned > _MOST_LINES_IN_A_CELL or "\t" in "".join(row)):
            raise csv.Error
        yield start, row
        start = reader.line_num


def _row_alone(text: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return text.split(separator)


def read_workbook(data: bytes, name: str) -> Table:
    """The visible sheet with the most words, as the others tend to be covers and notes."""
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            sheets = {sheet.title: dict(_sheet_rows(sheet)) for sheet in visible}
    except MemoryError:
        raise
    except Exception as error:  # openpyxl lets the errors of its zip and XML readers through.
        raise InputError(f"{name}: the workbook is damaged ({error}). Save it again.") from error
    title = max(sheets, key=lambda each: _size_of(sheets[each]), default="")
    rows = sheets.pop(title, {})
    if others := [repr(each) for each in sheets if sheets[each]]:
        log.warning(
            f"{name}: only the sheet {title!r} was read. To use {', '.join(others)}, save each as "
            "its own file."
        )
    return Table.of(list(rows.values()), "xlsx workbook", list(rows))


def _size_of(rows: dict[int, list[str]]) -> int:
    return sum(is_wordlike(cell) for cells in rows.values() for cell in cells)


def _sheet_rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # Some programs write wrong ones.
    for line, row in enumerate(islice(sheet.iter_rows(values_only=True), _MOST_SHEET_ROWS), 1):
        if any(cells := [_cell_text(value) for value in row[:_WIDEST]]):
            yield line, cells


def _cell_text(value: object) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat()
    if isinstance(value, bool):  # A spreadsheet turns the typed words true and false into these.
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def _as_lists(rows: pa.Array) -> list[list[str]]:
    lists = [[cell.strip(BLANKS) for cell in row.values[:_WIDEST].to_pylist()] for row in rows]
    for cells in lists:
        while cells and not cells[-1]:
            cells.pop()
    return lists
