"""The hash of the original Anagram Survival game, for games that already go by it."""

from collections.abc import Sequence

from wordkiln._base.errors import InputError, WordkilnError
from wordkiln._games.contract import Pool, Puzzle
from wordkiln._games.registry import all_games
from wordkiln._schedule.day import Day

METHOD = "universal-hash"
MODULUS = 31
FAULT = (
    f"--method {METHOD} reaches only the first {MODULUS} starting words in alphabetical order, "
    "so they repeat often. Use it only for a game that already goes by it."
)


def games() -> list[str]:
    """The games that this method can schedule."""
    return [game.name for game in all_games() if game.has_universal_hash]


def universal_index(day: Day, size: int) -> int:
    """The place of a day's word among `size` starting words in alphabetical order."""
    value = 0
    for character in str(day.start // day.hours):
        value = (13 * value + ord(character)) % MODULUS
    return 7 * value % MODULUS % size


def puzzle_for(day: Day, words: Sequence[str], pool: Pool) -> Puzzle | None:
    """The puzzle on a day's word. No other may stand in, as the game works the word out itself."""
    if not words:
        return None
    word = words[universal_index(day, len(words))]
    try:
        return pool.make(word)
    except WordkilnError as error:
        raise InputError(
            f"--method {METHOD} gives {day.date} the word {word!r}, which cannot be published: "
            f"{error} Pin another word on that day, or use --method keyed-hash."
        ) from error
