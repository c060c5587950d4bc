"""Cards on pages: as many as fit, then as large as they can be. A shelf is a row of cards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from reportlab.platypus import Flowable, PageBreak

from wordkiln._games.cards import DIFFICULTY_NAMES, Card
from wordkiln._publish.book.cards import Setter
from wordkiln._publish.book.design import Design
from wordkiln._publish.book.marks import Strip, draw_strips, height_of

_MOST_ACROSS = 4
_GAP = 1.0
"""Between cards, in box sides."""
_STEP, _MOST_SCALE, _MOST_SCALE_ON_REQUEST = 0.1, 1.4, 2.6
"""Boxes grow to fill a page. Past _MOST_SCALE, the type grows with them."""
_MOST_STRETCH, _WIDEST_GAP = 1.6, 3
_SLACK = 0.01
"""Keeps rounding from pushing a full page over its edge."""


class Entry(NamedTuple):
    number: int
    difficulty: str
    card: Card


class Shelf(NamedTuple):
    cards: Sequence[Sequence[Strip]]
    pitch: float = 0

    def height(self, stretch: float = 1) -> float:
        return max(
            sum(strip.height * (stretch if strip.elastic else 1) for strip in strips)
            for strips in self.cards
        )


class Shelves(Flowable):
    """Shelves under one another, spread out towards the height of `room`."""

    def __init__(self, shelves: Sequence[Shelf], gap: float = 0, room: float = 0) -> None:
        super().__init__()
        self.shelves = shelves
        gaps = len(shelves) - 1
        tight, loose = (sum(each.height(by) for each in shelves) for by in (1, _MOST_STRETCH))
        # Half of what is spare goes between the rows of each card, and the rest between cards.
        air = max(0, room - tight - gaps * gap) / (2 if gaps else 1)
        self.stretch = 1 + (_MOST_STRETCH - 1) * min(1, air / max(1, loose - tight))
        filled = sum(shelf.height(self.stretch) for shelf in shelves)
        self.gap = min(_WIDEST_GAP * gap, max(gap, (room - filled) / max(1, gaps)))
        self.height = filled + gaps * self.gap

    def draw(self) -> None:
        top = self.height
        for shelf in self.shelves:
            for place, strips in enumerate(shelf.cards):
                draw_strips(self.canv, strips, place * shelf.pitch, top, self.stretch)
            top -= shelf.height(self.stretch) + self.gap


def block(strips: Sequence[Strip]) -> Flowable:
    """Strips among paragraphs."""
    return Shelves([Shelf([strips])])


@dataclass
class Paginator:
    """Lays out pages of a `height`. `crowded` counts those that fell short of `--per-page`."""

    design: Design
    height: float
    crowded: int = field(default=0, init=False)

    def page(self, entries: Sequence[Entry], room: float) -> tuple[list[Flowable], int]:
        """The next page, and how many puzzles it holds: none, if they need more than `room`."""
        is_empty = room >= self.height
        count, shelves = self._arrange(entries, room)
        if count:
            self.crowded += is_empty and count < min(self.design.per_page or 0, len(entries))
            return [Shelves(shelves, self._gap, room - _SLACK)], count
        return (list(self._in_parts(entries[0])), 1) if is_empty else ([], 0)

    @property
    def _gap(self) -> float:
        return _GAP * self.design.sizes.box

    def _arrange(self, entries: Sequence[Entry], room: float) -> tuple[int, list[Shelf]]:
        design = self.design
        entries = entries[: design.per_page]
        least = design.sizes.least_box / design.sizes.box
        # Boxes go below their usual size only on request, to fit one card, or to save a sheet.
        scale = least if design.per_page else 1
        best = self._fullest(entries, room, scale)
        if not best or (design.worksheet and _count(best) < len(entries)):
            tight = self._fullest(entries, room, least)
            if not best or _count(tight) == len(entries):
                best, scale = tight, least
        count = _count(best)
        most = _MOST_SCALE_ON_REQUEST if design.per_page or design.worksheet else _MOST_SCALE
        while count and (scale := scale + _STEP) < most + _STEP / 2:
            larger = self._fullest(entries[:count], room, scale)
            if _count(larger) < count:
                break
            best = larger
        return count, best

    def _fullest(self, entries: Sequence[Entry], room: float, scale: float) -> list[Shelf]:
        """The shelves that hold the most cards; of those, the ones with the fewest across."""
        choices = range(1, _MOST_ACROSS + 1)
        return max((list(self._shelve(entries, room, scale, n)) for n in choices), key=_count)

    def _shelve(
        self, entries: Sequence[Entry], room: float, scale: float, most_across: int
    ) -> Iterator[Shelf]:
        while entries:
            for across in range(most_across, 0, -1):
                setter = self._setter(across, scale)
                if all(setter.fits(entry.card) for entry in entries[:across]):
                    break
            else:
                if scale > 1:
                    return
            cards = [self._set(entry, setter) for entry in entries[:across]]
            shelf = Shelf(cards, setter.width + self._gap)
            if shelf.height() > room:
                return
            yield shelf
            entries, room = entries[across:], room - shelf.height() - self._gap

    def _setter(self, across: int, scale: float) -> Setter:
        sizes = self.design.sizes
        width = (self.design.paper.text_width + self._gap) / across - self._gap
        return Setter(width, sizes.box * scale, sizes.text * max(1, scale / _MOST_SCALE))

    def _set(self, entry: Entry, setter: Setter) -> list[Strip]:
        card = entry.card
        setter = setter.narrowed(card, self.design.sizes)
        facts = [self.design.t(DIFFICULTY_NAMES[entry.difficulty]), *card.facts]
        return [*setter.caption(entry.number, facts, card.topic), *setter.body(card)]

    def _in_parts(self, entry: Entry) -> Iterator[Flowable]:
        """A card that is taller than a page."""
        setter = self._setter(1, 1)
        part: list[Strip] = []
        for strip in self._set(entry, setter):
            if height_of(part) + strip.height > self.height:
                yield from (block(part), PageBreak())
                continued = self.design.t("Puzzle {number}, continued", number=entry.number)
                part = list(setter.paragraph(continued))
            part.append(strip)
        yield block(part)


class Puzzles(Flowable):
    """A chapter's puzzles. It never fits, so ReportLab asks it to split into the room left."""

    def __init__(self, entries: Sequence[Entry], paginator: Paginator) -> None:
        super().__init__()
        self.entries, self.paginator = entries, paginator

    def wrap(self, width: float, room: float) -> tuple[float, float]:
        return width, room + 1

    def split(self, _: float, room: float) -> list[Flowable]:
        page, count = self.paginator.page(self.entries, room + _SLACK / 2)
        if count and (rest := self.entries[count:]):
            page += [PageBreak(), Puzzles(rest, self.paginator)]
        return page


def _count(shelves: Sequence[Shelf]) -> int:
    return sum(len(shelf.cards) for shelf in shelves)
