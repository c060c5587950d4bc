"""How a stage writes its files."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from wordkiln._base.files import json_bytes

# Words seldom repeat, so dictionaries and statistics would take a third of the time for little.
# Without the Arrow schema, words of any Arrow type read back as plain strings.
_PARQUET = {
    "compression": "zstd",
    "store_schema": False,
    "use_dictionary": False,
    "write_statistics": False,
}


@dataclass
class Output:
    """A stage's staging folder, which is published if the run succeeds, and its summary lines."""

    folder: Path
    rows: dict[str, int | None] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    details: list[str] = field(default_factory=list)
    """More lines of summary, shown when the stage is run by name."""
    user_file: bytes | None = None
    """The new contents of the stage's user file, which are saved before anything else appears."""
    needs_backup: bool = False
    """Whether the new contents remove or replace something, so that the old file must be kept."""
    earlier_files: list[str] = field(default_factory=list)
    """Files that an earlier run of the stage wrote, which may be replaced even if unrecorded."""
    _made: set[str] = field(default_factory=set)

    def path(self, name: str, rows: int | None = None) -> Path:
        """Declare a file, and get the place to write it."""
        self.rows[name] = rows
        if (subfolder := name.rpartition("/")[0]) not in self._made:
            (self.folder / subfolder).mkdir(parents=True, exist_ok=True)
            self._made.add(subfolder)
        return self.folder / name

    def table(self, name: str, table: pa.Table) -> None:
        with self.path(name, len(table)).open("wb") as file:
            pq.write_table(table, file, **_PARQUET)

    def lines(self, name: str, lines: Iterable[str]) -> None:
        ended = [*lines, ""]
        self.path(name, len(ended) - 1).write_bytes("\n".join(ended).encode())

    def json(self, name: str, data: Any, rows: int | None = None) -> None:
        self.path(name, rows).write_bytes(json_bytes(data))

    def arrays(self, **arrays: NDArray[Any]) -> None:
        """Keep arrays for later stages and queries, which `StoredBuild.array` reads."""
        for name, array in arrays.items():
            np.save(self.path(f"arrays/{name}.npy", len(array)), array)


def read_table(path: Path) -> pa.Table:
    """Arrow is handed the open file, because it takes a path with a colon for an address."""
    with path.open("rb") as file:
        return pq.ParquetFile(file).read(use_threads=False)
