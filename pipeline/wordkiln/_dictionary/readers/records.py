"""The one reader of the small tables that people write: pins, vetoes, pairs, topics and clues.

It finds the heading row, if there is one, and names each cell by its column. Each row is then
either used, or named with the reason why it is not.
"""

import json
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from wordkiln._base.errors import InputError, WordkilnError
from wordkiln._base.messages import counted, log
from wordkiln._base.table_files import as_typed
from wordkiln._dictionary.readers import tables
from wordkiln._dictionary.readers.decoding import decode
from wordkiln._dictionary.readers.unpacking import unpack
from wordkiln._languages.alphabets import Alphabet

T = TypeVar("T")

_AROUND_A_HEADING = re.compile(r"[\W_]+|(?<![^\W_])(?:word|ladder)(?![^\W_])")
_CONTROL_CODES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|[\0-\x08\x0e-\x1b\x7f-\x9f]")
_NO_ROW = re.compile(r'\s*(//|```|"?sep=.("|$))')
_NOTE = re.compile("#+( |$)")
_MOST_TITLE_ROWS = 5


@dataclass(frozen=True)
class Record:
    """One row. `place` is such as `line 3`. `cells` has no empty cell at its end."""

    number: int
    place: str
    cells: list[str]
    columns: Sequence[str] = ()
    """The name of each column; none if the table has no heading row."""
    separator: str = ", "
    text: str = ""

    @property
    def is_note(self) -> bool:
        """Whether it begins with # and a space, which makes a comment in any table."""
        return bool(_NOTE.match(self.rest(0)))

    @property
    def named(self) -> dict[str, str]:
        """A cell for each column. Cells beyond the last heading belong to the last column."""
        last = len(self.columns) - 1
        cells = [*(self.cells + [""] * last)[:last], self.rest(last)]
        return dict(zip(self.columns, cells, strict=False))

    def rest(self, first: int) -> str:
        """The cells from this one on, joined again as they were typed."""
        gaps = (" " * (f"{self.separator} {cell}" in self.text) for cell in self.cells[first + 1 :])
        later = zip(gaps, self.cells[first + 1 :], strict=True)
        return "".join(self.cells[first : first + 1] + [self.separator + a + b for a, b in later])


@dataclass(frozen=True)
class Sheet:
    path: Path
    records: list[Record]

    def each(self, use: Callable[[Record], T]) -> list[T]:
        """What `use` makes of each row. Raises InputError, naming all the rows that it refuses.

        A refused row that begins with # only gets a warning, since it may be meant as a comment.
        """
        made, faults = [], []
        for record in self.records:
            try:
                made.append(use(record))
            except WordkilnError as error:
                if record.cells[0].startswith("#"):
                    self.warn(record, f"left out, as a comment. {error}")
                else:
                    faults.append(f"{record.place}: {error}")
        if len(faults) == 1:
            raise InputError(f"{self.path}, {faults[0]}")
        if faults:
            summary = f"{self.path} has {counted(len(faults), 'bad row')}, so it was not used:"
            raise InputError("\n  ".join([summary, *faults]))
        return made

    def warn(self, record: Record, text: str) -> None:
        log.warning(f"{self.path}, {record.place}: {text}")


def read_sheet(
    path: Path,
    headings: Mapping[str, Sequence[str]],
    is_heading_row: Callable[[Collection[str]], bool],
) -> Sheet:
    """`headings` has the headings of each column, the best first; `start` also finds `Start word:`.

    `is_heading_row` judges a row by the names that its cells would give to the columns.
    """
    rows = read_rows(path)
    titles: list[Record] = []
    for at, row in enumerate(rows):
        names = _column_names(row, headings)
        # A word in the middle of a list is no heading, unless a blank line sets a title off.
        is_apart = not titles or len(row.cells) > 1 or row.number > titles[-1].number + 1
        if is_apart and not row.is_note and is_heading_row(names):
            if twice := [name for name in headings if names.count(name) > 1]:
                raise InputError(
                    f"{path}, {row.place}: two columns are headed {twice[0]!r}. Rename one."
                )
            if titles or len(headings.keys() & names) < 2:
                above = ", and what is above it as a title" * bool(titles)
                log.info(f"Taking {row.place} of {path} as its headings{above}.")
            return _under_headings(path, rows[at + 1 :], names, names[-1] in headings)
        if not row.cells[0].startswith("#"):
            titles.append(row)
            if sum(map(bool, row.cells)) > 1 or len(titles) > _MOST_TITLE_ROWS:
                break
    return Sheet(path, _without(path, rows, lambda row: row.cells[0].startswith("#")))


