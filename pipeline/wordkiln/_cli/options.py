"""Flags for the settings, made from their one declaration."""

import inspect
import json
import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from wordkiln._base.errors import InputError
from wordkiln._base.settings import RULES, RUN, Settings, flag_of
from wordkiln._runner.config import Request, to_json

if TYPE_CHECKING:
    from wordkiln._analysis.analysis import StoredBuild

Flags = dict[str, Any]
"""The settings given on the command line, by name."""

Command = Callable[..., None]

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON.")]
AfreshFlag = Annotated[
    bool, typer.Option("--afresh", help="Replace published days that came from another ledger.")
]

_METAVARS = {
    "number": "N",
    "date": "DATE",
    "span": "N[-N]",
    "path": "PATH",
    "file": "FILE",
    "source": "LIST",
}
_OTHERS = {
    "config": (Path | None, "Read settings from here, in place of wordkiln.toml."),
    "reset": (bool, "Forget the settings that the build folder remembers."),
}


def print_json(answer: Any) -> None:
    """JSON is UTF-8. On any other output only ASCII, with escapes, reads the same to everyone."""
    is_utf8 = getattr(sys.stdout, "encoding", None) == "utf-8"
    print(json.dumps(answer, ensure_ascii=not is_utf8))


def check_one_target(output: Path | None, as_json: bool) -> None:
    if output and as_json:
        raise InputError(
            "--json prints, and --output writes a file. Give only one; "
            "an --output that ends in .json gets the same JSON."
        )


def with_settings(*names: str) -> Callable[[Command], Command]:
    """Give a command these settings' flags, and --out and --config, in its `flags` parameter."""
    added = list(dict.fromkeys([*names, "out", "config"]))

    def decorate(function: Command) -> Command:
        @wraps(function)
        def command(**arguments: Any) -> None:
            given = {name: arguments.pop(name) for name in added}
            flags = {name: value for name, value in given.items() if value not in (None, [], ())}
            function(flags=flags, **arguments)

        own = inspect.signature(function).parameters.values()
        parameters = [*(each for each in own if each.name != "flags"), *map(_parameter, added)]
        return with_parameters(command, parameters)

    return decorate


def with_parameters(command: Command, parameters: list[inspect.Parameter]) -> Command:
    """Make Typer see these parameters, in place of those that the command was written with."""
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    return command


def stored_build(flags: Flags) -> "StoredBuild":
    """The build in --out."""
    from wordkiln._analysis.analysis import StoredBuild
    from wordkiln._runner.folder import BuildFolder

    return StoredBuild(BuildFolder.open(Request.of(flags).out))


def own_messages(flags: Flags, build: "StoredBuild | None") -> Path | None:
    """The catalogue that --messages or the config file names, or that the build remembers."""
    remembered = build.folder.settings.messages if build else None
    path = Request.of(flags).values.get("messages", remembered)
    return Path(path) if path else None


def _parameter(name: str) -> inspect.Parameter:
    kind: Any
    if name in _OTHERS:
        kind, text = _OTHERS[name]
        option = typer.Option(flag_of(name), help=text, rich_help_panel=RUN)
    else:
        rule, default = RULES[name], to_json(getattr(Settings, name))
        kind = {"number": int, "flag": bool}.get(rule.kind, str)
        kind = (list[kind] if rule.many else kind) | None
        spelling = flag_of(name)
        if rule.kind == "flag" and rule.remembered:
            opposite = f"--no-{spelling[2:]}".replace("no-no-", "")
            spelling = f"{spelling}/{opposite}"
        shown = ", ".join(default) if rule.many else default
        option = typer.Option(
            spelling,
            help=rule.help + (f" Default: {shown}." if shown else ""),
            metavar="|".join(rule.choices) or _METAVARS.get(rule.kind),
            show_default=False,
            rich_help_panel=rule.group,
        )
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind, option]
    )
