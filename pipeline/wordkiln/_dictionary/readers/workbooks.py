"""The cells of an xlsx workbook, as text."""

import io
import warnings
from datetime import datetime, time
from itertools import islice
from typing import Any, TypeAlias
from zipfile import ZipFile

from wordkiln._base.errors import InputError
from wordkiln._base.messages import counted, log
from wordkiln._dictionary.readers.entries import is_wordlike

Rows: TypeAlias = dict[int, list[str]]
"""The rows that are not empty, by their numbers."""

_MOST_ROWS, _WIDEST = 1 << 20, 256
_STRICT = b"purl.oclc.org/ooxml/spreadsheetml"


def read_workbook(data: bytes, name: str) -> Rows:
    """The visible sheet with the most words, as the others tend to be covers and notes."""
    try:
        if _STRICT in ZipFile(io.BytesIO(data)).read("xl/workbook.xml"):
            raise InputError(
                f"{name}: it is a Strict Open XML workbook, which cannot be read. Save it as an "
                "ordinary Excel workbook, or as CSV."
            )
        with warnings.catch_warnings(action="ignore"):
            sheets, formulas = _read_sheets(data, stored_values=False)
            blanks: dict[str, set[tuple[int, int]]] = {}
            if any(formulas.values()):
                sheets, blanks = _read_sheets(data, stored_values=True)
    except (MemoryError, InputError):
        raise
    except Exception as error:  # openpyxl lets the errors of its zip and XML readers through.
        raise InputError(f"{name}: the workbook is damaged ({error}). Save it again.") from error
    title = max(sheets, key=lambda each: _size_of(sheets[each]), default="")
    for each, cells in blanks.items():
        _check_formulas(formulas[each] & cells, sheets[each], each == title, name)
    rows = sheets.pop(title, {})
    if others := [repr(each) for each in sheets if sheets[each]]:
        log.warning(
            f"{name}: only the sheet {title!r} was read. To use {', '.join(others)}, save each as "
            "its own file."
        )
    return rows


def _read_sheets(
    data: bytes, stored_values: bool
) -> tuple[dict[str, Rows], dict[str, set[tuple[int, int]]]]:
    """Each sheet's rows, and the places of its formulas; or, with their values, of its blanks."""
    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=stored_values)
    sheets: dict[str, Rows] = {}
    places: dict[str, set[tuple[int, int]]] = {}
    visible: list[Any] = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    for sheet in visible:
        sheet.reset_dimensions()  # Some programs write wrong ones.
        rows, marked = sheets.setdefault(sheet.title, {}), places.setdefault(sheet.title, set())
        for line, row in enumerate(islice(sheet.iter_rows(), _MOST_ROWS), 1):
            if any(texts := [_cell_text(cell.value) for cell in row[:_WIDEST]]):
                rows[line] = texts
            for index, cell in enumerate(row[:_WIDEST]):
                # A formula whose stored value is empty text has another type than "n".
                is_blank = stored_values and cell.value is None and cell.data_type == "n"
                if is_blank or cell.data_type == "f":
                    marked.add((line, index))
    return sheets, places


def _check_formulas(valueless: set[tuple[int, int]], rows: Rows, is_read: bool, name: str) -> None:
    """Formulas without values are an error if they stand where most of the words would."""
    if not valueless:
        return
    message = (
        f"{name}: no value is stored for {counted(len(valueless), 'formula')}, the first in row "
        f"{min(valueless)[0]}. Open the workbook in a spreadsheet program and save it again."
    )
    with_words = {line for line, cells in rows.items() if any(map(is_wordlike, cells))}
    if is_read and len({line for line, _ in valueless} - with_words) >= len(with_words):
        raise InputError(message)
    log.warning(message)


def _size_of(rows: Rows) -> int:
    return sum(is_wordlike(cell) for cells in rows.values() for cell in cells)


def _cell_text(value: object) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat()
    if isinstance(value, bool):  # A spreadsheet turns the typed words true and false into these.
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
