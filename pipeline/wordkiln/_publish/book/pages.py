"""Cards on pages. A shelf is a row of cards, and a page is a list of shelves."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from reportlab.platypus import Flowable

from wordkiln._publish.book.cards import Setter
from wordkiln._publish.book.chapters import Entry
from wordkiln._publish.book.design import Design
from wordkiln._publish.book.marks import Strip, draw, height_of, stacked
from wordkiln._publish.book.typefaces import Fonts, UnprintableError

_MOST_ACROSS = 4
_STEP, _MOST_SCALE, _MOST_SCALE_ON_REQUEST = 0.1, 1.4, 2.6
"""A scale multiplies the usual side of a box. Past _MOST_SCALE, the type grows with the boxes."""
_MOST_STRETCH, _WIDEST_GAP = 1.4, 5
"""How far the rows of a card, and the gaps between shelves, may grow to fill a page."""
_SLACK = 0.01
"""Keeps rounding from pushing a full page over its edge."""


class Shelf(NamedTuple):
    """`pitch` is the distance from one card's left edge to the next."""

    cards: Sequence[Sequence[Strip]]
    pitch: float = 0

    def height(self, stretch: float = 1) -> float:
        return max(height_of(strips, stretch) for strips in self.cards)


Page = list[Shelf]


class Shelves(Flowable):
    """Shelves under one another, spread out towards the height of `room`."""

    def __init__(self, shelves: Page, gap: float = 0, room: float = 0) -> None:
        super().__init__()
        self.shelves = shelves
        gaps, room = len(shelves) - 1, room - _SLACK
        tight, loose = (sum(each.height(by) for each in shelves) for by in (1, _MOST_STRETCH))
        # Half of what is spare goes between the rows of each card, and the rest between cards.
        air = max(0, room - tight - gaps * gap) / (2 if gaps else 1)
        self.stretch = 1 + (_MOST_STRETCH - 1) * min(1, air / max(1, loose - tight))
        filled = sum(shelf.height(self.stretch) for shelf in shelves)
        self.gap = min(_WIDEST_GAP * gap, max(gap, (room - filled) / max(1, gaps)))
        self.height = max(0, filled + gaps * self.gap)

    def draw(self) -> None:
        top = self.height
        for shelf in self.shelves:
            for place, strips in enumerate(shelf.cards):
                draw(self.canv, stacked(strips, place * shelf.pitch, 0, self.stretch), top)
            top -= shelf.height(self.stretch) + self.gap


def block(strips: Sequence[Strip]) -> Flowable:
    """Strips among paragraphs."""
    return Shelves([Shelf([strips])])


class Paginator:
    """Puts cards on pages of a `height`, with boxes of one `scale`.

    `crowded` counts the pages that fall short of `--per-page`, and `broken` the cards that are
    taller than a page.
    """

    def __init__(self, design: Design, fonts: Fonts, height: float, scale: float) -> None:
        self.design, self.fonts, self.height, self.scale = design, fonts, height, scale
        self.gap = design.sizes.box
        self.crowded = self.broken = 0
        self._cards: dict[tuple[int, int], list[Strip] | None] = {}

    def setter(self, across: int = 1) -> Setter:
        sizes = self.design.sizes
        width = (self.design.paper.text_width + self.gap) / across - self.gap
        size = sizes.text * max(1, self.scale / _MOST_SCALE)
        return Setter(width, sizes.box * self.scale, size, self.fonts)

    def pages(self, entries: Sequence[Entry], room: float) -> list[Page]:
        """A chapter's pages. The first has only `room` left under the rules, and may be empty."""
        pages: list[Page] = []
        while entries:
            offered = entries[: self.design.per_page]
            widths = range(1, min(_MOST_ACROSS, len(offered)) + 1)
            choices = (list(self._shelve(offered, room, across)) for across in widths)
            page = max(choices, key=_count)  # Of equals, the one with the fewest across.
            if pages and not page:
                pages += self._in_parts(entries[0])
                entries = entries[1:]
                continue
            if self.design.per_page and (pages or self.design.worksheet):
                self.crowded += _count(page) < len(offered)
            pages.append(page)
            entries, room = entries[_count(page) :], self.height
        return pages

    def _shelve(self, entries: Sequence[Entry], room: float, most_across: int) -> Iterator[Shelf]:
        while entries:
            for across in range(most_across, 0, -1):
                cards = [self._set(entry, across) for entry in entries[:across]]
                if all(cards):
                    break
            shelf = Shelf([card for card in cards if card], self.setter(across).width + self.gap)
            if shelf.height() > room - _SLACK:
                return
            yield shelf
            entries, room = entries[across:], room - shelf.height() - self.gap

    def _set(self, entry: Entry, across: int) -> list[Strip] | None:
        """A card as one of so many side by side, or None if it needs more of the width."""
        if (key := (entry.number, across)) not in self._cards:
            setter, card = self.setter(across), entry.card
            try:
                fits = across == 1 or setter.fits(card)
                self._cards[key] = setter.card(card, entry.label, entry.number) if fits else None
            except UnprintableError as error:
                raise UnprintableError(f"{entry.origin}: {error}") from error
        return self._cards[key]

    def _in_parts(self, entry: Entry) -> Iterator[Page]:
        self.broken += 1
        part: list[Strip] = []
        for strip in replace(self.setter(), is_split=True).card(
            entry.card, entry.label, entry.number
        ):
            if height_of([*part, strip]) > self.height - _SLACK:
                yield [Shelf([part])]
                continued = self.design.t("Puzzle {number}, continued", number=entry.number)
                part = list(self.setter().paragraph(continued))
            part.append(strip)
        yield [Shelf([part])]


def paginate(
    chapters: Sequence[tuple[Sequence[Entry], float]], design: Design, fonts: Fonts, height: float
) -> tuple[Paginator, list[list[Page]]]:
    """Each chapter's pages, given its entries and the room on its first page.

    All the boxes of a book have one size. It is below the usual one only to fit a long word, a
    tall card, `--per-page` or a worksheet's one sheet. It then grows for as long as that costs no
    page.
    """

    def attempt(scale: float) -> tuple[Paginator, list[list[Page]]]:
        paginator = Paginator(design, fonts, height, scale)
        return paginator, [paginator.pages(*chapter) for chapter in chapters]

    def cost(paginator: Paginator, pages: list[list[Page]]) -> tuple[int, int]:
        return paginator.crowded + paginator.broken, 0 if design.per_page else sum(map(len, pages))

    sizes, whole = design.sizes, Paginator(design, fonts, height, 1).setter()
    widest = min(whole.largest_box(entry.card) for entries, _ in chapters for entry in entries)
    least = sizes.least_box / sizes.box
    most = _MOST_SCALE_ON_REQUEST if design.per_page or design.worksheet else _MOST_SCALE
    most = max(least, min(most, widest / sizes.box))
    best = attempt(min(1, most))
    if cost(*best)[0] or design.worksheet:
        tight = attempt(least)
        is_one_sheet = design.worksheet and all(len(pages) <= 1 for pages in tight[1])
        if cost(*tight)[0] < cost(*best)[0] or (is_one_sheet and cost(*tight) < cost(*best)):
            best = tight
    while (scale := best[0].scale + _STEP) <= most + _SLACK / 100:
        if cost(*(larger := attempt(scale))) > cost(*best):
            break
        best = larger
    return best


def _count(shelves: Page) -> int:
    return sum(len(shelf.cards) for shelf in shelves)
