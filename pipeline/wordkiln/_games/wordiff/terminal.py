"""`wordkiln play wordiff`."""

import math
import time
from collections.abc import Sequence
from enum import StrEnum
from random import Random
from typing import TYPE_CHECKING, Annotated

import typer

from wordkiln._base.errors import InputError
from wordkiln._base.messages import counted, log
from wordkiln._games.play import capitals
from wordkiln._games.terminal import Host, SeedOption, ask, intended, is_interactive, say
from wordkiln._games.wordiff import MIN_LETTERS

if TYPE_CHECKING:
    from wordkiln._games.wordiff.play import Bot, Ending, WordiffPlay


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
    from wordkiln._games.wordiff import play as rules

    is_published = host.check_choice({"--start-word": start_word})
    if bot_first and not bot:
        raise InputError("--bot-first needs a computer player. Add --bot easy or --bot perfect.")
    limit = seconds_from(time_limit or "")
    analysis, chance = host.analysis(), Random(seed)
    if is_published:
        start_word = host.published()["start"]
    if start_word is None:
        start = rules.random_start(analysis, chance)
    else:
        start = rules.chosen_start(analysis, start_word)
    names = players_from(players or [], with_bot=bot is not None)
    # A script that names its players expects its first line to be a move.
    if time_limit is None and (not players or is_interactive()):
        limit = ask_time_limit()
    computer = None
    if bot:
        if bot is Level.PERFECT and len(names) > 1:
            log.warning("Perfect play is for two players. With more, the computer can lose.")
        computer = (rules.PerfectBot if bot is Level.PERFECT else rules.Bot)(analysis, chance)
        names.insert(0 if bot_first else len(names), BOT_NAME)
    play_wordiff(rules.WordiffPlay(analysis, start, names, time.monotonic, limit), computer)


BOT_NAME = "Computer"


def players_from(lists: Sequence[str], with_bot: bool) -> list[str]:
    """The people named in --players; or, with none, those who answer the question."""
    needed = 1 if with_bot else 2
    names: list[str] = []
    for text in lists:
        names = _joined(names, text, with_bot)
    if lists and len(names) < needed:
        raise InputError(
            "Wordiff needs two players. Give --players Ann,Bob, or one name and --bot."
        )
    first_question = "Your name: " if with_bot else "Players' names, with commas between: "
    while len(names) < needed:
        try:
            names = _joined(names, ask("Next player: " if names else first_question), with_bot)
        except InputError as error:
            say(str(error))
    return names


def _joined(names: list[str], text: str, with_bot: bool) -> list[str]:
    joined = names.copy()
    for name in filter(None, map(str.strip, text.split(","))):
        if name in joined or (with_bot and name == BOT_NAME):
            raise InputError(f"Two players are called {name!r}. Give each another name.")
        joined.append(name)
    return joined


def seconds_from(text: str) -> float | None:
    """A typed time limit, where nothing and 0 mean none."""
    try:
        seconds = float(text or 0)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise InputError(f"{text!r} is not a time limit. Give a number of seconds, or 0 for none.")
    return seconds or None


def ask_time_limit() -> float | None:
    while True:
        try:
            return seconds_from(ask("Time limit for the game in seconds (Enter for none): "))
        except InputError as error:
            say(str(error))


def play_wordiff(game: "WordiffPlay", bot: "Bot | None") -> None:
    lexicon = game.analysis.lexicon
    say(
        f"Wordiff: take turns to {game.analysis.rule.instruction} of the last word. Words have "
        f"{MIN_LETTERS} letters or more, and none may be used twice. An illegal word loses.",
        f"The starting word is {capitals(lexicon, game.played[0])}.",
        "",
    )
    while game.ending is None:
        left = f" ({game.time_limit - game.time_used:.0f} s left)" if game.time_limit else ""
        prompt = f"{game.player}{left}, after {capitals(lexicon, game.played[-1])}: "
        if bot and game.player == BOT_NAME:
            answer = bot.reply(game)
            say(prompt + answer)
        else:
            answer = ask(prompt)
        if answer:
            game.answer(intended(lexicon, answer, game.legal_words()))
    _announce(game, game.ending)


def _announce(game: "WordiffPlay", ending: "Ending") -> None:
    say("", ending.reason)
    if ending.would_have_worked:
        words = (capitals(game.analysis.lexicon, word) for word in ending.would_have_worked)
        say(f"These would have worked: {', '.join(words)}.")
    if game.time_limit and (averages := game.averages()):
        times = (f"{player} {seconds:.2f} s" for player, seconds in averages.items())
        say(f"Average times: {', '.join(times)}.")
    winners = [player for player in game.players if player not in ending.losers]
    verdict = f"{' and '.join(ending.losers)} {'lose' if ending.losers[1:] else 'loses'}"
    winner = f" {winners[0]} wins." if len(winners) == 1 else ""
    say(
        f"{verdict} after {counted(len(game.played) - 1, 'move')}.{winner}" if winners else "A tie."
    )
