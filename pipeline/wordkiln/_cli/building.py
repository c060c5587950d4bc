"""`build`, a command for each stage, and `clean`."""

from typing import Any

from wordkiln._base.messages import counted
from wordkiln._base.settings import RULES, RUN, flag_of, names_in
from wordkiln._cli.options import Command, Flags, with_settings
from wordkiln._runner.config import Request, to_json
from wordkiln._runner.manifest import Manifest
from wordkiln._runner.runner import Outcome
from wordkiln._runner.stage import Stage
from wordkiln._runner.workspace import locked
from wordkiln._stages import with_needs
from wordkiln._stages.building import run_build


@with_settings(*RULES, "reset")
def build(flags: Flags) -> None:
    """Run every stage that is missing or out of date."""
    print_summary(run_build((), flags))


def stage_flags(name: str) -> tuple[str, ...]:
    """The settings that bear on a stage or on those before it."""
    used = (setting for stage in with_needs((name,)) for setting in stage.settings)
    return (*used, "moves", *names_in(RUN), "reset")


def stage_command(stage: Stage) -> Command:
    def command(flags: Flags) -> None:
        print_summary(run_build((stage.name,), flags), stage.name)

    command.__doc__ = stage.help
    return with_settings(*stage_flags(stage.name))(command)


@with_settings()
def clean(flags: Flags) -> None:
    """Remove the files that builds wrote. The ledger, the settings and your files stay."""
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
