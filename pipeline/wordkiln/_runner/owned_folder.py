"""The one way that wordkiln writes into a folder where the user may keep files too."""

import errno
import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from wordkiln._base.errors import InputError, WordkilnError
from wordkiln._base.files import checksum, json_bytes, replacing, write_failure
from wordkiln._base.messages import log

FORMAT_VERSION = 1

Drafts = Mapping[str, bytes | Path]
"""For each file, its contents, or a finished file to move into its place."""

Record = dict[str, list[str]]
"""For each file that is ours, the checksums that it may have."""


class OwnedFolder:
    """A folder with a record of the files that wordkiln put there. No other file is ever touched.

    A file is on record before it appears, so even a kill leaves none unaccounted for.
    """

    flag = "--output"
    refusal: type[WordkilnError] = InputError

    def __init__(self, folder: Path, record: str) -> None:
        self.folder, self.record_path = folder, folder / record

    def replace(self, drafts: Drafts, is_obsolete: Callable[[str], bool] = lambda _: False) -> None:
        """Write the files in their order, and remove our obsolete ones; or stop before any."""
        self.check(drafts)
        with self._writing():
            old = self.read_record()
            new = {name: self.checksums(draft) for name, draft in drafts.items()}
            leaving = sorted(filter(is_obsolete, old.keys() - new.keys()))
            self.save_record(old | {name: sorted({*old.get(name, []), *new[name]}) for name in new})
            for name, draft in drafts.items():
                self._put(self.folder / name, draft)
            for name in leaving:
                self._remove(name, old)
            self.save_record({name: old[name] for name in old.keys() - set(leaving)} | new)

    def check(self, drafts: Drafts) -> None:
        """Stop if one of these would replace a file that the user made or edited."""
        with self._writing():
            record = self.read_record()
            for name, draft in drafts.items():
                path = self.folder / name
                if self.is_ours(name, record):
                    continue
                inside = (self.folder / parent for parent in Path(name).parents[:-1])
                in_the_way = [each for each in inside if each.is_file()]
                if os.path.lexists(path) and checksum(path) != _sha256(draft):
                    in_the_way.append(path)
                if in_the_way:
                    raise self.refusal(
                        f"{in_the_way[0]} is in the way: wordkiln did not write it, or it was "
                        f"edited since. Nothing was changed. Move it, or use another {self.flag}."
                    )

    def checksums(self, draft: bytes | Path) -> list[str]:
        """What the record keeps of a new file."""
        return [_sha256(draft)]

    def is_ours(self, name: str, record: Record) -> bool:
        return name in record and checksum(self.folder / name) in record[name]

    def read_record(self) -> Record:
        try:
            document = json.loads(self.record_path.read_bytes())
            if document["format_version"] > FORMAT_VERSION:
                raise self.refusal(
                    f"{self.record_path} is from a newer wordkiln. Upgrade, or choose another "
                    f"{self.flag}."
                )
            record = {name: list(map(str, sums)) for name, sums in document["files"].items()}
            if not all(map(is_inside, record)):
                raise ValueError("it names a file outside its folder")
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise self.refusal(
                f"{self.record_path} is damaged, so wordkiln's files cannot be told from yours. "
                f"Empty the folder, or choose another {self.flag}."
            ) from error
        return record

    def save_record(self, record: Record) -> None:
        files = dict(sorted(record.items()))
        self._put(self.record_path, json_bytes({"format_version": FORMAT_VERSION, "files": files}))

    def _put(self, path: Path, draft: bytes | Path) -> None:
        if isinstance(draft, Path):
            path.parent.mkdir(parents=True, exist_ok=True)
            _move(draft, path)
        elif checksum(path) != _sha256(draft):
            with replacing(path) as hidden:
                hidden.write_bytes(draft)

    def _remove(self, name: str, record: Record) -> None:
        path = self.folder / name
        if os.path.lexists(path) and not self.is_ours(name, record):
            log.warning(f"{path} is no longer used, but was edited, so it stays. Delete it.")
            return
        path.unlink(missing_ok=True)
        with suppress(OSError):  # A folder that still holds something stays.
            for parent in Path(name).parents[:-1]:
                (self.folder / parent).rmdir()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise write_failure(self.folder, error) from error


def is_inside(name: str) -> bool:
    return bool(name) and not Path(name).anchor and ".." not in Path(name).parts


def _move(draft: Path, path: Path) -> None:
    try:
        draft.replace(path)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        # Only a copy on the target's own filesystem can take its place in one step.
        with replacing(path) as hidden:
            shutil.copyfile(draft, hidden)


def _sha256(draft: bytes | Path) -> str:
    return str(checksum(draft)) if isinstance(draft, Path) else hashlib.sha256(draft).hexdigest()
