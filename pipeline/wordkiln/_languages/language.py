"""What a letter is, and how each language cases its letters."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, cached_property
from typing import ClassVar

from wordkiln._languages.alphabets import SCRIPTS, Alphabet
from wordkiln._languages.profile import Profile, profile_of

# Soft hyphen, zero-width space, direction marks, word joiner and byte order mark. The last is the
# tatweel, which only stretches the line between two Arabic letters.
INVISIBLE = "\xad\u200b\u200e\u200f\u2060\ufeff\u0640"
BLANKS = "".join(filter(str.isspace, map(chr, range(0x3001)))) + INVISIBLE + "\0"

NON_JOINER = "\u200c"
"""Persian words contain it, but it does not count as a letter."""

MIDDLE_DOT = "·"
"""In Catalan l·l it marks the first l, as an accent would."""

_FINALS = dict(zip("ςךםןףץ", "σכמנפצ", strict=True))
_PLAIN_SHAPES = _FINALS | {NON_JOINER: ""}
SHAPES = "".join(_PLAIN_SHAPES)
"""The characters that a word may hold although they are not among its letters."""

TYPESET = "ĳĲŀĿ\ufb00-\ufb06\ufb50-\ufbff\ufe80-\ufefc\uff66-\uff9f"
"""Ranges of ligatures, of Arabic letters' joined shapes (as a PDF gives) and of half-width kana."""

_TYPESET = re.compile(f"[{TYPESET}]")
# Accents, Hebrew points and Arabic vowel marks. The vowel signs of Indic scripts are not accents.
_ACCENT = re.compile("[\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u0652]")
_UNDECOMPOSED = {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "æ": "ae", "œ": "oe"}
_IDLE_NON_JOINERS = re.compile("^\u200c+|\u200c+(?=\u200c|$)", re.MULTILINE)
_WORD_END = "[\u0591-\u05bd\u05c1\u05c2]*$"
_EARLY_FINAL = re.compile(f"[ςךםןץ]|ף(?!{_WORD_END})", re.MULTILINE)
# Loanwords end in an ordinary פ, as טיפ does, so that letter stays as it was written.
_LAST_LETTER = re.compile(f"[σכמנצ](?<=..)(?={_WORD_END})", re.MULTILINE)
_FINAL_OF = {ordinary: final for final, ordinary in _FINALS.items()}


def plain_shapes(text: str) -> str:
    """Folded text as letters alone: with no final forms, and no non-joiners."""
    for shape, plain in _PLAIN_SHAPES.items():
        text = text.replace(shape, plain)
    return text


def is_mark(character: str) -> bool:
    """Whether a character belongs to the letter before it."""
    return character == MIDDLE_DOT or unicodedata.category(character).startswith("M")


def split_letters(word: str) -> list[str]:
    """The letters of a folded word: base characters, each with its marks.

    A final form, such as ς or ך, is the same letter as its ordinary one.
    """
    return list(word) if word.isascii() else shown_letters(plain_shapes(word))


def shown_letters(word: str) -> list[str]:
    """The same letters as they are written, final forms included."""
    letters: list[str] = []
    for character in word.replace(NON_JOINER, ""):
        if letters and is_mark(character):
            letters[-1] += character
        else:
            letters.append(character)
    return letters


def letters_key(word: str) -> str:
    """What a word shares with its anagrams: its letters in code point order."""
    return "".join(sorted(split_letters(word)))


@dataclass(frozen=True)
class Language:
    """The rules that turn typed text into a word, and a word into capitals."""

    code: str = "en"
    fold_accents: bool = False
    key_separator: ClassVar[str] = ""
    """What stands between the letters in the key of a letter class."""

    @cached_property
    def base(self) -> str:
        """The code without its region: `pt` for `pt-BR`."""
        return re.split("[-_]", self.code.lower())[0]

    @cached_property
    def alphabet(self) -> Alphabet:
        script = "-".join(re.split("[-_]", self.code.lower())[:2])
        return SCRIPTS.get(script, self.profile.alphabet)

    @property
    def profile(self) -> Profile:
        return profile_of(self.base)

    def fold(self, text: str) -> str:
        """Typed text as the dictionary spells it.

        >>> Language("tr").fold(" KIZ"), Language("es", fold_accents=True).fold("Añadió")
        ('kız', 'añadio')
        """
        return self.fold_lines(text.strip(BLANKS))

    def fold_lines(self, text: str) -> str:
        """Fold many trimmed words at once, one a line.

        In order: undo typesetting, compose (NFC), lower the case, replace variants such as Romanian
        ş, remove accents if asked, and write final forms such as ς only at a word's end.
        """
        if text.isascii() and not self.alphabet.dotless_i:
            return text.lower()
        for invisible in INVISIBLE:
            text = text.replace(invisible, "")
        text = _TYPESET.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
        text = _compose(text).replace("İ", "i")
        if self.alphabet.dotless_i:
            text = text.replace("I", "ı")
        text = _compose(text.lower())
        text = self._in_standard_letters(text)
        if self.fold_accents and not text.isascii():
            bare = {ord(each): _without_accents(each, self.alphabet.own) for each in set(text)}
            text = _compose(text.translate(bare))
        return text if text.isascii() else _shaped(text)

    def _in_standard_letters(self, text: str) -> str:
        for variant, standard in zip(self.alphabet.variants, self.alphabet.standard, strict=True):
            text = text.replace(variant, standard)
        return text

    def split(self, word: str) -> list[str]:
        """The letters of a folded word. A `Notation` splits a transcription by other rules."""
        return split_letters(word)

    def upper(self, word: str) -> str:
        """A word in capitals, with as many letters as it had. Lines of words may be passed too.

        >>> Language("de").upper("maße"), Language("tr").upper("iz")
        ('MAẞE', 'İZ')
        """
        if self.alphabet.dotless_i:
            word = word.replace("i", "İ")
        word = word.replace("ß", "ẞ")
        capitals = word.upper()
        if len(capitals) == len(word) and "\u0345" not in word:
            return capitals
        return "".join(map(_capital, word))


def _shaped(text: str) -> str:
    if NON_JOINER in text:
        text = _IDLE_NON_JOINERS.sub("", text)
    if not any(letter in text for letter in (*_FINALS, *_FINAL_OF)):
        return text
    text = _EARLY_FINAL.sub(lambda found: _FINALS[found[0]], text)
    return _LAST_LETTER.sub(lambda found: _FINAL_OF[found[0]], text)


def _compose(text: str) -> str:
    return unicodedata.normalize("NFC", text)


@cache
def _capital(character: str) -> str:
    """The capital, unless it would turn one letter into two, or a mark into a letter."""
    capital = _compose(character.upper())
    same_size = len(split_letters("a" + capital)) == len(split_letters("a" + character))
    return capital if same_size else character


@cache
def _without_accents(character: str, own: str) -> str:
    if character in own:
        return character
    parts = unicodedata.normalize("NFD", character)
    bare = _compose(_ACCENT.sub("", parts))
    # Vietnamese ậ loses its tone but stays the letter â.
    for accent in _ACCENT.findall(parts):
        if bare and (letter := _compose(bare + accent)) in own:
            return letter
    return bare if bare in own else _UNDECOMPOSED.get(bare, bare)
