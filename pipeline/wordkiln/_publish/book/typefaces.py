"""The fonts, and how wide a text is in them. A font is known by the path of its file."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from wordkiln._base.errors import InputError
from wordkiln._base.messages import log

T = TypeVar("T")

_RIGHT_TO_LEFT = ("R", "AL")


class Fonts(NamedTuple):
    """`regular` is for sentences, and `bold` for headings and the letters in boxes."""

    regular: str
    bold: str


class UnprintableError(InputError):
    """A text would come out wrong in its font."""


_FOLDER = Path(__file__).with_name("fonts")
_USUAL = Fonts(str(_FOLDER / "Literata-Regular.ttf"), str(_FOLDER / "FiraSans-SemiBold.ttf"))


def with_fonts(own: Sequence[Path], typeset: Callable[[Fonts], T]) -> T:
    """Typeset in the user's fonts, or else in the usual ones.

    If those lack a letter, start again in matplotlib's DejaVu Sans, which has more scripts.
    """
    if len(own) > 2:
        raise InputError("Give --font once, or twice: for the text, and then for the headings.")
    if own:
        return typeset(_loaded(Fonts(str(own[0].absolute()), str(own[-1].absolute()))))
    try:
        return typeset(_loaded(_USUAL))
    except UnprintableError:
        import matplotlib

        folder = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
        spare = Fonts(str(folder / "DejaVuSans.ttf"), str(folder / "DejaVuSans-Bold.ttf"))
        result = typeset(_loaded(spare))
        log.info("The usual fonts lack some of the characters, so the type is DejaVu Sans.")
        return result


def _loaded(fonts: Fonts) -> Fonts:
    for font in fonts:
        _face(font)
    return fonts


@cache
def _face(font: str) -> Any:
    try:
        loaded = TTFont(font, font)
    except Exception as error:  # ReportLab raises many kinds of error for a damaged file.
        raise InputError(
            f"Cannot use --font {font}: {error}. Name a TrueType file (.ttf) that allows embedding."
        ) from error
    pdfmetrics.registerFont(loaded)
    return loaded.face


def family_of(font: str) -> str:
    return str(_face(font).familyName.ustr)


@lru_cache(1 << 14)
def checked(text: str, font: str) -> str:
    """The same text. Raises UnprintableError rather than let a letter print as an empty box."""
    for character in text.replace("\n", ""):
        name = f"{character!r} (U+{ord(character):04X})"
        if unicodedata.bidirectional(character) in _RIGHT_TO_LEFT:
            cause = f"{name} is written from right to left, which wordkiln cannot set"
        elif not _face(font).charToGlyph.get(ord(character)) or character < " ":
            cause = f"the font {family_of(font)} has no {name}, so choose a --font that has"
        else:
            continue
        raise UnprintableError(f"Cannot print {text[:80]!r}: {cause}.")
    return text


def tidy(text: str) -> str:
    """Text on one line, with its accents composed."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


@lru_cache(1 << 14)
def _ems(text: str, font: str) -> float:
    return pdfmetrics.stringWidth(text, font, 1)


def text_width(text: str, size: float, font: str) -> float:
    return size * _ems(text, font)


def wrap(text: str, width: float, size: float, font: str) -> list[str]:
    """Lines no wider than `width`. Unlike ReportLab's `simpleSplit`, it breaks overlong words."""
    lines = []
    while len(text) > 1 and text_width(text, size, font) > width:
        ends = accumulate(_ems(character, font) for character in text)
        fitting = max(1, sum(end * size <= width for end in ends))
        space = text.rfind(" ", 1, fitting + 1)
        cut = space if space > 0 else fitting
        lines.append(text[:cut])
        text = text[cut:].lstrip(" ")
    return [*lines, text] if text else lines
