"""Changing a build folder: its lock, its staging area, and publishing what was staged."""

import filecmp
import hashlib
import json
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from wordkiln._base.errors import BuildError
from wordkiln._base.files import checksum, replacing, write_failure
from wordkiln._base.messages import log
from wordkiln._base.settings import Settings
from wordkiln._runner.config import to_json
from wordkiln._runner.manifest import MANIFEST, Manifest
from wordkiln._runner.owned_folder import Drafts, OwnedFolder, Record, is_inside
from wordkiln._runner.project import Project

PRIVATE = ".wordkiln"
_STAGING = f"{PRIVATE}/staging"
_PLAN = "plan.json"


@dataclass(frozen=True)
class UserFile:
    """New contents for a file that a stage extends but the user owns: the ledger."""

    path: Path
    checksum_when_read: str | None
    contents: bytes
    needs_backup: bool

    @property
    def checksum(self) -> str:
        return hashlib.sha256(self.contents).hexdigest()

    def save(self) -> None:
        if checksum(self.path) != self.checksum_when_read:
            raise BuildError(
                f"{self.path} changed during this run, so nothing was saved. Run again."
            )
        if self.checksum == self.checksum_when_read:
            return
        if self.needs_backup:
            self._back_up()
        with replacing(self.path) as draft:
            draft.write_bytes(self.contents)

    def _back_up(self) -> None:
        """Backups are numbered, so that a second mistake cannot overwrite the first's backup."""
        names = (self.path.with_name(f"{self.path.name}.{number}.bak") for number in count(1))
        backup = next(name for name in names if not name.exists())
        with replacing(backup, like=self.path) as draft:
            draft.write_bytes(self.path.read_bytes())
        log.info(f"The previous {self.path.name} is kept as {backup}.")


@dataclass(frozen=True)
class _Plan:
    """What a run is about to publish. It is saved beside the staged files before the ledger is.

    A run counts as done once its ledger is saved. If it is killed after that, the next run finds
    the plan and moves the remaining files into place. `user_files` has each one's new checksum.
    """

    stages: list[str]
    files: list[str]
    recognised: list[str]
    user_files: dict[str, str]

    @classmethod
    def left_in(cls, staging: Path, out: Path) -> Self | None:
        """The plan in a staging folder, if its run got as far as saving the ledger."""
        with suppress(OSError, ValueError, TypeError, AttributeError):
            plan = cls(**json.loads((staging / _PLAN).read_bytes()))
            is_saved = all(checksum(out / name) == new for name, new in plan.user_files.items())
            if is_saved and all(map(is_inside, plan.files)):
                return plan
        return None


