"""Keeping packs in a folder of the user's, apart from the build."""

import json
import shutil
from contextlib import suppress
from pathlib import Path

from wordkiln._base.errors import InputError
from wordkiln._base.files import checksum, json_bytes, replacing, write_failure
from wordkiln._runner.output import Output

RECORD = ".wordkiln-packs.json"
"""The checksums of the files that were put in the folder, which tell them from the user's."""
_FORMAT_VERSION = 1


def deliver(output: Output, folder: Path) -> None:
    """Copy finished files in, or none if one would replace a file made or edited by hand."""
    ours = _recorded(folder / RECORD)
    arriving = {name: checksum(output.folder / name) for name in output.rows}
    try:
        for name, new in arriving.items():
            path = folder / name
            if path.exists() and checksum(path) not in (new, *ours.get(name, ())):
                raise InputError(
                    f"{path} is in the way: wordkiln did not write it, or it was edited since. "
                    "Move it, or choose another --output."
                )
        # Both versions are on record while the files change, in case this run is cut short.
        _record(folder, ours | {name: [*ours.get(name, ()), new] for name, new in arriving.items()})
    except OSError as error:
        raise write_failure(folder, error) from error
    for name in arriving:
        with replacing(folder / name) as draft:
            shutil.copyfile(output.folder / name, draft)
    _record(folder, ours | {name: [new] for name, new in arriving.items()})


def _recorded(path: Path) -> dict[str, list[str | None]]:
    """A record that cannot be read vouches for nothing."""
    with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
        return {name: list(sums) for name, sums in json.loads(path.read_bytes())["files"].items()}
    return {}


def _record(folder: Path, files: dict[str, list[str | None]]) -> None:
    with replacing(folder / RECORD) as draft:
        draft.write_bytes(json_bytes({"format_version": _FORMAT_VERSION, "files": files}))
