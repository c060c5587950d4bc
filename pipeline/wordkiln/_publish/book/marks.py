"""The ink of a card. It is only text and boxes, so that PDF, SVG and PNG can all draw it.

Lengths are in points, and `y` grows downwards. A grey runs from 0, black, to 1, white.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from reportlab.pdfgen.canvas import Canvas

BLACK, SHADE, WHITE = 0.0, 0.88, 1.0
STROKE = 0.6


class Text(NamedTuple):
    """One line, which begins at `x` and stands on `y`."""

    x: float
    y: float
    text: str
    size: float
    font: str
    grey: float = BLACK


class Box(NamedTuple):
    """An outlined rectangle with its top left corner at `x`, `y`. A flat one is a line."""

    x: float
    y: float
    width: float
    height: float = 0
    grey: float = WHITE
    corner: float = 0


Mark = Text | Box


class Strip(NamedTuple):
    """One row of a card. Its marks are measured from its middle.

    An `elastic` strip may be made taller, to fill a page.
    """

    height: float
    marks: Sequence[Mark] = ()
    elastic: bool = False


def height_of(strips: Iterable[Strip], stretch: float = 1) -> float:
    return sum(strip.height * (stretch if strip.elastic else 1) for strip in strips)


def stacked(
    strips: Iterable[Strip], left: float = 0, top: float = 0, stretch: float = 1
) -> Iterator[Mark]:
    """The marks of strips that stand one under another."""
    for strip in strips:
        height = height_of([strip], stretch)
        for mark in strip.marks:
            yield mark._replace(x=left + mark.x, y=top + height / 2 + mark.y)
        top += height


def draw(canvas: Canvas, marks: Iterable[Mark], top: float) -> None:
    """Draw on a PDF, where heights count upwards, and `top` is the height of our zero."""
    canvas.saveState()
    canvas.setLineWidth(STROKE)
    canvas.setStrokeGray(BLACK)
    grey = font = None
    for mark in marks:
        if mark.grey != grey:
            canvas.setFillGray(grey := mark.grey)
        if isinstance(mark, Text):
            if (mark.font, mark.size) != font:
                canvas.setFont(*(font := (mark.font, mark.size)))
            canvas.drawString(mark.x, top - mark.y, mark.text)
        elif not mark.height:
            canvas.line(mark.x, top - mark.y, mark.x + mark.width, top - mark.y)
        else:
            box = (mark.x, top - mark.y - mark.height, mark.width, mark.height)
            if mark.corner:
                canvas.roundRect(*box, mark.corner, fill=1)
            else:
                canvas.rect(*box, fill=1)
    canvas.restoreState()