class Workspace(OwnedFolder):
    """A build folder that one run has opened, with an empty `staging` folder for its stages.

    Its record of wordkiln's files has names but no checksums, because an edited file of a stage
    is simply made again. The files in the `last` manifest count as wordkiln's too, so either list
    may be lost. If both are, a stage may still know its own files, and add them to `recognised`.
    """

    flag = "--out"
    refusal = BuildError

    def __init__(self, out: Path, staging: Path, is_writable: bool) -> None:
        super().__init__(out, f"{PRIVATE}/written.txt")
        self.staging, self.is_writable = staging, is_writable
        self.last = Manifest()
        self.recognised: set[str] = set()
        self._checked: set[str] = set()

    def project(self) -> Project:
        return Project.around(self.folder, self.last.project)

    def publish(
        self, new: Manifest, stages: list[str], user_files: list[UserFile], spared: Sequence[str]
    ) -> None:
        """Save the user's files, then move these stages' files into place, and last the manifest.

        Files that the stages no longer write are removed, unless they are `spared`.
        """
        (self.staging / MANIFEST).write_bytes(new.to_bytes())
        files = [*sorted(_files_of(new, stages)), MANIFEST]
        drafts = {name: self.staging / name for name in files}
        self.check(drafts)
        checksums = {self._name_of(each.path): each.checksum for each in user_files}
        plan = _Plan(stages, [*spared, *files], sorted(self.recognised), checksums)
        (self.staging / _PLAN).write_bytes(json.dumps(vars(plan)).encode())
        try:
            for user_file in user_files:
                user_file.save()
            self._carry_out(plan, self.staging, drafts)
        except KeyboardInterrupt:
            self.finish_stopped_run()
            raise

    def finish_stopped_run(self) -> list[str]:
        """Publish what a stopped run staged, if it had saved its ledger. Give the files' names."""
        for staging in (self.folder / _STAGING).iterdir():
            if plan := _Plan.left_in(staging, self.folder):
                log.info(f"Moving the files of a stopped run into {self.folder}.")
                left = (name for name in plan.files if (staging / name).exists())
                self._carry_out(plan, staging, {name: staging / name for name in left})
                self.last = Manifest.read(self.folder)
                return plan.files
        return []

    def _carry_out(self, plan: _Plan, staging: Path, drafts: Drafts) -> None:
        self.recognised.update(plan.recognised)
        kept = set(plan.files)
        self.replace(drafts, lambda name: name.split("/")[0] in plan.stages and name not in kept)
        (staging / _PLAN).unlink()

    def _name_of(self, path: Path) -> str:
        """A path inside the build is counted from it, so that the build can be moved."""
        path, out = path.absolute(), self.folder.absolute()
        return str(path.relative_to(out) if path.is_relative_to(out) else path)

    def clean(self) -> int:
        """Remove every file that the runner wrote, and say how many.

        The remembered settings stay, as the ledger does. Without them the next run might not find
        that ledger, or might fill its future days from another word list.
        """
        self.finish_stopped_run()
        settings = self.last.settings.items()
        is_default = all(
            value == to_json(getattr(Settings, name, None)) for name, value in settings
        )
        kept = Manifest(self.last.settings, project=self.last.project and self.project())
        staying = {} if is_default else {MANIFEST: kept.to_bytes()}
        leaving = self.read_record().keys() - staying.keys()
        self.replace(staying, is_obsolete=lambda _: True)
        return len(leaving)

    def check(self, drafts: Drafts) -> None:
        """Each name is checked only once, as a schedule has thousands of files."""
        if unchecked := {name: drafts[name] for name in drafts if name not in self._checked}:
            super().check(unchecked)
            self._checked.update(unchecked)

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

    def _put(self, path: Path, draft: bytes | Path) -> None:
        """Leave an unchanged file alone. On ext4, replacing a file waits for the disk."""
        with suppress(OSError):
            if isinstance(draft, Path) and filecmp.cmp(path, draft, shallow=False):
                return
        super()._put(path, draft)


@contextmanager
def locked(out: Path, must_write: bool = True) -> Iterator[Workspace]:
    """Wait for any other run in this folder, and hold it until the block ends.

    A read-only folder cannot be locked. Unless the run `must_write`, it then goes ahead with a
    temporary staging folder. That is safe, as each file is checked against the manifest when read.
    """
    try:
        with ExitStack() as stack:
            try:
                workspace = Workspace(out, stack.enter_context(_staging_in(out)), is_writable=True)
            except OSError:
                if must_write:
                    raise
                staging = Path(stack.enter_context(TemporaryDirectory()))
                workspace = Workspace(out, staging, is_writable=False)
            yield workspace
    except OSError as error:
        raise write_failure(out, error) from error


@contextmanager
def _staging_in(out: Path) -> Iterator[Path]:
    from filelock import FileLock, Timeout  # It loads asyncio, which most commands do without.

    (out / PRIVATE).mkdir(parents=True, exist_ok=True)
    lock = FileLock(out / PRIVATE / "lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        log.info(f"Waiting for another run that is writing to {out}.")
        lock.acquire()
    try:
        _clear_staging(out)
        # The child processes of a killed run take a moment to end, so each run has a new folder.
        staging = out / _STAGING / os.urandom(4).hex()
        staging.mkdir(parents=True)
        yield staging
    finally:
        _clear_staging(out)
        lock.release()


def _clear_staging(out: Path) -> None:
    """Delete all that is staged, except what a later run must still publish."""
    with suppress(OSError):
        for staging in (out / _STAGING).iterdir():
            if not _Plan.left_in(staging, out):
                shutil.rmtree(staging, ignore_errors=True)
        (out / _STAGING).rmdir()


def _files_of(manifest: Manifest, stages: list[str]) -> set[str]:
    return {f"{stage}/{name}" for stage in stages for name in manifest.stages[stage].files}
