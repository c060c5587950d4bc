"""The commands that make a build: `build`, one for each stage, `download` and `clean`."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import typer

from wordkiln._base.errors import InputError
from wordkiln._base.messages import counted
from wordkiln._base.settings import RULES, RUN, Settings, flag_of, names_in
from wordkiln._cli.options import Command, Flags, with_settings
from wordkiln._dictionary import sources
from wordkiln._dictionary.catalogue import BUNDLED, CATALOGUE
from wordkiln._languages import translation
from wordkiln._runner.config import Request, to_json
from wordkiln._runner.manifest import Manifest
from wordkiln._runner.owned_folder import OwnedFolder
from wordkiln._runner.runner import Outcome, Task
from wordkiln._runner.stage import Stage
from wordkiln._runner.workspace import locked
from wordkiln._stages import STAGES, with_needs
from wordkiln._stages.building import run_build, running
from wordkiln._stages.executing import execute

_RECORD = ".wordkiln-packs.json"
_Folder = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Write the packs here, and leave the build's."),
]
_STAGE_EXAMPLES = {
    "dictionary": [
        "--dictionary words.txt --language sv --drop-capitalised",
        "--dictionary table.csv --column word --common-top 20000",
        "--min-length 3 --max-length 8 --block never.txt",
    ],
    "graph": ["--moves replace"],
    "stats": ["--baseline 20", "--dictionary cmudict.dict --symbols spaces --ignore-stress"],
    "survival": ["--top 500"],
    "ladders": ["--topic-file topics.csv --clue-file clues.csv"],
    "schedule": [
        "--start 2027-01-01 --days 90 --ledger ledger.jsonl",
        "--daily ladder --daily-length 4 --pattern easy",
        "--pins pins.csv --veto veto.txt --dry-run",
        "--redo-from 2027-03-01",
        "--upgrade --dry-run",
        "--accept requests.txt --dry-run",
    ],
}
_ANY_STAGE_EXAMPLE = "--dictionary words.txt --out mine --force"


@with_settings(*RULES, "reset")
def build(flags: Flags) -> None:
    """Run every stage that is missing or out of date.

    wordkiln build
    wordkiln build --dictionary words.txt --language de --out german
    wordkiln build --moves replace --min-length 3 --block never.txt
    wordkiln build --start 2027-01-01 --days 90 --count 100
    wordkiln build --reset --force --jobs 1
    """
    print_summary(run_build((), flags))


def stage_flags(name: str) -> tuple[str, ...]:
    """The settings that bear on a stage or on those before it."""
    used = (setting for stage in with_needs((name,)) for setting in stage.settings)
    return (*used, "moves", *names_in(RUN), "reset")


def stage_command(stage: Stage) -> Command:
    if stage.name == "packs":
        return packs

    def command(flags: Flags) -> None:
        print_summary(run_build((stage.name,), flags), stage.name)

    command.__name__ = stage.name
    examples = [*_STAGE_EXAMPLES.get(stage.name, ()), _ANY_STAGE_EXAMPLE]
    lines = (f"wordkiln {stage.name} {flags}" for flags in examples)
    command.__doc__ = "\n".join([stage.help, "", *lines])
    return with_settings(*stage_flags(stage.name))(command)


@with_settings()
def clean(flags: Flags) -> None:
    """Remove the files that builds wrote. The ledger, the settings and your files stay.

    wordkiln clean
    wordkiln clean --out german
    """
    out, removed = Request.of(flags).out, 0
    if out.exists():
        with locked(out) as workspace:
            workspace.last = Manifest.read(out)
            removed = workspace.clean()
    print(f"Removed {counted(removed, 'file')} from {out}.")


def print_summary(outcome: Outcome, *in_detail: str) -> None:
    settings, manifest = outcome.resolved.settings, outcome.folder.manifest
    if inherited := outcome.resolved.inherited:
        shown = " ".join(_as_flags(name, to_json(getattr(settings, name))) for name in inherited)
        print(f"As in the last build (--reset forgets): {shown}")
    for name, seconds in outcome.seconds.items():
        record = manifest.stages[name]
        first, *rest = record.notes + (record.details if name in in_detail else [])
        print(f"{name:<11}{'cached' if seconds is None else f'{seconds:.1f} s':>7}  {first}")
        for note in rest:
            print(f"{'':<20}{note}")
    if stale := [name for name in manifest.stages if not manifest.is_current(name)]:
        print(f"Out of date until the next `wordkiln build`: {', '.join(stale)}")
    if settings.dry_run:
        print(f"This was a dry run: nothing in {settings.out} has changed.")
    else:
        print(f"The files are in {settings.out}")


def _as_flags(name: str, value: Any) -> str:
    if value is True:
        return flag_of(name)
    if RULES[name].kind == "span":
        value = "-".join(map(str, dict.fromkeys(value)))
    values = value if isinstance(value, list) else [value]
    return " ".join(f"{flag_of(name)} {each}" for each in values)


@with_settings(*stage_flags("packs"))
def packs(flags: Flags, output: _Folder = None) -> None:
    """Draw a pack of puzzles for each game.

    wordkiln packs
    wordkiln packs --game ladder --par 4-6 --length 5 --count 40 -o week-12
    wordkiln packs --topic "On the farm" --difficulty easy --seed 2 -o farm
    wordkiln packs --exclude week-12 --veto veto.txt -o week-13
    wordkiln packs --from edited.csv -o final
    """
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
        names = (name for name in output.rows if name != translation.CATALOGUE)
        files = {name: (output.folder / name).read_bytes() for name in names}
    OwnedFolder(folder, _RECORD).replace(files)
    return output.notes + output.details


def download(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="NAME", help="Catalogue names or URLs.")
    ] = None,
    show: Annotated[bool, typer.Option("--list", help="Show the catalogue.")] = False,
    data_dir: Annotated[Path | None, typer.Option(help=RULES["data_dir"].help)] = None,
    sha256: Annotated[str | None, typer.Option(help=RULES["sha256"].help)] = None,
) -> None:
    """Fetch word lists, and print where each is kept.

    wordkiln download --list
    wordkiln download enable german
    """
    if show:
        typer.echo(_catalogue(sources.data_folder(Settings(data_dir=data_dir))))
    elif not names:
        raise InputError(f"Name a list to download ({', '.join(CATALOGUE)}), or pass --list.")
    for name in names or ():
        if name not in sources.NAMES and not sources.is_url(name):
            raise InputError(
                f"{name} is not in the catalogue. Give one of {', '.join(CATALOGUE)}, or a URL."
            )
    if sha256 is not None and not any(map(sources.is_url, names or ())):
        raise InputError("--sha256 is for a URL; catalogue lists have their own. Leave it out.")
    for name in names or ():
        settings = Settings(dictionary=tuple(names or ()), data_dir=data_dir, sha256=sha256)
        typer.echo(sources.locate(name, settings))


def _catalogue(folder: Path) -> str:
    lines = [f"{'name':<9}{'words':>8}{'size':>10}  {'here':<6}credit"]
    for name, listing in CATALOGUE.items():
        here = "yes" if (folder / listing.file_name).is_file() else "no"
        size = f"{listing.size / 1000:,.0f} kB"
        lines.append(f"{name:<9}{listing.words:>8,}{size:>10}  {here:<6}{listing.credit}")
    lines.append(f"\nDownloads are kept in {folder}. The default list, {BUNDLED}, is built in.")
    return "\n".join(lines)
