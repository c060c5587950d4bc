"""Rows of letter boxes, and how they are fitted into a space."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from reportlab.lib.colors import Color, black, white
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from wordkiln._games.cards import BLANK, Row
from wordkiln._languages.language import shown_letters
from wordkiln._publish.book.fonts import BOLD, REGULAR

# Greys only, so that a photocopy looks like the original.
SHADE, RULE, QUIET = (Color(level, level, level) for level in (0.9, 0.5, 0.3))

BOX = 7.5 * mm
"""The side of a box, unless a puzzle must shrink to fit."""

# In box sides.
_ROW_PITCH, _COLUMN_GAP, _LABEL_WIDTH = 1.16, 0.6, 0.7
_LETTER_SIZE, _LABEL_SIZE, _BASELINE = 0.58, 0.36, 0.28
_SHRINK = 0.95


@dataclass(frozen=True)
class Grid:
    """Rows in columns, read downwards."""

    columns: list[Sequence[Row]]
    box: float

    @classmethod
    def fitted(
        cls, rows: Sequence[Row], width: float, height: float, *, upright: bool, box: float = BOX
    ) -> Self:
        """The largest boxes that fit: in as few columns as can be if `upright`, else as many."""
        while True:
            deepest = min(max(len(rows), 1), int(height / (box * _ROW_PITCH)))
            for depth in range(max(deepest, 1) if upright else 1, deepest + 1):
                grid = cls([rows[top : top + depth] for top in range(0, len(rows), depth)], box)
                if grid.width <= width:
                    return grid
            box *= _SHRINK

    @property
    def width(self) -> float:
        return max(0, sum(map(_pitch, self.columns)) - _COLUMN_GAP) * self.box

    @property
    def height(self) -> float:
        return max(map(len, self.columns), default=0) * _ROW_PITCH * self.box

    def draw(self, canvas: Canvas, left: float, top: float) -> None:
        canvas.setStrokeColor(RULE)
        canvas.setLineWidth(0.7)
        for column in self.columns:
            for place, row in enumerate(column):
                self._draw_row(canvas, row, left, top - (place * _ROW_PITCH + 1) * self.box)
            left += _pitch(column) * self.box

    def _draw_row(self, canvas: Canvas, row: Row, left: float, bottom: float) -> None:
        box = self.box
        if row.label:
            left += _LABEL_WIDTH * box
            canvas.setFont(REGULAR, _LABEL_SIZE * box)
            canvas.setFillColor(QUIET)
            canvas.drawRightString(left - box / 7, bottom + _LABEL_SIZE * box, row.label)
        letters = shown_letters(row.text)
        canvas.setFillColor(SHADE if row.given else white)
        for place in range(len(letters)):
            canvas.rect(left + place * box, bottom, box, box, fill=1)
        canvas.setFillColor(black)
        canvas.setFont(BOLD if row.given else REGULAR, _LETTER_SIZE * box)
        for place, letter in enumerate(letters):
            if letter != BLANK:
                canvas.drawCentredString(
                    left + (place + 0.5) * box, bottom + _BASELINE * box, letter
                )


def _pitch(column: Sequence[Row]) -> float:
    """From one column's left edge to the next, in box sides."""
    widths = (len(shown_letters(row.text)) + _LABEL_WIDTH * bool(row.label) for row in column)
    return max(widths) + _COLUMN_GAP
