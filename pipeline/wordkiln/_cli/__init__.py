"""The `wordkiln` command. Modules here import heavy libraries only inside their functions."""

import io
import logging
import os
import sys
from importlib import import_module
from importlib.util import find_spec
from typing import Annotated

import typer

from wordkiln._cli import building, queries
from wordkiln._errors import WordkilnError
from wordkiln._messages import log
from wordkiln._stages import STAGES
from wordkiln._version import __version__

BAD_INPUT = 2

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"wordkiln {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    """Word graphs, exact best play, puzzle packs and daily schedules from any word list."""


for _command in (building.build, queries.route, queries.score, building.clean):
    app.command()(_command)
for _stage in STAGES.values():
    if not find_spec(f"{__name__}.{_stage.name}"):
        app.command(_stage.name, rich_help_panel="Stages")(building.stage_command(_stage))
for _name in ("download", "packs", "verify", "today", "book", "export", "play", "site"):
    if _name in sys.argv and find_spec(f"{__name__}.{_name}"):
        _found = getattr(import_module(f"{__name__}.{_name}"), _name)
        if isinstance(_found, typer.Typer):
            app.add_typer(_found, name=_name)
        else:
            app.command(_name)(_found)


class _ToStderr(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        from tqdm import tqdm

        prefix = "warning: " if record.levelno >= logging.WARNING else ""
        tqdm.write(prefix + record.getMessage(), file=sys.stderr)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # OpenBLAS is never used, and its idle threads would spin on cores that --jobs has ruled out.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    log.addHandler(_ToStderr())
    log.setLevel(logging.INFO)
    try:
        app(prog_name="wordkiln")
    except WordkilnError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)
    except MemoryError:
        print("error: Out of memory. Use a shorter list or a larger machine.", file=sys.stderr)
        sys.exit(BAD_INPUT)
