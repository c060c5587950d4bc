"""The book's typeface, DejaVu Sans from matplotlib, and what it can print."""

import unicodedata
from functools import cache
from itertools import accumulate
from pathlib import Path

import matplotlib
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

REGULAR, BOLD = "DejaVuSans", "DejaVuSans-Bold"

_RIGHT_TO_LEFT = ("R", "AL")


@cache
def load_fonts() -> frozenset[int]:
    """Register both weights, and give the code points that both have."""
    folder = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
    regular, bold = (TTFont(name, str(folder / f"{name}.ttf")) for name in (REGULAR, BOLD))
    pdfmetrics.registerFont(regular)
    pdfmetrics.registerFont(bold)
    pdfmetrics.registerFontFamily(REGULAR, normal=REGULAR, bold=BOLD)
    return frozenset(regular.face.charToGlyph) & frozenset(bold.face.charToGlyph)


def unprintable(text: str) -> str | None:
    """Why some text would come out wrong, or None if it would not."""
    for character in text:
        name = f"{character!r} (U+{ord(character):04X})"
        if ord(character) not in load_fonts() or unicodedata.category(character) == "Cc":
            return f"the book's font, DejaVu Sans, has no {name}"
        if unicodedata.bidirectional(character) in _RIGHT_TO_LEFT:
            return f"{name} is written from right to left, which the book cannot set"
    return None


def tidy(text: str) -> str:
    """Text on one line, with its accents composed."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def text_width(text: str, size: float, font: str = REGULAR) -> float:
    return pdfmetrics.stringWidth(text, font, size)


def wrap(text: str, width: float, size: float, font: str = REGULAR) -> list[str]:
    """Lines no wider than `width`. Unlike ReportLab's `simpleSplit`, it breaks overlong words."""
    lines = []
    while len(text) > 1 and text_width(text, size, font) > width:
        ends = accumulate(text_width(character, size, font) for character in text)
        fitting = max(1, sum(end <= width for end in ends))
        space = text.rfind(" ", 1, fitting + 1)
        cut = space if space > 0 else fitting
        lines.append(text[:cut])
        text = text[cut:].lstrip(" ")
    return [*lines, text] if text else lines
