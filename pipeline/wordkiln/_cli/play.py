"""`play`: the three games in the terminal."""

import time
from enum import StrEnum
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from wordkiln._base.errors import InputError, NoRouteError
from wordkiln._base.messages import log
from wordkiln._cli.options import Flags, with_settings
from wordkiln._cli.queries import LIST_SETTINGS, analysis_for
from wordkiln._play import terminal
from wordkiln._puzzles.contract import Puzzle

play = typer.Typer(no_args_is_help=True, help="Play Wordiff, a ladder or Anagram Survival.")


class Level(StrEnum):
    EASY = "easy"
    PERFECT = "perfect"


class Size(StrEnum):
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"


IdOption = Annotated[
    str | None, typer.Option("--id", metavar="ID", help="A pack's puzzle; the id's start will do.")
]
PackOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Look for --id here, not in the build's pack.")
]
DateOption = Annotated[
    str | None, typer.Option("--date", metavar="DATE", help="Another day's puzzle.")
]
SeedOption = Annotated[int | None, typer.Option(metavar="N", help="Repeat the random choices.")]


@play.command()
@with_settings(*LIST_SETTINGS)
def wordiff(
    flags: Flags,
    players: Annotated[
        list[str] | None, typer.Option(metavar="NAMES", help="In turn order, as in Ann,Bob.")
    ] = None,
    start_word: Annotated[
        str | None, typer.Option(metavar="WORD", help="3 or 4 letters. Default: a random word.")
    ] = None,
    puzzle_id: IdOption = None,
    pack: PackOption = None,
    date: DateOption = None,
    seed: SeedOption = None,
    time_limit: Annotated[
        str | None, typer.Option(metavar="SECONDS", help="For the whole game; 0 for none.")
    ] = None,
    bot: Annotated[Level | None, typer.Option(help="Add a computer player.")] = None,
    bot_first: Annotated[bool, typer.Option("--bot-first", help="Let it move first.")] = False,
) -> None:
    """Take turns to change one letter. Who cannot, loses."""
    from wordkiln._play import wordiff as rules
    from wordkiln._play import wordiff_dialogue as dialogue

    _check_choice({"--start-word": start_word, "--id": puzzle_id, "--date": date}, pack)
    if bot_first and not bot:
        raise InputError("--bot-first needs a computer player. Add --bot easy or --bot perfect.")
    limit = dialogue.seconds_from(time_limit or "")
    with terminal.session():
        analysis, chance = analysis_for(flags), Random(seed)
        if puzzle_id is not None or date is not None:
            start_word = _published("wordiff", flags, puzzle_id, pack, date)["start"]
        if start_word is None:
            start = rules.random_start(analysis, chance)
        else:
            start = rules.chosen_start(analysis, start_word)
        names = dialogue.players_from(players or [], with_bot=bot is not None)
        # A script that names its players expects its first line to be a move.
        if time_limit is None and (not players or terminal.is_interactive()):
            limit = dialogue.ask_time_limit()
        computer = None
        if bot:
            if bot is Level.PERFECT and len(names) > 1:
                log.warning("Perfect play is for two players. With more, the computer can lose.")
            computer = (rules.PerfectBot if bot is Level.PERFECT else rules.Bot)(analysis, chance)
            names.insert(0 if bot_first else len(names), dialogue.BOT_NAME)
        game = rules.WordiffGame(analysis, start, names, time.monotonic, limit)
        dialogue.play_wordiff(game, computer)


@play.command()
@with_settings(*LIST_SETTINGS, "ledger", "today")
def ladder(
    flags: Flags,
    start: Annotated[str | None, typer.Argument(metavar="FROM", help="The first word.")] = None,
    end: Annotated[str | None, typer.Argument(metavar="TO", help="The last word.")] = None,
    puzzle_id: IdOption = None,
    pack: PackOption = None,
    date: DateOption = None,
) -> None:
    """Turn one word into another. With no words, play today's ladder."""
    from wordkiln._play.ladder import LadderGame
    from wordkiln._play.solo_dialogue import LadderDialogue

    _check_choice({"words": start, "--id": puzzle_id, "--date": date}, pack)
    if start is not None and end is None:
        raise InputError("A ladder needs two words, as in `wordkiln play ladder cat dog`.")
    with terminal.session():
        analysis, puzzle = analysis_for(flags), {"start": start, "end": end}
        if start is None:
            puzzle = _published("ladder", flags, puzzle_id, pack, date)
        try:
            game = LadderGame(
                analysis, *(analysis.number(str(puzzle[at])) for at in ("start", "end"))
            )
        except NoRouteError as reason:
            print(reason)
            raise typer.Exit(1) from reason
        _warn_if_changed(puzzle, "par", game.par)
        LadderDialogue(game).run()


@play.command()
@with_settings(*LIST_SETTINGS, "ledger", "today")
def survival(
    flags: Flags,
    word: Annotated[str | None, typer.Argument(help="The starting word.")] = None,
    size: Annotated[
        Size | None, typer.Option(help="Start from a random word of this size.")
    ] = None,
    puzzle_id: IdOption = None,
    pack: PackOption = None,
    date: DateOption = None,
    seed: SeedOption = None,
) -> None:
    """Spell each word from the one before, for as long as you can. With no word, play today's."""
    from wordkiln._play.solo_dialogue import SurvivalDialogue
    from wordkiln._play.survival import SurvivalGame, random_start

    _check_choice({"a word": word, "--size": size, "--id": puzzle_id, "--date": date}, pack)
    with terminal.session():
        analysis, puzzle = analysis_for(flags), {"start": word}
        if size:
            puzzle = {"start": analysis.lexicon.word(random_start(analysis, size, Random(seed)))}
        elif word is None:
            puzzle = _published("survival", flags, puzzle_id, pack, date)
        game = SurvivalGame(analysis, analysis.number(str(puzzle["start"])))
        _warn_if_changed(puzzle, "max_score", len(game.solution) - 1)
        SurvivalDialogue(game).run()


def _check_choice(ways: dict[str, object], pack: Path | None) -> None:
    given = [name for name, value in ways.items() if value is not None]
    if len(given) > 1:
        raise InputError(f"Both {given[0]} and {given[1]} choose the puzzle. Give only one.")
    if pack and given != ["--id"]:
        raise InputError(f"--pack needs --id, to say which puzzle of {pack} to play.")


def _published(
    game: str, flags: Flags, puzzle_id: str | None, pack: Path | None, date: str | None
) -> Puzzle:
    from wordkiln._play.choosing import daily_puzzle, pack_puzzle

    if puzzle_id is None:
        title, puzzle = daily_puzzle(game, flags, date)
    else:
        title, puzzle = pack_puzzle(game, flags, puzzle_id, pack)
    terminal.say(f"{title} ({puzzle['difficulty']})")
    return puzzle


def _warn_if_changed(puzzle: Puzzle, field: str, now: int) -> None:
    if puzzle.get(field, now) != now:
        log.warning(f"This puzzle gives {field} {puzzle[field]}, but on this list it is {now}.")
