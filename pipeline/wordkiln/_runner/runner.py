"""Runs the stages that are out of date, and publishes all of their files or none."""

import hashlib
import os
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from wordkiln._base.errors import InputError
from wordkiln._base.files import checksum
from wordkiln._base.messages import log
from wordkiln._base.settings import RULES, Settings, flag_of
from wordkiln._runner.config import Resolved, to_json
from wordkiln._runner.folder import BuildFolder
from wordkiln._runner.manifest import Manifest, StageRecord
from wordkiln._runner.project import without_folders
from wordkiln._runner.stage import Stage, StageQueue
from wordkiln._runner.workspace import UserFile, Workspace

if TYPE_CHECKING:
    from wordkiln._runner.output import Output


class Task(NamedTuple):
    """All that a process needs to run one stage, which writes into the folder `staging`."""

    stage: str
    so_far: BuildFolder
    inputs: dict[str, str]
    staging: Path


Execute = Callable[[Task], "Output"]
Work = Callable[[StageQueue, Callable[[Execute, Stage], None]], None]
"""Empties a queue. For each stage, it calls its second argument with a way to execute it."""


@dataclass(frozen=True)
class Outcome:
    """What a run did. `seconds` is None for a stage that was up to date."""

    resolved: Resolved
    folder: BuildFolder
    seconds: dict[str, float | None]


def run_stages(
    workspace: Workspace,
    resolved: Resolved,
    stages: Sequence[Stage],
    work: Work,
    remembered: dict[str, Any],
    unseen: Sequence[str],
) -> Outcome:
    """Bring `stages`, which include all that they need, up to date, and keep `remembered`.

    `unseen` names the files of a stopped run that were published only now. Its reports stay, even
    if their stage runs again, as the user has had no chance to read them.
    """
    settings, old = resolved.settings, workspace.last
    run = _Run(workspace, settings, Manifest(remembered, {}, dict(old.stages), workspace.project()))
    work(StageQueue(stages, run.is_due), run.make)

    # Stages end in any order, but the manifest must have the same bytes.
    names, new = [stage.name for stage in stages], run.manifest
    new.sources = run.made_from[names[0]]["inputs"]
    new.stages = {name: new.stages[name] for name in (*old.stages, *names)}
    staged = [name for name in names if name in run.staged]
    if not settings.dry_run and (staged or new != old):
        reports = (f"{stage.name}/{name}" for stage in stages for name in stage.reports)
        workspace.publish(new, staged, run.user_files, [name for name in reports if name in unseen])
    folder = BuildFolder(workspace.folder, new, run.staged if settings.dry_run else {})
    return Outcome(resolved, folder, {name: run.seconds.get(name) for name in names})


@dataclass
class _Run:
    """What the stages have made so far. Threads share it, but each stage adds only its own keys."""

    workspace: Workspace
    settings: Settings
    manifest: Manifest
    made_from: dict[str, dict[str, Any]] = field(default_factory=dict)
    user_sums: dict[str, str | None] = field(default_factory=dict)
    staged: dict[str, Path] = field(default_factory=dict)
    seconds: dict[str, float] = field(default_factory=dict)
    user_files: list[UserFile] = field(default_factory=list)

    def is_due(self, stage: Stage) -> bool:
        name, settings = stage.name, self.settings
        made_from = self.made_from[name] = _made_from(stage, settings, self.manifest)
        user_path = stage.user_file(settings) if stage.user_file else None
        user_sum = self.user_sums[name] = _input_checksum(user_path) if user_path else None
        record = self.workspace.last.stages.get(name)
        if record and record.user_file and not user_sum:
            log.warning(
                f"There is no {user_path}, so the {name} starts afresh. To go on with the "
                "earlier one, put its file there and run again."
            )
        return (
            not record
            or settings.force
            or without_folders(record.made_from) != without_folders(made_from)
            or record.user_file != user_sum
            or bool(record.damaged_files(self.workspace.folder / name))
        )

    def make(self, execute: Execute, stage: Stage) -> None:
        name, workspace, started = stage.name, self.workspace, time.perf_counter()
        made_from, user_sum = self.made_from[name], self.user_sums[name]
        manifest = replace(self.manifest, stages=dict(self.manifest.stages))
        so_far = BuildFolder(workspace.folder, manifest, dict(self.staged))
        output = execute(Task(name, so_far, made_from["inputs"], workspace.staging / name))
        files = {
            file: {"sha256": checksum(output.folder / file), "rows": rows}
            for file, rows in sorted(output.rows.items())
        }
        record = StageRecord(made_from, files, output.notes, output.details, user_sum)
        if stage.user_file and output.user_file is not None:
            path = stage.user_file(self.settings)
            self.user_files.append(UserFile(path, user_sum, output.user_file, output.needs_backup))
            record = replace(record, user_file=hashlib.sha256(output.user_file).hexdigest())
        self.staged[name] = output.folder
        self.manifest.stages[name] = record
        workspace.recognised.update([f"{name}/{file}" for file in output.earlier_files])
        self.seconds[name] = time.perf_counter() - started


def _made_from(stage: Stage, settings: Settings, manifest: Manifest) -> dict[str, Any]:
    inputs = stage.inputs(settings)
    for name in stage.settings:
        path = getattr(settings, name)
        if RULES[name].kind == "file" and isinstance(path, Path):
            inputs[name] = _input_checksum(path) or ""
            if not inputs[name]:
                raise InputError(f"There is no file {path}. Check {flag_of(name)}.")
    for earlier, name in stage.consults:
        if earlier in manifest.stages:
            inputs[f"{earlier}/{name}"] = manifest.stages[earlier].files[name]["sha256"]
    return {
        "package": _package_checksum(),
        "settings": {name: to_json(getattr(settings, name)) for name in stage.settings},
        "inputs": inputs,
        "needs": {name: manifest.stages[name].digest for name in stage.needs},
    }


def _input_checksum(path: Path) -> str | None:
    try:
        return checksum(path)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check its permissions.") from error


@cache
def _package_checksum() -> str:
    """Changes with any edit to the package's code or data."""
    package = Path(__file__).parents[1]
    digest = hashlib.sha256()
    for folder, subfolders, names in os.walk(package):
        subfolders[:] = sorted(set(subfolders) - {"__pycache__"})
        inside = Path(folder).relative_to(package).as_posix()
        for name in sorted(names):
            digest.update(f"{inside}/{name} {checksum(Path(folder, name))}".encode())
    return digest.hexdigest()
