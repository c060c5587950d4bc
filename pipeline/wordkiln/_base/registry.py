"""The name of every game, move rule and language that has a record.

Only the names are here, so that the settings can offer them. A record loads on first use.
"""

from wordkiln._base.errors import InputError

GAMES = ("ladder", "survival", "wordiff", "duel")
"""Each has a folder in `_games/`, and an independent check in `_verify/games/`."""

MOVE_RULES = ("edit", "replace", "edit+anagram", "replace+anagram")
"""Each has a record in `_graphs/moves.py`, and a plain twin in `_verify/plain_graph.py`."""

LANGUAGES = ("de", "en", "es", "fr")
"""Each has a folder in `_languages/`. Any other language has at most an alphabet."""


def unknown_name(kind: str, name: object, names: tuple[str, ...]) -> InputError:
    return InputError(f"{name!r} is not a {kind}. They are: {', '.join(names)}.")
