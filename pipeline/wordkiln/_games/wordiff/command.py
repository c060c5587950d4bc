"""`wordkiln play wordiff`."""

import time
from enum import StrEnum
from random import Random
from typing import Annotated

import typer

from wordkiln._base.errors import InputError
from wordkiln._base.messages import log
from wordkiln._games.play import terminal
from wordkiln._games.play.host import Host, SeedOption


class Level(StrEnum):
    EASY = "easy"
    PERFECT = "perfect"


def play(
    host: Host,
    players: Annotated[
        list[str] | None, typer.Option(metavar="NAMES", help="In turn order, as in Ann,Bob.")
    ] = None,
    start_word: Annotated[
        str | None, typer.Option(metavar="WORD", help="3 or 4 letters. Default: a random word.")
    ] = None,
    seed: SeedOption = None,
    time_limit: Annotated[
        str | None, typer.Option(metavar="SECONDS", help="For the whole game; 0 for none.")
    ] = None,
    bot: Annotated[Level | None, typer.Option(help="Add a computer player.")] = None,
    bot_first: Annotated[bool, typer.Option("--bot-first", help="Let it move first.")] = False,
) -> None:
    """Take turns to name a word one move from the last. Who cannot, loses."""
    from wordkiln._games.wordiff import dialogue
    from wordkiln._games.wordiff import play as rules

    is_published = host.check_choice({"--start-word": start_word})
    if bot_first and not bot:
        raise InputError("--bot-first needs a computer player. Add --bot easy or --bot perfect.")
    limit = dialogue.seconds_from(time_limit or "")
    analysis, chance = host.analysis(), Random(seed)
    if is_published:
        start_word = host.published()["start"]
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
    dialogue.play_wordiff(
        rules.WordiffPlay(analysis, start, names, time.monotonic, limit), computer
    )