def _under_headings(path: Path, rows: list[Record], names: list[str], knows_last: bool) -> Sheet:
    rows = _without(path, rows, lambda row: row.is_note)
    sheet = Sheet(path, [replace(row, columns=names) for row in rows])
    for row in rows:
        if len(row.cells) > len(names) > 1 and not knows_last and "word" not in names[-1]:
            sheet.warn(row, "more cells than headings. Put quotation marks round any with a comma.")
    return sheet


def _without(path: Path, rows: list[Record], is_comment: Callable[[Record], bool]) -> list[Record]:
    """A comment that has several cells may have been meant as a row, so it is named."""
    for row in filter(is_comment, rows):
        if len(row.cells) > 1 and row.separator != " ":
            log.info(f"Taking {row.place} of {path} as a comment, since it begins with #.")
    return [row for row in rows if not is_comment(row)]


def _column_names(row: Record, headings: Mapping[str, Sequence[str]]) -> list[str]:
    """A column that is not among `headings` is named by its own, as `clue_1` for `Clue 1`."""
    cells = row.cells[: [*row.cells, "#"].index("#") if row.separator == " " else None]
    bare = [_AROUND_A_HEADING.sub("", cell.lower()) or cell.lower() for cell in cells]
    best = {next((h for h in each if h in bare), None): name for name, each in headings.items()}
    own = (re.sub(r"\W+", "_", cell.lower()).strip("_") for cell in cells)
    return [best.get(heading, name) for heading, name in zip(bare, own, strict=True)]


def read_rows(path: Path) -> list[Record]:
    """The rows that are not empty, of text, a workbook or JSON. Dates come as ISO text."""
    name = str(path)
    content = unpack(path, name)
    if content.binary == "xlsx":
        return _records(path, tables.workbook_table(content.data, name), "line")
    if content.binary:
        raise InputError(f"{name}: it is a Parquet file. Save this table as CSV or xlsx.")
    text, _ = decode(content.data, name, Alphabet().encodings)
    if content.suffix == ".json":
        return _records(path, _json_table(text, name), "item")
    lines = tables.lines_of_rows(_plain(path, text), name, keep_comments=True)
    _, separator = tables.find_separator(lines.without_comments())
    split = tables.split_cells(lines, separator, name) if separator else None
    texts = dict(zip(lines.numbers.tolist(), lines.texts.to_pylist(), strict=True))
    return [
        replace(record, separator=separator or " ", text=texts[record.number] * bool(separator))
        for record in _records(path, split or tables.split_at_spaces(lines, name), "line")
        if not _NO_ROW.match(texts[record.number])
    ]


def _records(path: Path, table: tables.Table, unit: str) -> list[Record]:
    rows = zip(table.lines.tolist(), table.head(len(table)), strict=True)
    return [
        Record(at, f"{unit} {at}", [" ".join(as_typed(_plain(path, c)).split()) for c in cells])
        for at, cells in rows
        if cells
    ]


def _plain(path: Path, text: str) -> str:
    """Without the codes that would colour or drive a terminal."""
    if found := _CONTROL_CODES.findall(text):
        log.warning(f"{path}: took out {counted(len(found), 'control code')}, as {found[0]!r}.")
    return _CONTROL_CODES.sub("", text)


def _json_table(text: str, name: str) -> tables.Table:
    """A list of records, also inside an object; a list of rows; or an object of names and texts."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is not JSON: {error}. Mend it, or save it as CSV.") from error
    if isinstance(value, dict):
        lists = (each for each in value.values() if isinstance(each, list) and each)
        value = next((each for each in lists if isinstance(each[0], dict)), [*value.items()])
    items = value if isinstance(value, list) else [value]
    if items and all(isinstance(item, dict) for item in items):
        records = [item | _numbered_clues(item) for item in items]
        names = list(dict.fromkeys(key for record in records for key in record))
        rows = [names, *([_as_cell(record.get(key)) for key in names] for record in records)]
        return tables.Table.of(rows, "JSON", range(len(rows)))
    rows = [list(map(_as_cell, row if isinstance(row, list | tuple) else [row])) for row in items]
    return tables.Table.of(rows, "JSON")


def _numbered_clues(record: dict[str, Any]) -> dict[str, Any]:
    """As a pack's CSV has them."""
    clues = record.get("clues") if isinstance(record.get("clues"), list) else None
    return {f"clue_{number}": clue for number, clue in enumerate(clues or (), 1)}


def _as_cell(value: object) -> str:
    if isinstance(value, list):
        return " ".join(map(str, value))
    return "" if value is None else str(value)
