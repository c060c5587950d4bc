"""What a letter is, and how each language cases its letters."""

import unicodedata
from dataclasses import dataclass


def split_letters(word: str) -> list[str]:
    """The letters of a folded word: base characters, each with its combining marks.

    Greek final sigma is the letter σ.
    """
    if word.isascii():
        return list(word)
    letters: list[str] = []
    for character in word.replace("ς", "σ"):
        if letters and unicodedata.category(character).startswith("M"):
            letters[-1] += character
        else:
            letters.append(character)
    return letters


@dataclass(frozen=True)
class Language:
    """The rules that turn typed text into a word, and a word into capitals."""

    code: str = "en"
    fold_accents: bool = False

    def fold(self, text: str) -> str:
        """Typed text as the dictionary spells it."""
        return unicodedata.normalize("NFC", text.strip().lower())

    def upper(self, word: str) -> str:
        """A word in capitals, with as many letters as it had."""
        return word.upper()
