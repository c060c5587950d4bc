"""A card is one puzzle on the page; a shelf is a row of cards."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from reportlab.lib.colors import black
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from wordkiln._publish.book.boxes import QUIET, RULE, Grid
from wordkiln._publish.book.chapters import Chapter
from wordkiln._publish.book.fonts import BOLD, REGULAR

_ACROSS = 3
"""The most cards on a shelf."""
_CAPTION, _GUTTER, _SHELF_GAP, _LINE_PITCH = 7 * mm, 5 * mm, 6 * mm, 7.5 * mm


class Space(NamedTuple):
    width: float
    height: float


@dataclass(frozen=True)
class FittedCard:
    """A number and a caption, over grids and then lines for two players to write on."""

    number: int
    caption: str
    grids: list[Grid]
    turns: int

    @property
    def width(self) -> float:
        return max(grid.width for grid in self.grids)

    @property
    def height(self) -> float:
        lines = self.turns and (self.turns + 0.5) * _LINE_PITCH
        return _CAPTION + sum(grid.height for grid in self.grids) + lines

    def draw(self, canvas: Canvas, left: float, top: float, width: float) -> None:
        text = canvas.beginText(left, top - _CAPTION + 2.2 * mm)
        text.setFillColor(black)
        text.setFont(BOLD, 12)
        text.textOut(str(self.number))
        text.setFillColor(QUIET)
        text.setFont(REGULAR, 9)
        text.textOut(f"   {self.caption}")
        canvas.drawText(text)
        top -= _CAPTION
        for grid in self.grids:
            grid.draw(canvas, left, top)
            top -= grid.height
        if self.turns:
            self._draw_lines(canvas, left, top - _LINE_PITCH / 2, width / 2)

    def _draw_lines(self, canvas: Canvas, left: float, top: float, pitch: float) -> None:
        canvas.setFont(REGULAR, 8)
        canvas.setFillColor(QUIET)
        canvas.setStrokeColor(RULE)
        canvas.setLineWidth(0.4)
        for player in (1, 2):
            canvas.drawString(left, top, f"Player {player}")
            for turn in range(1, self.turns + 1):
                level = top - turn * _LINE_PITCH
                canvas.line(left, level, left + pitch - _GUTTER / 2, level)
            left += pitch


class Shelf(Flowable):
    """Cards side by side, each with the width allotted to it."""

    def __init__(self, cards: list[tuple[FittedCard, float]]) -> None:
        super().__init__()
        self.cards = cards
        self.width = sum(width for _, width in cards)
        self.height = max(card.height for card, _ in cards)
        self.spaceAfter = _SHELF_GAP

    def draw(self) -> None:
        left = 0.0
        for card, width in self.cards:
            card.draw(self.canv, left, self.height, width - _GUTTER)
            left += width


def shelves(chapter: Chapter, page: Space, clues: bool) -> Iterator[Shelf]:
    """A chapter's puzzles, in order, as many to a shelf as fit."""
    room = Space(page.width - _GUTTER, page.height - _CAPTION)
    cards = (_card(chapter, number, room, clues) for number in chapter.puzzles)
    return _shelve(cards, page.width / _ACROSS)


def _shelve(cards: Iterable[FittedCard], slot: float) -> Iterator[Shelf]:
    shelf: list[tuple[FittedCard, float]] = []
    free = _ACROSS
    for card in cards:
        least_slots = _ACROSS if len(card.grids) > 1 else 1
        slots = min(_ACROSS, max(least_slots, math.ceil((card.width + _GUTTER) / slot)))
        if slots > free:
            yield Shelf(shelf)
            shelf, free = [], _ACROSS
        shelf.append((card, slots * slot))
        free -= slots
    yield Shelf(shelf)


def _card(chapter: Chapter, number: int, room: Space, clues: bool) -> FittedCard:
    puzzle = chapter.puzzles[number]
    card = chapter.game.card(puzzle, chapter.language, clues)
    grids = [Grid.fitted(card.column, *room, upright=True)]
    if card.across:
        left = room.height - grids[0].height
        grids.append(Grid.fitted(card.across, room.width, left, upright=False))
    caption = " · ".join([puzzle["difficulty"].capitalize(), *card.facts])
    return FittedCard(number, caption, grids, card.turns)
