"""Rows and cells, from delimited text, a workbook or a Parquet file."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._base.arrays import Ints
from wordkiln._base.errors import InputError
from wordkiln._base.messages import log
from wordkiln._dictionary import limits
from wordkiln._dictionary.readers.entries import BREAK_IN_A_CELL, Lines, sample_of, trimmed
from wordkiln._dictionary.readers.workbooks import read_workbook
from wordkiln._languages.language import BLANKS

SEPARATORS = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar"}
_WIDEST = 256
_USUAL_LINES_IN_A_CELL = 20
_ODD_QUOTES = re.compile(r'^[^"\n]*+(?:"[^"\n]*+"[^"\n]*+)*+"', re.MULTILINE)
# A quotation mark that is a cell by itself, as in a corpus's counts, opens nothing.
_QUOTED_CELL = re.compile(
    r'(?:^"(?![\s,;|])|(?<=[\t,;|]) *"(?!\t))(?:[^"]++|"")*+"(?=[\t,;|\n])', re.MULTILINE
)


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


def workbook_table(data: bytes, name: str) -> Table:
    rows = read_workbook(data, name)
    return Table.of(list(rows.values()), "xlsx workbook", list(rows))


def parquet_table(data: bytes, name: str) -> tuple[Table, list[str]]:
    """The cells as text, and the header. Columns of lists or records are left blank."""
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(pa.BufferReader(data))
        about = file.metadata
        limits.check_words(about.num_rows, name)
        limits.check_pieces(about.num_rows * about.num_columns, name)
        groups = map(about.row_group, range(about.num_row_groups))
        limits.check_bytes(sum(group.total_byte_size for group in groups), name)
        stored = file.read()
        cells = pa.concat_arrays([_as_text(column) for column in stored.columns])
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError, OSError, UnicodeError) as error:
        raise InputError(
            f"{name}: the Parquet file is damaged or ends early ({error}). Write or copy it again."
        ) from error
    height, width = stored.shape
    by_row = cells.take(np.arange(len(cells)).reshape(width, height).T.ravel())
    rows = pa.ListArray.from_arrays(np.arange(height + 1) * width, by_row)
    return Table(rows, np.arange(1, height + 1), "Parquet table"), stored.column_names


def _as_text(column: pa.ChunkedArray) -> pa.Array:
    if pa.types.is_nested(column.type):
        return pa.repeat("", len(column))
    texts = column.cast(pa.string()).combine_chunks().fill_null("")
    if pa.types.is_floating(column.type):  # Else 1.125 could pass for a thousand and more.
        return pc.replace_substring_regex(texts, r"(\.[0-9]{3})$", r"\10")
    return texts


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
    rows = [_quoted_row(text, separator) for text in lines.texts.to_pylist()]
    return Table.of(rows, kind, lines.numbers.tolist())


def split_at_spaces(lines: Lines, name: str) -> Table:
    texts = trimmed(lines.texts)
    limits.check_pieces(pc.sum(pc.count_substring(texts, " ")).as_py() or 0, name)
    return Table(pc.ascii_split_whitespace(texts), lines.numbers, "space-separated table")


def lines_of_rows(text: str, name: str, keep_comments: bool = False) -> Lines:
    """Lines, with those of a quoted cell kept as one, so that no reader looks inside the cell."""

    def join(cell: re.Match[str]) -> str:
        if "\n" not in cell[0]:
            return cell[0]
        start = text.rfind("\n", 0, cell.start()) + 1
        rows = text[start : text.index("\n", cell.end())].split("\n")
        marks = {text[cell.start() - 1], text[cell.end()]} & SEPARATORS.keys()
        # A stray quotation mark takes in whole rows, each with as many separators as the first.
        alike = {mark for mark in marks if len({row.count(mark) for row in rows}) == 1}
        if not marks or ("\t" in alike and len(rows) > 2):
            return cell[0]
        if (alike and len(rows) > 2) or len(rows) > _USUAL_LINES_IN_A_CELL:
            doubtful.append((start, len(rows)))
        return cell[0].replace("\n", BREAK_IN_A_CELL)

    doubtful: list[tuple[int, int]] = []
    if '"' in text and _ODD_QUOTES.search(text):
        text += "\n"
        text = _QUOTED_CELL.sub(join, text)
    for start, size in doubtful[:1]:
        line = text.count("\n", 0, start) + text.count(BREAK_IN_A_CELL, 0, start) + 1
        log.warning(
            f"{name}, line {line}: a quoted cell of {size:,} lines starts here, and was read as "
            "one cell. If those lines are rows, remove the quotation mark."
        )
    return Lines.of(text, name, keep_comments)


def _quoted_row(text: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return text.split(separator)


def _as_lists(rows: pa.Array) -> list[list[str]]:
    lists = [[cell.strip(BLANKS) for cell in row.values[:_WIDEST].to_pylist()] for row in rows]
    for cells in lists:
        while cells and not cells[-1]:
            cells.pop()
    return lists
