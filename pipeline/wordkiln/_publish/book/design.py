"""What the user chose, and the sizes that follow from it. Lengths are in points."""

import re
from dataclasses import dataclass
from typing import NamedTuple, Self

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import inch, mm

from wordkiln._base.errors import InputError
from wordkiln._languages.translation import ENGLISH, Translation, translatable

DEFAULT_TITLE = translatable("Word Puzzles")

_SHEETS = {"a4": A4, "letter": LETTER}
_INCHES = r"(\d+(?:[.,]\d+)?)\s*(?:in|\")?"
_SHORTEST_SIDE, _LONGEST_SIDE, _WIDEST_GUTTER, _TRIM_GUTTER = 4, 20, 1.5, 0.25
_NARROWEST_TEXT = 13
"""In ems."""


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

    @property
    def text_width(self) -> float:
        return self.width - 2 * self.margin - self.gutter


class Sizes(NamedTuple):
    """Type for puzzles and for small print, and a letter box as it usually is and at its least."""

    text: float
    small: float
    box: float
    least_box: float


ORDINARY_PRINT, LARGE_PRINT = Sizes(9.5, 7, 7 * mm, 5.5 * mm), Sizes(16, 16, 9.5 * mm, 7.5 * mm)


@dataclass(frozen=True)
class Design:
    """`credits` is what to say of word lists that wordkiln does not ship."""

    title: str
    paper: Paper
    clues: bool = True
    large_print: bool = False
    worksheet: bool = False
    per_page: int | None = None
    author: str | None = None
    year: int | None = None
    credits: str = ""
    t: Translation = ENGLISH

    def __post_init__(self) -> None:
        if self.paper.text_width < _NARROWEST_TEXT * self.sizes.text:
            raise InputError(
                "The page is too narrow for its type. Choose a wider --paper or less --gutter."
            )
        if self.year and not self.author:
            raise InputError("--year is for the copyright line, so it needs --author.")

    @property
    def sizes(self) -> Sizes:
        return LARGE_PRINT if self.large_print else ORDINARY_PRINT
