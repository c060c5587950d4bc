"""Writing files so that they appear whole or not at all."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from wordkiln._base.errors import BuildError


@contextmanager
def replacing(target: Path, like: Path | None = None) -> Iterator[Path]:
    """Yield a hidden path beside `target` to write, then move the finished file into place.

    It keeps the permissions of the file that it replaces, or takes those of `like`.
    """
    real = target.resolve()
    like = like or real
    draft = real.with_name(f".{real.name}.{os.getpid()}.part")
    try:
        real.parent.mkdir(parents=True, exist_ok=True)
        if is_modelled := like.is_file():
            draft.touch(mode=0o600)  # A private file is not readable even while it is written.
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        if is_modelled:
            with suppress(OSError):  # Some filesystems have no permissions to set.
                shutil.copymode(like, draft)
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
    """The bytes of a JSON file, in the layout that all of wordkiln's have."""
    return (json.dumps(data, ensure_ascii=False, indent=1, allow_nan=False) + "\n").encode()
