"""The `wordkiln` command. Modules here import heavy libraries only inside their functions."""

import gc
import io
import logging
import sys
from typing import Annotated

import typer

from wordkiln._base.errors import WordkilnError
from wordkiln._base.messages import log
from wordkiln._base.processes import tune_for_builds
from wordkiln._base.version import __version__
from wordkiln._cli import (
    analyst,
    book,
    building,
    download,
    export,
    messages,
    packs,
    play,
    queries,
    site,
    today,
    verify,
    words,
)
from wordkiln._stages import STAGES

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


for _command in (building.build, download.download, verify.verify, building.clean):
    app.command(rich_help_panel="Build")(_command)
for _command in (queries.route, queries.score, words.words, today.today):
    app.command(rich_help_panel="Ask and play")(_command)
app.add_typer(play.play, name="play", rich_help_panel="Ask and play")
for _command in (analyst.measure, analyst.compare):
    app.command(rich_help_panel="Analyse")(_command)
for _command in (book.book, site.site, messages.messages, export.export):
    app.command(rich_help_panel="Publish")(_command)
for _stage in STAGES.values():
    _command = packs.packs if _stage.name == "packs" else building.stage_command(_stage)
    app.command(_stage.name, rich_help_panel="Run one stage, after those it needs")(_command)


class _ToStderr(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        from tqdm import tqdm

        prefix = "warning: " if record.levelno >= logging.WARNING else ""
        tqdm.write(prefix + record.getMessage(), file=sys.stderr)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    tune_for_builds()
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
    finally:
        gc.freeze()  # Spares the last collection, of a heap that is about to go.
