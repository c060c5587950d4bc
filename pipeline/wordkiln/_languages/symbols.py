"""What counts as one letter in a list of transcriptions: the rules behind `--symbols`."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar

from wordkiln._base.errors import InputError
from wordkiln._languages.language import INVISIBLE, Language

_TIE_BARS = "\u0361\u035c"
_NOT_SOUNDS = re.compile(r"[ˈˌ'.‿|‖\s]")
"""IPA's marks for stress, syllables and phrases. Many people type ' for ˈ."""
_STRESS_DIGIT = re.compile(r"[012](?<=[^\W\d].)(?= |$)")
_INVISIBLE = re.compile(f"[{INVISIBLE}]")


@dataclass(frozen=True)
class Notation(Language):
    """Stands in for a `Language` where the words are transcriptions. Case is never changed.

    >>> Notation(symbols="ipa").split("t͡ʃɪpʰ"), Notation(symbols="exact").split("b§ZuR")
    (['t͡ʃ', 'ɪ', 'pʰ'], ['b', '§', 'Z', 'u', 'R'])
    """

    symbols: str = "spaces"
    ignore_stress: bool = False
    key_separator: ClassVar[str] = " "

    def fold(self, text: str | Sequence[str]) -> str:
        """A transcription as the dictionary writes it: `K AE1 T` for `/K  AE1 T/`."""
        if not isinstance(text, str):
            text = self._joined(text)
        text = (text if text.isascii() else _INVISIBLE.sub("", text)).strip()
        if text.startswith(("/", "[")) and len(text) > 2 and text[0] + text[-1] in ("//", "[]"):
            text = text[1:-1]
        text = _NOT_SOUNDS.sub("", text) if self.symbols == "ipa" else " ".join(text.split())
        if self.ignore_stress:
            text = _STRESS_DIGIT.sub("", text)
        return unicodedata.normalize("NFC", text)

    def fold_spelling(self, text: str) -> str:
        """A word in ordinary spelling, folded as in any other list."""
        return super().fold(text)

    def upper(self, word: str) -> str:
        return word

    def split(self, word: str) -> list[str]:
        """The symbols of a folded transcription."""
        if self.symbols == "spaces":
            return word.split()
        symbols: list[str] = []
        is_open = False  # Whether the last symbol takes in the next character, whatever that is.
        for character in word:
            is_mark = _is_mark(character, self.symbols == "ipa")
            if symbols and (is_open or is_mark):
                symbols[-1] += character
            else:
                symbols.append(character)
            # A mark at the very start belongs to the first segment, as in ⁿd.
            is_leading = is_mark and (is_open or symbols == [character])
            is_open = self.symbols == "ipa" and (character in _TIE_BARS or is_leading)
        return symbols

    def _joined(self, symbols: Sequence[str]) -> str:
        if self.symbols != "spaces":
            raise InputError(f"{symbols!r} is not a string. Tuples need symbols='spaces'.")
        if not all(isinstance(each, str) and [each] == each.split() for each in symbols):
            raise InputError(f"Each symbol must be a string without spaces, unlike in {symbols!r}.")
        return " ".join(symbols)


def language_of(settings: Mapping[str, Any]) -> Language:
    """The rules for a list that is read with these settings. Older builds have no `symbols`."""
    code, symbols = settings["language"], settings.get("symbols", "letters")
    if symbols == "letters":
        return Language(code, settings["fold_accents"])
    return Notation(code, symbols=symbols, ignore_stress=settings["ignore_stress"])


@cache
def _is_mark(character: str, in_ipa: bool) -> bool:
    """Combining marks; in IPA also modifiers such as ʰ, ː and ˞, and a colon typed for ː."""
    category = unicodedata.category(character)
    return category[0] == "M" or (in_ipa and (category in ("Lm", "Sk") or character == ":"))
