"""`packs`: the stage's command, which can also keep a pack apart from the build."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from wordkiln._base.errors import InputError
from wordkiln._base.settings import PACKS
from wordkiln._building import run_build
from wordkiln._cli.building import print_summary, stage_flags
from wordkiln._cli.options import Flags, with_settings
from wordkiln._runner.config import Request
from wordkiln._runner.runner import Outcome
from wordkiln._stages import STAGES

_Folder = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR", help="Write the packs here, and leave the build's.", rich_help_panel=PACKS
    ),
]


@with_settings(*stage_flags("packs"))
def packs(flags: Flags, output: _Folder = None) -> None:
    """Draw a pack of puzzles for each game."""
    if output is None:
        print_summary(run_build(("packs",), flags), "packs", *STAGES["packs"].needs)
        return
    out = Request.of(flags).out
    if any(output.resolve().is_relative_to((out / name).resolve()) for name in STAGES):
        raise InputError(f"--output {output} is a folder of the build. Choose one apart from it.")
    outcome = run_build(STAGES["packs"].needs, flags)
    for name, seconds in outcome.seconds.items():
        if seconds is not None:
            print(f"The {name} stage in {out} was missing or out of date.")
    if outcome.resolved.settings.dry_run:
        print(f"This was a dry run: nothing in {out} or {output} has changed.")
    else:
        print(*_write_apart(outcome, output), f"The files are in {output}", sep="\n")


def _write_apart(outcome: Outcome, folder: Path) -> list[str]:
    from wordkiln._base.progress import workers_with_bar
    from wordkiln._puzzles.pack_folder import deliver
    from wordkiln._puzzles.packs import write_packs
    from wordkiln._runner.output import Output
    from wordkiln._stored import StoredBuild

    settings = outcome.resolved.settings
    with TemporaryDirectory() as draft, workers_with_bar("packs", settings.jobs) as workers:
        output = Output(Path(draft))
        write_packs(StoredBuild(outcome.folder, workers), settings, output)
        deliver(output, folder)
    return output.notes + output.details
