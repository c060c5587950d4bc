"""A puzzle's name, which is the same in every build."""

import hashlib

_DIGITS = 16


def puzzle_id(game: str, moves: str, start: str, end: str | None = None) -> str:
    """A hash of the game, its rules and its folded words. Survival has no use for `moves`.

    It begins with the game's initial, so that no spreadsheet takes it for a number.
    """
    rules = "anagram" if game == "survival" else moves
    text = "\n".join((game, rules, start, end or ""))
    return game[0] + hashlib.sha256(text.encode()).hexdigest()[:_DIGITS]
