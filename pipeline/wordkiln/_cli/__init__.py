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
    card,
    exporting,
    play,
    queries,
    site,
    today,
    verify,
    words,
)
from wordkiln._cli.help import HelpfulCommand, HelpfulGroup
from wordkiln._cli.options import Command
from wordkiln._stages import STAGES

BAD_INPUT = 2


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"wordkiln {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    """Word graphs, exact best play, puzzle packs and daily schedules from any word list.

    wordkiln build
    wordkiln route cold warm
    wordkiln packs --help
    wordkiln --version
    """


_SECTIONS: dict[str, tuple[Command, ...]] = {
    "Build": (building.build, building.download, verify.verify, building.clean),
    "Ask and play": (queries.route, queries.score, words.words, today.today),
    "Analyse": (analyst.measure, analyst.compare),
    "Publish": (book.book, card.card, site.site, site.init, exporting.messages, exporting.export),
    "Run one stage, after those it needs": tuple(map(building.stage_command, STAGES.values())),
}


def make_app(wanted: str = "") -> typer.Typer:
    """The program. If `wanted` is a command it has no other, as Typer is slow to set up flags."""
    app = typer.Typer(
        cls=HelpfulGroup,
        callback=_root,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    every = [(title, each) for title, commands in _SECTIONS.items() for each in commands]
    named = [(title, each) for title, each in every if each.__name__ == wanted]
    if wanted != "play":
        for title, command in named or every:
            app.command(cls=HelpfulCommand, rich_help_panel=title)(command)
    if not named:
        app.add_typer(play.play, name="play", rich_help_panel="Ask and play")
    return app


class _ToStderr(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        text = "warning: " * (record.levelno >= logging.WARNING) + record.getMessage()
        if sys.stderr.isatty():
            from tqdm import tqdm

            tqdm.write(text, file=sys.stderr)  # It keeps clear of the progress bars.
        else:
            sys.stderr.write(f"{text}\n")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    tune_for_builds()
    log.addHandler(_ToStderr())
    log.setLevel(logging.INFO)
    try:
        make_app(*sys.argv[1:2])(prog_name="wordkiln")
    except WordkilnError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)
    except MemoryError:
        print("error: Out of memory. Use a shorter list or a larger machine.", file=sys.stderr)
        sys.exit(BAD_INPUT)
    finally:
        gc.freeze()  # Spares the last collection, of a heap that is about to go.
