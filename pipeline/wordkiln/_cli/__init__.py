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

app = typer.Typer(
    cls=HelpfulGroup,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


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
    "Publish": (book.book, site.site, exporting.messages, exporting.export),
    "Run one stage, after those it needs": tuple(map(building.stage_command, STAGES.values())),
}
for _section, _commands in _SECTIONS.items():
    for _command in _commands:
        app.command(_command.__name__, cls=HelpfulCommand, rich_help_panel=_section)(_command)
app.add_typer(play.play, name="play", rich_help_panel="Ask and play")


class _ToStderr(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        text = "warning: " * (record.levelno >= logging.WARNING) + record.getMessage()
        if sys.stderr.isatty():
            from tqdm import tqdm

            tqdm.write(text, file=sys.stderr)  # It keeps clear of the progress bars.
        else:
            sys.stderr.write(f"{text}\n")


def _drop_other_commands(name: str) -> None:
    """Typer would prepare the flags of every command, which takes longer than most queries."""
    named = [each for each in app.registered_commands if each.name == name]
    if named or name == "play":
        app.registered_commands = named


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    tune_for_builds()
    _drop_other_commands("".join(sys.argv[1:2]))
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
