"""The lock on a build folder, and the one step that changes what it shows."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from wordkiln._base.errors import BuildError
from wordkiln._base.files import write_failure
from wordkiln._base.messages import log
from wordkiln._base.settings import Settings
from wordkiln._runner.config import to_json
from wordkiln._runner.manifest import MANIFEST, Manifest
from wordkiln._runner.owned_folder import Drafts, OwnedFolder, Record, is_inside
from wordkiln._runner.project import Project

PRIVATE = ".wordkiln"


class Workspace(OwnedFolder):
    """A locked build folder.

    Its record is a journal of names alone, as a stage's file that was edited is simply made again.
    What the `last` manifest lists counts too, so the journal and the manifest may each be lost.
    If both are, a stage may still know its files, and add them to `recognised`.
    """

    flag = "--out"
    refusal = BuildError

    def __init__(self, out: Path) -> None:
        super().__init__(out, f"{PRIVATE}/written.txt")
        # A killed run's other processes take a moment to end, so each run has its own.
        self.staging = out / PRIVATE / "staging" / str(os.getpid())
        self.last = Manifest()
        self.recognised: set[str] = set()

    def project(self) -> Project:
        return Project.around(self.folder, self.last.project)

    def drafts(self, new: Manifest, stages: list[str]) -> Drafts:
        """The staged files of these stages, and after them the manifest."""
        (self.staging / MANIFEST).write_bytes(new.to_bytes())
        return {name: self.staging / name for name in (*sorted(_files_of(new, stages)), MANIFEST)}

    def clean(self) -> int:
        """Remove every file that the runner wrote, and say how many.

        The remembered settings outlive the build, as the ledger does. Without them the next run
        could miss that ledger, or fill its future days from another list.
        """
        settings = self.last.settings.items()
        is_default = all(
            value == to_json(getattr(Settings, name, None)) for name, value in settings
        )
        kept = Manifest(self.last.settings, project=self.last.project and self.project())
        staying = {} if is_default else {MANIFEST: kept.to_bytes()}
        leaving = self.read_record().keys() - staying.keys()
        self.replace(staying, is_obsolete=lambda _: True)
        return len(leaving)

    def checksums(self, draft: bytes | Path) -> list[str]:
        return []

    def is_ours(self, name: str, record: Record) -> bool:
        return name in record

    def read_record(self) -> Record:
        names = _files_of(self.last, list(self.last.stages)) | self.recognised
        if self.last.settings:
            names.add(MANIFEST)
        with suppress(FileNotFoundError):
            names.update(self.record_path.read_text("utf-8", "replace").splitlines())
        return {name: [] for name in names if is_inside(name)}

    def save_record(self, record: Record) -> None:
        self._put(self.record_path, "\n".join(sorted(record)).encode())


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
            shutil.rmtree(workspace.staging.parent, ignore_errors=True)
            workspace.staging.mkdir(parents=True)
            yield workspace
        finally:
            shutil.rmtree(workspace.staging.parent, ignore_errors=True)
            lock.release()
    except OSError as error:
        raise write_failure(out, error) from error


def _files_of(manifest: Manifest, stages: list[str]) -> set[str]:
    return {f"{stage}/{name}" for stage in stages for name in manifest.stages[stage].files}
