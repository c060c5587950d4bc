"""Clues that show some of a word's letters."""

from wordkiln._games.cards import BLANK
from wordkiln._languages.language import Language, shown_letters


def clue(word: str, language: Language) -> str:
    """A word in capitals with every second letter hidden: `crate` gives `C_A_E`."""
    letters = shown_letters(word)
    return "".join(
        BLANK if place % 2 else language.upper(letter) for place, letter in enumerate(letters)
    )
