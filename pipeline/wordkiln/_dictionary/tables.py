"""Small tables as spreadsheets save them."""

import re
from pathlib import Path


def read_rows(path: Path) -> list[tuple[int, list[str]]]:
    """The line number and cells of each row that is not empty."""
    lines = enumerate(path.read_text("utf-8-sig").splitlines(), 1)
    return [(number, re.split(r"[,;\t ]+", line.strip())) for number, line in lines if line.strip()]
