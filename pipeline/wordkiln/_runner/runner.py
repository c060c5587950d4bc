"""Runs the stages that are out of date, and publishes all of their files or none."""

import hashlib
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wordkiln._base.errors import InputError
from wordkiln._base.files import checksum
from wordkiln._base.messages import log
from wordkiln._base.settings import RULES, Settings, flag_of
from wordkiln._runner.config import Resolved, to_json
from wordkiln._runner.folder import BuildFolder
from wordkiln._runner.manifest import Manifest, StageRecord
from wordkiln._runner.project import placeless
from wordkiln._runner.stage import Stage
from wordkiln._runner.user_file import UserFile
from wordkiln._runner.workspace import Workspace

if TYPE_CHECKING:
    from wordkiln._runner.output import Output

Execute = Callable[[Stage, BuildFolder, dict[str, str], Path], "Output"]
"""Runs a stage on the build so far, with its inputs, into a folder."""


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
    execute: Execute,
    remembered: dict[str, Any],
) -> Outcome:
    """Bring `stages`, which include all that they need, up to date, and keep `remembered`."""
    settings, old = resolved.settings, workspace.last
    new = Manifest(remembered, old.sources, dict(old.stages), workspace.project())
    staged: dict[str, Path] = {}
    seconds: dict[str, float | None] = {}
    user_files: list[UserFile] = []

    for stage in stages:
        made_from = _made_from(stage, settings, new)
        if stage is stages[0]:
            new.sources = made_from["inputs"]
        user_path = stage.user_file(settings) if stage.user_file else None
        user_sum = _input_checksum(user_path) if user_path else None
        record = old.stages.get(stage.name)
        if (
            record
            and not settings.force
            and (placeless(record.made_from), record.user_file) == (placeless(made_from), user_sum)
            and not record.damaged_files(workspace.folder / stage.name)
        ):
            seconds[stage.name] = None
            continue
        if record and record.user_file and not user_sum:
            log.warning(
                f"There is no {user_path}, so the {stage.name} starts afresh. To go on with the "
                "earlier one, put its file there and run again."
            )
        started = time.perf_counter()
        so_far = BuildFolder(workspace.folder, replace(new, stages=dict(new.stages)), dict(staged))
        output = execute(stage, so_far, made_from["inputs"], workspace.staging / stage.name)
        files = {
            name: {"sha256": checksum(output.folder / name), "rows": rows}
            for name, rows in sorted(output.rows.items())
        }
        record = StageRecord(made_from, files, output.notes, output.details, user_sum)
        if user_path and output.user_file is not None:
            user_files.append(UserFile(user_path, user_sum, output.user_file, output.needs_backup))
            record = replace(record, user_file=hashlib.sha256(output.user_file).hexdigest())
        new.stages[stage.name] = record
        staged[stage.name] = output.folder
        workspace.recognised.update(f"{stage.name}/{name}" for name in output.earlier_files)
        seconds[stage.name] = time.perf_counter() - started

    if not settings.dry_run and (staged or new != old):
        drafts = workspace.drafts(new, list(staged))
        workspace.check(drafts)
        for user_file in user_files:
            user_file.save()
        workspace.replace(drafts, is_obsolete=lambda name: name.split("/")[0] in staged)
    folder = BuildFolder(workspace.folder, new, staged if settings.dry_run else {})
    return Outcome(resolved, folder, seconds)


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
    for path in sorted(package.rglob("*")):
        if "__pycache__" not in path.relative_to(package).parts:
            digest.update(f"{path.relative_to(package).as_posix()} {checksum(path)}".encode())
    return digest.hexdigest()
