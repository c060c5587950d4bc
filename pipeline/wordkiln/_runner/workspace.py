"""The lock on a build folder, and the one step that changes what it shows."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from wordkiln._base.errors import BuildError
from wordkiln._base.files import checksum, replacing, write_failure
from wordkiln._base.messages import log
from wordkiln._base.settings import SCHEDULE, Settings, names_in
from wordkiln._runner.manifest import MANIFEST, Manifest

PRIVATE = ".wordkiln"


class Workspace:
    """A locked build folder.

    Each file is entered in a journal before it appears. So even after a kill, or with the manifest
    lost, the runner knows its own files from the user's.
    """

    def __init__(self, out: Path) -> None:
        self.out = out
        self.staging = out / PRIVATE / "staging"
        self._journal = out / PRIVATE / "written.txt"

    def publish(self, old: Manifest, new: Manifest, stages: list[str]) -> None:
        """Move the staged files in, and remove those that these stages no longer write."""
        owned = self._owned(old)
        arriving = _files_of(new, stages)
        (self.staging / MANIFEST).write_bytes(new.to_bytes())
        self._record(owned | arriving | {MANIFEST})
        for name in sorted(arriving):
            (self.out / name).parent.mkdir(parents=True, exist_ok=True)
            (self.staging / name).replace(self.out / name)
        leaving = {name for name in owned - arriving if name.split("/")[0] in stages}
        self._remove(leaving)
        (self.staging / MANIFEST).replace(self.out / MANIFEST)
        self._record((owned - leaving) | arriving | {MANIFEST})

    def refuse_to_overwrite(self, old: Manifest, new: Manifest, stages: list[str]) -> None:
        """Stop if publishing would replace a file of the user's."""
        for name in sorted((_files_of(new, stages) | {MANIFEST}) - self._owned(old)):
            path = self.out / name
            in_the_way = [each for each in path.parents if each.is_file()]
            if path.exists() and checksum(path) != (checksum(self.staging / name) or ""):
                in_the_way.append(path)
            if in_the_way:
                raise BuildError(
                    f"{in_the_way[0]} is in the way, and wordkiln did not write it. "
                    "Move it, or choose another --out."
                )

    def clean(self, manifest: Manifest) -> int:
        """Remove every file that the runner wrote, and say how many.

        The schedule's settings outlive the build, as its ledger does. Without them the next run
        could miss that ledger, and draw the past days anew.
        """
        owned = self._owned(manifest)
        kept = {
            name: value
            for name, value in manifest.settings.items()
            if name in names_in(SCHEDULE) and value != getattr(Settings, name)
        }
        staying = {MANIFEST} if kept else set()
        if kept:
            with replacing(self.out / MANIFEST) as draft:
                draft.write_bytes(Manifest(kept).to_bytes())
        self._remove(owned - staying)
        self._record(staying)
        return len(owned - staying)

    def _owned(self, manifest: Manifest) -> set[str]:
        owned = _files_of(manifest, list(manifest.stages))
        if manifest.settings:
            owned.add(MANIFEST)
        with suppress(FileNotFoundError):
            owned.update(self._journal.read_text("utf-8", "replace").splitlines())
        return {
            name for name in owned if name and not Path(name).anchor and ".." not in name.split("/")
        }

    def _record(self, names: set[str]) -> None:
        with replacing(self._journal) as draft:
            draft.write_text("\n".join(sorted(names)), "utf-8")

    def _remove(self, names: set[str]) -> None:
        for name in names:
            (self.out / name).unlink(missing_ok=True)
        folders = {folder for name in names for folder in Path(name).parents[:-1]}
        for folder in sorted(folders, reverse=True):
            with suppress(OSError):  # It still holds something.
                (self.out / folder).rmdir()


@contextmanager
def locked(out: Path) -> Iterator[Workspace]:
    """Wait for any other run in this folder, and hold it with an empty staging area."""
    workspace = Workspace(out)
    try:
        (out / PRIVATE).mkdir(parents=True, exist_ok=True)
        lock = FileLock(out / PRIVATE / "lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            log.info(f"Waiting for another run that is writing to {out}.")
            lock.acquire()
        try:
            shutil.rmtree(workspace.staging, ignore_errors=True)
            workspace.staging.mkdir()
            yield workspace
        finally:
            shutil.rmtree(workspace.staging, ignore_errors=True)
            lock.release()
    except OSError as error:
        raise write_failure(out, error) from error


def _files_of(manifest: Manifest, stages: list[str]) -> set[str]:
    return {f"{stage}/{name}" for stage in stages for name in manifest.stages[stage].files}
