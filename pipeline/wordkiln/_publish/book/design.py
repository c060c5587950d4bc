"""What the user chose, and the sizes and styles that follow from it. Lengths are in points."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self
from xml.sax.saxutils import escape

from reportlab.lib.enums import TA_CENTER
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import inch, mm
from reportlab.platypus import Paragraph

from wordkiln._base.errors import InputError
from wordkiln._languages.translation import ENGLISH, Translation, translatable
from wordkiln._publish.book.typefaces import Fonts, checked

DEFAULT_TITLE = translatable("Word Puzzles")

_SHEETS = {"a4": A4, "letter": LETTER}
_INCHES = r"(\d+(?:[.,]\d+)?)\s*(?:in|\")?"
_SHORTEST_SIDE, _LONGEST_SIDE, _WIDEST_GUTTER, _TRIM_GUTTER = 4, 20, 1.5, 0.25
_NARROWEST_TEXT = 13
"""A multiple of the type size."""

PRINTABLE_PAGES = range(24, 829)
"""The lengths of paperback that Amazon's KDP prints. It asks for an eighth of an inch more at the
spine after each of these page counts."""
_THICKER_AFTER = (150, 300, 500, 700)


class Paper(NamedTuple):
    """`margin` is kept on all four sides, and `gutter` is added to it beside the spine."""

    width: float
    height: float
    margin: float
    gutter: float

    @classmethod
    def named(cls, name: str, gutter: float | None = None) -> Self:
        """`a4`, `letter`, or a trim size such as `6x9`. The gutter is given in inches."""
        if gutter is not None and not 0 <= gutter <= _WIDEST_GUTTER:
            raise InputError(f"--gutter is in inches, from 0 to {_WIDEST_GUTTER}, not {gutter:g}.")
        spelling = name.strip().lower()
        if spelling in _SHEETS:
            return cls(*_SHEETS[spelling], 15 * mm, (gutter or 0) * inch)
        if trim := re.fullmatch(rf"{_INCHES}\s*[x×]\s*{_INCHES}", spelling):
            width, height = (float(side.replace(",", ".")) for side in trim.groups())
            if all(_SHORTEST_SIDE <= side <= _LONGEST_SIDE for side in (width, height)):
                gutter = _TRIM_GUTTER if gutter is None else gutter
                return cls(width * inch, height * inch, inch / 2, gutter * inch)
        raise InputError(
            "--paper must be a4 or letter, or a trim size such as 6x9 with sides of "
            f"{_SHORTEST_SIDE} to {_LONGEST_SIDE} inches, not {name!r}."
        )

    def bound(self, pages: int) -> Self:
        """With the gutter that a paperback of so many pages needs."""
        return self._replace(gutter=(_TRIM_GUTTER + bisect_left(_THICKER_AFTER, pages) / 8) * inch)

    @property
    def text_width(self) -> float:
        return self.width - 2 * self.margin - self.gutter


class Sizes(NamedTuple):
    """The type sizes of puzzles and of small print, and the usual and least side of a box."""

    text: float
    small: float
    box: float
    least_box: float


ORDINARY_PRINT, LARGE_PRINT = Sizes(9.5, 7, 7 * mm, 5.5 * mm), Sizes(16, 16, 9.5 * mm, 7.5 * mm)


@dataclass(frozen=True)
class Design:
    """The flags of `wordkiln book`. `credits` is for word lists that wordkiln does not ship."""

    title: str
    paper: Paper
    large_print: bool = False
    worksheet: bool = False
    mix: bool = False
    print_ready: bool = False
    gutter_follows_pages: bool = False
    per_page: int | None = None
    pages: int | None = None
    fonts: tuple[Path, ...] = ()
    author: str | None = None
    year: int | None = None
    isbn: str | None = None
    introduction: str = ""
    credits: str = ""
    t: Translation = ENGLISH

    def __post_init__(self) -> None:
        if self.paper.text_width < _NARROWEST_TEXT * self.sizes.text:
            raise InputError(
                "The page is too narrow for its type. Choose a wider --paper or less --gutter."
            )
        if self.year and not self.author:
            raise InputError("--year is for the copyright line, so it needs --author.")
        if self.worksheet and (self.isbn or self.introduction):
            raise InputError("A --worksheet has no page for --isbn or --introduction.")

    @property
    def sizes(self) -> Sizes:
        return LARGE_PRINT if self.large_print else ORDINARY_PRINT


def isbn_of(typed: str) -> str:
    """An ISBN of 13 or 10 digits, with the hyphens that were typed, if its check digit is right."""
    number = re.sub(
        r"[\s\u2010-\u2015-]+", "-", re.sub(r"^\s*ISBN(-1[03])?:?", "", typed.upper()).strip()
    )
    digits = number.replace("-", "")
    values = ["0123456789X".find(digit) for digit in digits]
    if re.fullmatch(r"97[89][0-9]{10}", digits) and sum(values + 2 * values[1::2]) % 10 == 0:
        return number
    weighted = sum(place * value for place, value in enumerate(values, 1))
    if re.fullmatch(r"[0-9]{9}[0-9X]", digits) and weighted % 11 == 0:
        return number
    raise InputError(
        f"--isbn {typed!r} is not an ISBN: it needs 13 or 10 digits, and the last must agree with "
        "the others. Look for a typing slip."
    )


class Styles:
    """The styles of paragraphs. One in the `heading` style begins a part of the book."""

    def __init__(self, design: Design, fonts: Fonts) -> None:
        size, self.fonts = design.sizes.text, fonts
        self.body = _style(size + 0.5, fonts.regular, 0.6)
        self.prose = _style(max(size, 11), fonts.regular, 0.7, 1.45)
        self.note = _style(size, fonts.regular, 0.25)
        self.small = _style(design.sizes.small, fonts.regular, 0.5)
        self.heading = _style(size + (8 if design.worksheet else 15), fonts.bold, 0.3, 1.2)
        self.subheading = _style(size + 2, fonts.bold, 0.3).clone("sub", spaceBefore=0.9 * size)
        self.lead_in = self.subheading.clone("lead-in", keepWithNext=True)
        self.centred = _style(max(size, 12), fonts.regular, 0.2).clone("", alignment=TA_CENTER)
        self.answer = _style(max(size - 1, design.sizes.small), fonts.regular, 0.5)
        self.answer.bulletFontName, self.answer.bulletFontSize = fonts.bold, self.answer.fontSize

    def title(self, size: float) -> ParagraphStyle:
        return _style(size, self.fonts.bold, 0.3, 1.15).clone("title", alignment=TA_CENTER)


def paragraph(text: str, style: ParagraphStyle, bullet: str | None = None) -> Paragraph:
    """Plain text, in which nothing is taken for markup."""
    markup = escape(checked(text, style.fontName)).replace("\n", "<br/>")
    return Paragraph(markup, style, bulletText=bullet and checked(bullet, style.bulletFontName))


def _style(size: float, font: str, space_after: float, leading: float = 1.35) -> ParagraphStyle:
    return ParagraphStyle(
        "text",
        fontName=font,
        fontSize=size,
        leading=leading * size,
        spaceAfter=space_after * size,
        allowWidows=0,
    )
