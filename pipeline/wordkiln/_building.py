"""One run of the pipeline, from the caller's settings to a published build."""

from collections.abc import Mapping
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wordkiln._base.settings import Settings
from wordkiln._runner.config import Request
from wordkiln._runner.folder import BuildFolder
from wordkiln._runner.manifest import DamagedManifestError, Manifest
from wordkiln._runner.runner import Outcome, run_stages
from wordkiln._runner.spooling import spool_streams
from wordkiln._runner.stage import Stage
from wordkiln._runner.workspace import locked
from wordkiln._stages import STAGES, with_needs

if TYPE_CHECKING:
    from wordkiln._runner.output import Output
    from wordkiln._stored import StoredBuild


def run_build(stages: tuple[str, ...], given: Mapping[str, Any]) -> Outcome:
    """Bring these stages, or with none named all of them, up to date."""
    plan = with_needs(stages or tuple(STAGES))
    request = Request.of(given)
    with locked(request.out) as workspace:
        try:
            old = Manifest.read(request.out)
        except DamagedManifestError:
            if not request.reset:
                raise
            old = Manifest()
        resolved = request.resolve(old.settings)
        with spool_streams(resolved.settings, request.out / "sources") as settings:
            executor = _Executor(settings)
            return run_stages(workspace, old, replace(resolved, settings=settings), plan, executor)


class _Executor:
    """Runs stages on one shared StoredBuild. Nothing heavy is imported until one has to run."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._build: StoredBuild | None = None

    def __call__(
        self, stage: Stage, folder: BuildFolder, inputs: dict[str, str], staging: Path
    ) -> "Output":
        from wordkiln._base.progress import workers_with_bar
        from wordkiln._runner.output import Output
        from wordkiln._stages.job import Job
        from wordkiln._stored import StoredBuild

        self._build = self._build or StoredBuild(folder)
        job = Job(self._settings, self._build, inputs, Output(staging))
        with workers_with_bar(stage.name, self._settings.jobs) as self._build.workers:
            import_module(f"wordkiln._stages.{stage.name}").run(job)
        return job.output
