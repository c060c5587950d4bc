"""The failures that a caller can expect. Each message gives the cause and the remedy."""

from collections.abc import Sequence

NO_GAMES = (
    "No game or puzzle is made of transcriptions. Use a list of ordinary words, without --symbols."
)


class WordkilnError(Exception):
    """The base of every expected failure."""


class InputError(WordkilnError):
    """A file, a setting or an argument cannot be used."""


class BuildError(WordkilnError):
    """A build folder is missing, damaged, out of date or cannot be written."""


class UnknownWordError(InputError):
    """A word is not accepted. `suggestions` holds near ones that are."""

    def __init__(self, word: str, suggestions: Sequence[str] = ()) -> None:
        super().__init__(word, suggestions)
        self.word = word
        self.suggestions = tuple(suggestions)

    def __str__(self) -> str:
        hint = f" Did you mean {', '.join(self.suggestions)}?" if self.suggestions else ""
        return f"{self.word!r} is not in the dictionary.{hint}"


class NoRouteError(WordkilnError):
    """Two accepted words lie in different components of the edit graph."""
