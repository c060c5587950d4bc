"""The ink of a puzzle: text, letter boxes, word cards and lines, on strips that stack."""

from collections.abc import Sequence
from typing import NamedTuple

from reportlab.lib.colors import Color, black, white
from reportlab.pdfgen.canvas import Canvas

from wordkiln._games.cards import BLANK
from wordkiln._publish.book.fonts import BOLD, REGULAR

# Greys only, so that a photocopy looks like the original.
SHADE, RULE = (Color(level, level, level) for level in (0.9, 0.4))

LEADING = 1.22
"""From one line of text to the next, in ems."""
_HALF_CAPITAL = 0.36


class Text(NamedTuple):
    left: float
    lines: Sequence[str]
    size: float
    font: str = REGULAR

    def draw(self, canvas: Canvas) -> None:
        canvas.setFont(self.font, self.size)
        top = (len(self.lines) - 1) / 2 * LEADING - _HALF_CAPITAL
        for place, line in enumerate(self.lines):
            canvas.drawString(self.left, (top - place * LEADING) * self.size, line)


class Boxes(NamedTuple):
    """Boxes side by side, with a letter or a whole word in each."""

    left: float
    contents: Sequence[str]
    width: float
    height: float
    size: float
    given: bool = False
    corner: float = 0

    def draw(self, canvas: Canvas) -> None:
        lefts = [self.left + place * self.width for place in range(len(self.contents))]
        canvas.setFillColor(SHADE if self.given else white)
        for left in lefts:
            if self.corner:
                canvas.roundRect(left, -self.height / 2, self.width, self.height, self.corner)
            else:
                canvas.rect(left, -self.height / 2, self.width, self.height, fill=1)
        canvas.setFillColor(black)
        canvas.setFont(BOLD if self.given else REGULAR, self.size)
        for left, content in zip(lefts, self.contents, strict=True):
            if content != BLANK:
                canvas.drawCentredString(left + self.width / 2, -_HALF_CAPITAL * self.size, content)


class Line(NamedTuple):
    """A line to write on, `drop` below the middle of its strip."""

    left: float
    right: float
    drop: float

    def draw(self, canvas: Canvas) -> None:
        canvas.line(self.left, -self.drop, self.right, -self.drop)


Mark = Text | Boxes | Line


class Strip(NamedTuple):
    """Marks about one level. An `elastic` strip may be given more air, to fill a page."""

    height: float
    marks: Sequence[Mark] = ()
    elastic: bool = False


def height_of(strips: Sequence[Strip]) -> float:
    return sum(strip.height for strip in strips)


def draw_strips(
    canvas: Canvas, strips: Sequence[Strip], left: float, top: float, stretch: float = 1
) -> None:
    canvas.saveState()
    canvas.setStrokeColor(RULE)
    canvas.setLineWidth(0.75)
    canvas.translate(left, top)
    for strip in strips:
        half = strip.height * (stretch if strip.elastic else 1) / 2
        canvas.translate(0, -half)
        for mark in strip.marks:
            mark.draw(canvas)
        canvas.translate(0, -half)
    canvas.restoreState()
