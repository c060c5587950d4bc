"""Writing files so that they appear whole or not at all."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from wordkiln._base.errors import BuildError


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a hidden path beside `target` to write, then move the finished file into place."""
    real = target.resolve()
    draft = real.with_name(f".{real.name}.{os.getpid()}.part")
    try:
        real.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(real)
    except OSError as error:
        raise write_failure(target, error) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_failure(path: Path, error: OSError) -> BuildError:
    return BuildError(
        f"Cannot write {path}: {error.strerror or error}. "
        "Choose a writable place with free space, and run again."
    )


def checksum(path: Path) -> str | None:
    """A file's SHA-256, or None if there is no such file."""
    if path.is_dir():  # Asked first, as Windows calls opening a folder a lack of permission.
        return None
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except (FileNotFoundError, NotADirectoryError):
        return None


def json_bytes(data: Any) -> bytes:
    """The one way that JSON files are spelt."""
    return (json.dumps(data, ensure_ascii=False, indent=1, allow_nan=False) + "\n").encode()
