"""`verify`: a second opinion on a build or a pack."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wordkiln._base.messages import counted
from wordkiln._cli.options import Flags, JsonFlag, print_json, with_settings
from wordkiln._runner.config import project_settings
from wordkiln._schedule import periods
from wordkiln._schedule.reading import ledger_path

if TYPE_CHECKING:
    from wordkiln._verify.checks import Verdict

_MOST_SHOWN = 50


@with_settings("ledger", "today")
def verify(
    flags: Flags,
    pack: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Check only this pack, from anywhere.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Re-check a build, or a pack, with plain and independent code.

    wordkiln verify
    wordkiln verify --out german --json
    wordkiln verify --pack week-12/ladder.json
    """
    from wordkiln._verify.checks import verify_build, verify_pack

    settings = project_settings(flags)
    moment = periods.last_hour(settings.today) if settings.today else periods.now()
    verdicts: Iterable[Verdict] = (
        [verify_pack(settings.out, pack)]
        if pack
        else verify_build(settings.out, ledger_path(settings), moment)
    )
    faults, skipped = [], {}
    for verdict in verdicts:
        faults += verdict.faults
        if verdict.skipped:
            skipped[verdict.name] = verdict.skipped
        if not as_json:
            print(_describe(verdict), flush=True)
    if as_json:
        found = [fault._asdict() for fault in faults]
        print_json({"ok": not faults, "faults": found, "skipped": skipped})
    elif faults:
        remedy = "Correct the pack." if pack else "`wordkiln build --force` makes the files anew."
        print(f"{counted(len(faults), 'fault')}. {remedy}")
    else:
        print("No faults.")
    if faults:
        raise typer.Exit(1)


def _describe(verdict: "Verdict") -> str:
    faults = verdict.faults
    state = counted(len(faults), "fault") if faults else "ok"
    lines = [f"{verdict.name:<11} {f'skipped: {verdict.skipped}' if verdict.skipped else state}"]
    lines += [f"  {fault.where}: {fault.what}" for fault in faults[:_MOST_SHOWN]]
    if len(faults) > _MOST_SHOWN:
        lines.append(f"  and {len(faults) - _MOST_SHOWN:,} more, which --json lists")
    return "\n".join(lines)
