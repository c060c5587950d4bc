"""One run of the pipeline, from the caller's settings to a published build."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from wordkiln._base.errors import NO_GAMES, InputError
from wordkiln._runner.config import Request, copying_pipes
from wordkiln._runner.manifest import MANIFEST, DamagedManifestError, Manifest
from wordkiln._runner.runner import Outcome, run_stages
from wordkiln._runner.workspace import locked
from wordkiln._schedule.reading import check_remembered_ledger
from wordkiln._stages import GRAPH_STAGES, STAGES, with_needs
from wordkiln._stages.executing import work


def run_build(stages: tuple[str, ...], given: Mapping[str, Any]) -> Outcome:
    """Bring these stages, or with none named all of them, up to date."""
    with running(stages, given) as outcome:
        return outcome


@contextmanager
def running(
    stages: tuple[str, ...],
    given: Mapping[str, Any],
    one_off: bool = False,
    only_needs: bool = False,
) -> Iterator[Outcome]:
    """Run the stages, and hold the build folder while the caller reads them.

    With `only_needs`, what the stages need is run but they themselves are not, as the caller will
    run them into another folder. The build may then be read-only.
    The settings of a `one_off` run are not remembered, and it changes no existing build.
    """
    is_whole, stages = not stages, stages or tuple(STAGES)
    is_scheduling = STAGES["schedule"] in with_needs(stages)
    request = Request.of(given)
    out, is_dry = request.out, bool(request.values.get("dry_run"))
    with locked(out, must_write=not (is_dry or only_needs)) as workspace:
        try:
            workspace.last = Manifest.read(out)
        except DamagedManifestError:
            if not request.reset:
                raise
        is_dry = is_dry or not workspace.is_writable or (one_off and (out / MANIFEST).exists())
        unseen = [] if is_dry else workspace.finish_stopped_run()
        resolved = request.resolve(workspace.last.settings)
        if resolved.settings.is_transcribed:
            if not is_whole and not {*stages} <= {*GRAPH_STAGES, "stats"}:
                raise InputError(NO_GAMES)
            stages = ("stats",) if is_whole else stages
        elif is_scheduling:
            check_remembered_ledger(resolved, workspace.last)
        copies = (workspace.staging if is_dry else out) / "sources"
        with copying_pipes(replace(resolved.settings, dry_run=is_dry), copies) as settings:
            resolved = replace(resolved, settings=settings)
            plan = with_needs(stages, settings, workspace.last.stages)
            plan = [stage for stage in plan if not (only_needs and stage.name in stages)]
            remembered = (Request({}).resolve({}) if one_off else resolved).remembered()
            yield run_stages(workspace, resolved, plan, partial(work, settings), remembered, unseen)
