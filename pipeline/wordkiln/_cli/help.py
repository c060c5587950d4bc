"""What `--help` and `--help-all` print.

A command's docstring is its help: a summary, then a paragraph of examples. `--help`
lists the command's own flags, and those of its settings that an example uses. `--help-all` lists
every flag, by group. So a new setting lengthens no `--help`, until an example shows it.
"""

import re
import textwrap
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

_WIDTH = 79
_FLAG_COLUMN = 26
_MOST_DESCRIBED = 8
_VALUE_NAMES = {"int": "N", "float": "N", "path": "PATH", "str": "TEXT"}

Row = tuple[str, str]
"""A flag or a command, and what it does."""


class HelpfulCommand(TyperCommand):
    """A command with a short `--help`, a whole `--help-all`, and `-o` for its `--output`."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        for each in self.params:
            if each.opts == ["--output"]:
                each.opts.append("-o")
        self.params.append(_help_all_flag())

    def format_help(self, ctx: Any, formatter: Any) -> None:
        shown_in_examples = set(re.findall(r"(?<!\S)--[\w-]+", self.help or ""))
        parameters: list[Any] = [each for each in self.params if each.expose_value]
        sections: dict[str, list[Row]] = {"Arguments": [], "Flags": []}
        names, left_out = [], 0
        for each in parameters:
            if each.param_type_name == "argument":
                name = (each.metavar or each.name.upper()).strip("[].")
                names.append((name if each.required else f"[{name}]") + "..." * (each.nargs != 1))
                sections["Arguments"].append((name, each.help or ""))
            elif "help_all" in ctx.meta:
                sections.setdefault(each.rich_help_panel or "Flags", []).append(_row(each, ctx))
            elif not each.rich_help_panel or shown_in_examples & {*each.opts, *each.secondary_opts}:
                sections["Flags"].append(_row(each, ctx))
            else:
                left_out += 1
        if left_out:
            sections["Flags"].append(("--help-all", f"List every flag: there are {left_out} more."))
        formatter.write(_page([ctx.command_path, *names, "[FLAGS]"], self.help, sections))


class HelpfulGroup(TyperGroup):
    """A command that holds others, and lists them by group. `--help` only names a long group's."""

    def __init__(self, **keywords: Any) -> None:
        super().__init__(**keywords)
        self.params.append(_help_all_flag())

    def format_help(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[Row]] = defaultdict(list)
        commands: dict[str, Any] = dict(self.commands)
        for name, each in commands.items():
            sections[each.rich_help_panel or "Commands"].append((name, _summary(each.help)))
        for title, rows in sections.items():
            if len(rows) > _MOST_DESCRIBED and "help_all" not in ctx.meta:
                names = _wrap(", ".join(name for name, _ in rows), _WIDTH - 2)
                sections[title] = [(line, "") for line in names]
                sections[title].append(("--help-all", "Say what each of these does."))
        formatter.write(_page([ctx.command_path, "COMMAND"], self.help, sections))


def _show_all(ctx: typer.Context, wanted: bool) -> None:
    if wanted:
        ctx.meta["help_all"] = True
        print(ctx.get_help())
        raise typer.Exit


@cache
def _help_all_flag() -> Any:
    """Typer makes flags only from a function's parameters."""
    option = typer.Option("--help-all", callback=_show_all, is_eager=True, expose_value=False)

    def holder(wanted: Annotated[bool, option] = False) -> None: ...

    app = typer.Typer(add_completion=False)
    app.command()(holder)
    return typer.main.get_command(app).params[0]


def _row(flag: Any, ctx: Any) -> Row:
    spelling = ", ".join([*sorted(flag.opts, key=len), *flag.secondary_opts])
    if flag.is_flag:
        return spelling, flag.help or ""
    kind = flag.display_type(ctx).strip("<>").removeprefix("list[").removesuffix("]")
    text = flag.help or ""
    if flag.required:
        text += " Required."
    elif flag.default is not None:
        text += f" Default: {flag.default}."
    if flag.multiple and "Repeat" not in text:
        text += " Repeatable."
    return f"{spelling} {flag.metavar or _VALUE_NAMES.get(kind, kind)}", text


def _summary(docstring: str | None) -> str:
    return (docstring or "").partition("\n\n")[0]


def _page(usage: list[str], docstring: str | None, sections: dict[str, list[Row]]) -> str:
    parts = [f"Usage: {' '.join(usage)}"]
    for paragraph in (docstring or "").split("\n\n"):
        if paragraph.lstrip().startswith("wordkiln "):
            parts.append("Examples:\n" + textwrap.indent(textwrap.dedent(paragraph), "  "))
        else:
            parts.append("\n".join(_wrap(paragraph, _WIDTH)))
    names = (name for rows in sections.values() for name, text in rows if text)
    column = max(len(name) + 4 for name in names if len(name) + 4 <= _FLAG_COLUMN)
    parts += [
        "\n".join([f"{title}:", *_lines(rows, column)]) for title, rows in sections.items() if rows
    ]
    return "\n\n".join(parts)


def _lines(rows: list[Row], column: int) -> Iterable[str]:
    for name, text in rows:
        left = f"  {name}  "
        if len(left) > column or not text:
            yield left.rstrip()
            left = ""
        for line in _wrap(text, _WIDTH - column):
            yield (left.ljust(column) + line).rstrip()
            left = ""


def _wrap(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)
