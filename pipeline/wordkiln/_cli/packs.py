"""`packs`: the stage's command, which can also keep a pack apart from the build."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from wordkiln._base.errors import InputError
from wordkiln._base.settings import PACKS, RULES
from wordkiln._cli.building import print_summary, stage_flags
from wordkiln._cli.options import Flags, with_settings
from wordkiln._languages.translation import CATALOGUE
from wordkiln._runner.config import Request
from wordkiln._runner.owned_folder import OwnedFolder
from wordkiln._runner.runner import Outcome, Task
from wordkiln._stages import STAGES
from wordkiln._stages.building import run_build, running
from wordkiln._stages.executing import execute

_RECORD = ".wordkiln-packs.json"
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
    request = Request.of(flags)
    out = request.out
    if any(output.resolve().is_relative_to((out / name).resolve()) for name in STAGES):
        raise InputError(f"--output {output} is a folder of the build. Choose one apart from it.")
    one_off = any(name in ("config", "reset") or RULES[name].remembered for name in flags)
    with running(("packs",), flags, one_off, only_needs=True) as outcome:
        if request.values.get("dry_run"):
            print(f"This was a dry run: nothing in {out} or {output} has changed.")
            return
        if one_off:
            print(f"These settings hold for this run alone, and {out} does not remember them.")
        for name, seconds in outcome.seconds.items():
            if seconds is not None and not one_off:
                print(f"The {name} stage in {out} was missing or out of date.")
        print(*_write_apart(outcome, output), f"The files are in {output}", sep="\n")


def _write_apart(outcome: Outcome, folder: Path) -> list[str]:
    with TemporaryDirectory() as draft:
        output = execute(outcome.resolved.settings, Task("packs", outcome.folder, {}, Path(draft)))
        names = (name for name in output.rows if name != CATALOGUE)
        files = {name: (output.folder / name).read_bytes() for name in names}
    OwnedFolder(folder, _RECORD).replace(files)
    return output.notes + output.details
