"""Writing a site into a folder that may hold other files, which are never touched."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path

from wordkiln._base.errors import InputError
from wordkiln._base.files import checksum, json_bytes, replacing, write_failure
from wordkiln._base.messages import log

RECORD = ".wordkiln-site.json"
FORMAT_VERSION = 1

Record = dict[str, list[str]]
"""For each file that is ours, the checksums that it may have."""


def write_site(folder: Path, files: dict[str, bytes]) -> None:
    """Write `files` in their order, then remove what is left of the site before."""
    try:
        _replace_site(folder, files)
    except OSError as error:
        raise write_failure(Path(error.filename or folder), error) from error


def _replace_site(folder: Path, files: dict[str, bytes]) -> None:
    old = _read_record(folder)
    new = {name: [hashlib.sha256(contents).hexdigest()] for name, contents in files.items()}
    both = {name: sorted({*old.get(name, []), *new.get(name, [])}) for name in old | new}
    for name in files:
        if _is_foreign(folder / name, both[name]):
            raise InputError(
                f"{folder / name} was not written by `wordkiln site`, or has been edited since. "
                "Nothing was changed. Move it away, or choose another --output."
            )
    # With both sites on record first, a run that is killed leaves no file unaccounted for.
    _write_record(folder, both)
    for name, contents in files.items():
        if checksum(folder / name) not in new[name]:
            _write(folder / name, contents)
    for name in sorted(old.keys() - new.keys()):
        _remove(folder, name, old[name])
    _write_record(folder, new)


def _is_foreign(path: Path, checksums: list[str]) -> bool:
    return os.path.lexists(path) and checksum(path) not in checksums


def _remove(folder: Path, name: str, checksums: list[str]) -> None:
    if _is_foreign(folder / name, checksums):
        log.warning(f"{folder / name} is no longer used, but was edited, so it stays. Delete it.")
        return
    (folder / name).unlink(missing_ok=True)
    with suppress(OSError):
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()


def _read_record(folder: Path) -> Record:
    path = folder / RECORD
    try:
        document = json.loads(path.read_bytes())
        if document["format_version"] > FORMAT_VERSION:
            raise InputError(
                f"{path} is from a newer wordkiln. Upgrade, or choose another --output."
            )
        record = {name: list(map(str, sums)) for name, sums in document["files"].items()}
        if any(Path(name).anchor or ".." in Path(name).parts for name in record):
            raise ValueError("it names a file outside its folder")
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(
            f"{path} is damaged, so the site's own files cannot be told from yours. "
            "Empty the folder, or choose another --output."
        ) from error
    return record


def _write_record(folder: Path, record: Record) -> None:
    _write(folder / RECORD, json_bytes({"format_version": FORMAT_VERSION, "files": record}))


def _write(path: Path, contents: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(contents)
