"""A table as a CSV, Parquet or JSON file, by the file's ending."""

import csv
import re
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from wordkiln._base.errors import InputError
from wordkiln._base.files import json_bytes, replacing

_FORMULA = re.compile(r'(?:^|(?<=[;\t\r\n]))(?=[\s"]*[=+\-@])')
_GUARD = re.compile(r"""(?:^|(?<=[;\t\r\n]))'(?=[\s"]*[=+\-@])""")


def check_target(path: Path, *others: str) -> None:
    """Refuse a path with an unknown ending, before any long work. `others` go in the message."""
    if path.suffix.lower() not in _WRITERS:
        endings = ", ".join([*others, *_WRITERS])
        raise InputError(f"{path} does not end in a format. They are: {endings}.")
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not a regular file. Name one, such as words.csv.")


def save_table(table: pa.Table, path: Path) -> None:
    """The file appears whole or not at all."""
    check_target(path)
    with replacing(path) as draft:
        _WRITERS[path.suffix.lower()](table, draft)


def write_csv(table: pa.Table, path: Path) -> None:
    # Without a byte order mark, Excel reads UTF-8 as a code page.
    flat = (
        pc.list_flatten(each) if pa.types.is_list(each.type) else each for each in table.columns
    )
    texts = (each for each in flat if pa.types.is_string(each.type))
    is_ascii = all("".join(each.drop_null().to_pylist()).isascii() for each in texts)
    is_ascii = is_ascii and "".join(table.column_names).isascii()
    with path.open("w", encoding="utf-8" if is_ascii else "utf-8-sig", newline="") as file:
        writer = csv.writer(file, lineterminator="\r\n")
        writer.writerow(map(as_cell, table.column_names))
        for batch in table.to_batches(1 << 16):
            columns = (map(as_cell, column.to_pylist()) for column in batch.columns)
            writer.writerows(zip(*columns, strict=True))


def as_typed(cell: str) -> str:
    """A cell without the apostrophes that `write_csv` put before what looked like a formula."""
    return _GUARD.sub("", cell)


def as_cell(value: object) -> object:
    """Put `'` before what a spreadsheet would run as a formula, even after a semicolon or tab."""
    if isinstance(value, list):
        value = " ".join(value)
    if isinstance(value, str):
        return _FORMULA.sub("'", value)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _write_parquet(table: pa.Table, path: Path) -> None:
    with path.open("wb") as file:  # Arrow would take a path with a colon for an address.
        pq.write_table(table, file, compression="zstd")


def _write_json(table: pa.Table, path: Path) -> None:
    path.write_bytes(json_bytes(table.to_pylist()))


_WRITERS = {".csv": write_csv, ".parquet": _write_parquet, ".json": _write_json}
