"""One run of the pipeline, from the caller's settings to a published build."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from wordkiln._runner.config import Request
from wordkiln._runner.manifest import MANIFEST, DamagedManifestError, Manifest
from wordkiln._runner.runner import Outcome, run_stages
from wordkiln._runner.spooling import spool_streams
from wordkiln._runner.workspace import locked
from wordkiln._schedule.whereabouts import check_remembered_ledger
from wordkiln._stages import STAGES, with_needs
from wordkiln._stages.executing import work


def run_build(stages: tuple[str, ...], given: Mapping[str, Any]) -> Outcome:
    """Bring these stages, or with none named all of them, up to date."""
    with running(stages, given) as outcome:
        return outcome


@contextmanager
def running(
    stages: tuple[str, ...], given: Mapping[str, Any], aside: bool = False, only_needs: bool = False
) -> Iterator[Outcome]:
    """Run the stages, and hold the build folder while the caller reads them.

    A run `aside` is not remembered. Its stages are kept only in a folder that had no build.
    """
    plan = with_needs(stages or tuple(STAGES))
    request = Request.of(given)
    with locked(request.out) as workspace:
        try:
            workspace.last = Manifest.read(request.out)
        except DamagedManifestError:
            if not request.reset:
                raise
        resolved = request.resolve(workspace.last.settings)
        if STAGES["schedule"] in plan:
            check_remembered_ledger(resolved, workspace.last)
        wanted = resolved.settings
        if aside and (request.out / MANIFEST).exists():
            wanted = replace(wanted, dry_run=True)
        with spool_streams(wanted, request.out / "sources") as settings:
            resolved = replace(resolved, settings=settings)
            plan = with_needs(stages or tuple(STAGES), settings)
            plan = [stage for stage in plan if not (only_needs and stage.name in stages)]
            remembered = (Request({}).resolve({}) if aside else resolved).remembered()
            yield run_stages(workspace, resolved, plan, partial(work, settings), remembered)
