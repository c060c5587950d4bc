"""`play`: each game's own command, with the flags that they all share."""

import inspect
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from wordkiln._base.errors import InputError
from wordkiln._cli.help import HelpfulCommand, HelpfulGroup
from wordkiln._cli.options import Command, Flags, with_parameters, with_settings
from wordkiln._cli.queries import LIST_SETTINGS, analysis_for
from wordkiln._games import terminal
from wordkiln._games.contract import Game, Puzzle, all_games
from wordkiln._runner.config import Request
from wordkiln._runner.folder import BuildFolder
from wordkiln._schedule.reading import day_for, moment_for, open_ledger

if TYPE_CHECKING:
    from wordkiln._analysis.analysis import Analysis

play = typer.Typer(
    cls=HelpfulGroup,
    no_args_is_help=True,
    help="""Play a game in the terminal.

        wordkiln play ladder cold warm
        wordkiln play survival react
        wordkiln play wordiff --players Ann --bot perfect
    """,
)


@dataclass(frozen=True)
class _Host:
    """A `play.host.Host`."""

    game: str
    flags: Flags
    puzzle_id: str | None
    pack: Path | None
    date: str | None

    def check_choice(self, ways: Mapping[str, object]) -> bool:
        every = {**ways, "--id": self.puzzle_id, "--date": self.date}
        given = [name for name, value in every.items() if value is not None]
        if len(given) > 1:
            raise InputError(f"Both {given[0]} and {given[1]} choose the puzzle. Give only one.")
        if self.pack and given != ["--id"]:
            raise InputError(f"--pack needs --id, to say which puzzle of {self.pack} to play.")
        return given in (["--id"], ["--date"])

    def analysis(self) -> "Analysis":
        analysis = analysis_for(self.flags)
        analysis.check_playable()
        return analysis

    def published(self) -> Puzzle:
        title, puzzle = self._daily() if self.puzzle_id is None else self._packed(self.puzzle_id)
        terminal.say(f"{title} ({puzzle['difficulty']})")
        return puzzle

    def _daily(self) -> tuple[str, Puzzle]:
        day = day_for(open_ledger(self.flags), moment_for(self.date or self.flags.get("today")))
        if self.game not in day.puzzles:
            raise InputError(
                f"The schedule has no {self.game} puzzle for {day.date}. Name your own words."
            )
        return f"No. {day.number}, {day.date}", day.puzzles[self.game]

    def _packed(self, wanted: str) -> tuple[str, Puzzle]:
        """The puzzle with an id, or the beginning of one."""
        from wordkiln._puzzles.pack_files import read_pack

        out = Request.of(self.flags).out
        path = self.pack or BuildFolder.open(out).file("packs", f"{self.game}.json")
        pack = read_pack(path)
        if pack["game"] != self.game:
            raise InputError(
                f"{path} is a {pack['game']} pack. Use `wordkiln play {pack['game']}`."
            )
        alike = [each for each in pack["puzzles"] if each["id"].startswith(wanted)]
        found = [each for each in alike if each["id"] == wanted][:1] or alike
        if not found:
            raise InputError(f"{path} has no puzzle with the id {wanted!r}. Check --id and --pack.")
        if len(found) > 1:
            raise InputError(
                f"{len(found)} ids in {path} begin with {wanted!r}. Give more of the id."
            )
        return f"Puzzle {found[0]['id']}", found[0]


def _command(game: Game) -> Command:
    def command(
        flags: Flags,
        *,
        puzzle_id: Annotated[
            str | None,
            typer.Option("--id", metavar="ID", help="A pack's puzzle; the id's start will do."),
        ] = None,
        pack: Annotated[
            Path | None,
            typer.Option(metavar="FILE", help="Look for --id here, not in the build's pack."),
        ] = None,
        date: Annotated[
            str | None, typer.Option("--date", metavar="DATE", help="Another day's puzzle.")
        ] = None,
        **own: Any,
    ) -> None:
        with terminal.session():
            game.command(_Host(game.name, flags, puzzle_id, pack, date), **own)

    _, *own = inspect.signature(game.command).parameters.values()
    _, *shared, _ = inspect.signature(command).parameters.values()
    examples = ("", " --date 2027-01-01", " --out german")
    lines = (f"wordkiln play {game.name}{flags}" for flags in examples)
    command.__doc__ = "\n".join([inspect.getdoc(game.command) or "", "", *lines])
    return with_settings(*LIST_SETTINGS, "ledger", "today")(with_parameters(command, own + shared))


for _game in all_games():
    play.command(_game.name, cls=HelpfulCommand)(_command(_game))
