"""One puzzle's card, set in a given width. The book and the artwork both use it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from wordkiln._games.cards import BLANK, Card, Row
from wordkiln._languages.language import shown_letters
from wordkiln._publish.book.marks import (
    BLACK,
    SHADE,
    WHITE,
    Box,
    Mark,
    Strip,
    Text,
    height_of,
    stacked,
)
from wordkiln._publish.book.typefaces import Fonts, checked, text_width, tidy, wrap

# These lengths are multiples of the side of a letter box.
_ROW_PITCH, _GAP, _LETTER, _SLOT, _SHORTEST_LINE = 1.18, 0.4, 0.6, 5, 3.4
# These are multiples of the type size.
_LEADING, _HALF_CAPITAL, _NARROWEST_CLUE, _HEADLINE = 1.28, 0.35, 8.5, 1.15

_FEWEST_TILES_ACROSS = 3
_NO_BREAK = "\N{NO-BREAK SPACE}"


@dataclass(frozen=True)
class Setter:
    """Sets cards in a `width`, with letter boxes of side `box` and type of `size`.

    With `is_split`, clues never stand beside the boxes, so that a page may end after any strip.
    """

    width: float
    box: float
    size: float
    fonts: Fonts
    is_split: bool = False

    def fits(self, card: Card) -> bool:
        """Whether no word must be broken, and every clue has room beside the boxes."""
        wants = [self._widest([*card.column, *card.across])]
        if card.clues or any(row.clue for row in card.column):
            wants.append(self._clue_left(card.column) + _NARROWEST_CLUE * self.size)
        if card.tiles:
            wants.append(_FEWEST_TILES_ACROSS * (self._tile_width(card.tiles) + self._gap))
        if card.turns:
            wants.append(2 * _SHORTEST_LINE * self.box)
        return max(wants) <= self.width

    def largest_box(self, card: Card) -> float:
        """The side at which the card's longest word just fits the width."""
        rows = (row for row in (*card.column, *card.across) if row.text)
        sides = ((self.width - self._indent(row)) / len(shown_letters(row.text)) for row in rows)
        return min(sides, default=self.width)

    def card(self, card: Card, label: str, number: int | None = None) -> list[Strip]:
        """A whole card. The `label`, such as its difficulty, is the headline if it has no topic."""
        headline, *facts = filter(None, [card.topic, label, *card.facts])
        return [*self._caption(headline, facts, number), *self.body(card)]

    def body(self, card: Card) -> Iterator[Strip]:
        yield from self._with_clues(card) if card.clues else self._column(card.column)
        yield from self._across(card.across)
        yield from self._tiles(card.tiles, card.shaded_tile)
        yield from self._turns(card.players, card.turns)
        if card.prompt:
            yield from self.prompt(card.prompt)
        for note in card.notes:
            yield from (Strip(self.size / 3), *self.paragraph(note))

    def paragraph(self, text: str, left: float = 0, font: str = "") -> Iterator[Strip]:
        for line in self._wrap(text, self.width - left, font):
            yield Strip(_LEADING * self.size, [self.text(left, line, font)])

    def prompt(self, text: str) -> Iterator[Strip]:
        """A few words, and a line to answer them on."""
        left = text_width(text, self.size, self.fonts.regular) + self._gap
        if self.width - left < _SHORTEST_LINE * self.box:
            yield from self.paragraph(text)
            yield self._strip([self._line(0)])
        else:
            yield self._strip(
                [self.text(0, text, middle=0.42 * self.box - self.size / 2), self._line(left)]
            )

    def text(
        self, left: float, text: str, font: str = "", size: float = 0, middle: float = 0
    ) -> Text:
        """A line whose capitals are centred on the height `middle`."""
        font, size = font or self.fonts.regular, size or self.size
        return Text(left, middle + _HALF_CAPITAL * size, checked(text, font), size, font)

    @property
    def _gap(self) -> float:
        return _GAP * self.box

    @property
    def _letter_size(self) -> float:
        return max(self.size, _LETTER * self.box)

    def _wrap(self, text: str, width: float, font: str = "") -> list[str]:
        font = font or self.fonts.regular
        return wrap(checked(tidy(text), font), width, self.size, font)

    def _strip(self, marks: Sequence[Mark], least_height: float = 0) -> Strip:
        return Strip(max(_ROW_PITCH * self.box, least_height), marks, elastic=True)

    def _line(self, left: float) -> Box:
        return Box(left, 0.42 * self.box, self.width - left)

    def _boxed(self, box: Box, text: str, size: float) -> list[Mark]:
        """A box with a letter, word or number in its middle."""
        if text in (BLANK, ""):
            return [box]
        left = box.x + (box.width - text_width(text, size, self.fonts.bold)) / 2
        inside = self.text(left, text, self.fonts.bold, size)
        return [box, inside._replace(grey=WHITE) if box.grey == BLACK else inside]

    def _caption(self, headline: str, facts: Sequence[str], number: int | None) -> Iterator[Strip]:
        """The number on a black badge, the headline and the facts, over a rule."""
        large, bold, regular = replace(self, size=_HEADLINE * self.size), *self.fonts[::-1]
        marks, left, side = list[Mark](), 0.0, 1.6 * self.size
        if number:
            width = max(side, text_width(f"{number}  ", self.size, bold) + self.size / 4)
            badge = Box(0, -side / 2, width, side, BLACK, corner=side / 5)
            marks, left = self._boxed(badge, str(number), self.size), width + self.size / 2
        first, *below = large.paragraph(headline, left, bold)
        marks += first.marks
        joined = f"{_NO_BREAK}· ".join(fact.replace(" ", _NO_BREAK) for fact in facts)
        lines = wrap(joined, self.width - left, self.size, regular)
        lefts = [left] * len(lines)
        # The facts share the headline's line if they can, at the right.
        right = self.width - text_width(joined, self.size, regular)
        if shares := right > left + text_width(tidy(headline), large.size, bold) + self.size:
            lefts = [right] * len(lines)
        for at, line in zip(lefts, lines, strict=True):
            text = self.text(at, line.removesuffix("·").replace(_NO_BREAK, " "))
            if shares:
                marks.append(text._replace(y=first.marks[0].y))
            else:
                below.append(Strip(_LEADING * self.size, [text]))
        yield from (Strip(side, marks), *below)
        yield Strip(0.9 * self.size, [Box(0, -0.1 * self.size, self.width)])

    def _indent(self, row: Row) -> float:
        room = text_width("00 ", self.size, self.fonts.regular)
        return room * max(1, len(row.label) / 2) if row.label else 0

    def _widest(self, rows: Sequence[Row]) -> float:
        lengths = ((row, len(shown_letters(row.text)) or _SLOT) for row in rows)
        return max((self._indent(row) + length * self.box for row, length in lengths), default=0)

    def _clue_left(self, rows: Sequence[Row]) -> float:
        return self._widest([row for row in rows if row.clue] or rows) + 1.2 * self._gap

    def _row(self, row: Row, left: float, slot: float = 0) -> list[list[Mark]]:
        """A row's marks, on as many lines as its word needs. An empty row is one `slot` wide."""
        left += self._indent(row)
        box = Box(left, -self.box / 2, self.box, self.box, SHADE if row.given else WHITE)
        letters, most = shown_letters(row.text), max(1, int((self.width - left) / self.box + 1e-6))
        lines: list[list[Mark]] = [] if letters else [[box._replace(width=min(slot, self.width))]]
        for place, letter in enumerate(letters):
            if place % most == 0:
                lines.append([])
            at = box._replace(x=left + place % most * self.box)
            lines[-1] += self._boxed(at, letter, self._letter_size)
        if row.label:
            width = text_width(f"{row.label}  ", self.size, self.fonts.regular)
            lines[0].insert(0, self.text(max(0, left - width), row.label))
        return lines

    def _column(self, rows: Sequence[Row]) -> Iterator[Strip]:
        left, slot = self._clue_left(rows), self._widest(rows)
        for row in rows:
            lines = self._row(row, 0, slot)
            if row.clue and self.width - left >= _NARROWEST_CLUE * self.size and not self.is_split:
                clue = list(self.paragraph(row.clue, left))
                beside = stacked(clue, top=-height_of(clue) / 2)
                yield self._strip([*lines[0], *beside], height_of(clue) + 0.3 * self.size)
            else:
                yield from (Strip(self.size / 3 * bool(row.clue)), *self.paragraph(row.clue))
                yield from map(self._strip, lines)

    def _with_clues(self, card: Card) -> Iterator[Strip]:
        """Rows with a list of clues. The list is set closer, so no clue seems to be a row's."""
        first, *rows = (strip for strip in self._column(card.column) if strip.marks)
        is_beside = self.fits(card) and not self.is_split
        left = self._clue_left(card.column) + self._gap / 2 if is_beside else 0
        clues = list(self.paragraph(card.form_title, left, self.fonts.bold))
        for clue in card.clues:
            top, *rest = self.paragraph(clue, left + 0.8 * self.size)
            bulleted = top._replace(marks=[self.text(left, "•"), *top.marks])
            clues += [Strip(self.size / 4), bulleted, *rest]
        if not is_beside:
            yield from (first, *rows, Strip(self.size / 2), *clues)
            return
        yield first._replace(marks=[*first.marks, *stacked(clues, top=-self.box / 2)])
        yield from rows
        yield Strip(max(0, height_of(clues) + self.size / 4 - height_of([first, *rows])))

    def _across(self, rows: Sequence[Row]) -> Iterator[Strip]:
        """As many columns as fit, read downwards."""
        widths = [self._widest([row]) + self._gap for row in rows]
        for depth in sorted(
            {math.ceil(len(rows) / columns) for columns in range(2, len(rows) + 1)}
        ):
            pitches = [max(widths[top : top + depth]) for top in range(0, len(rows), depth)]
            if sum(pitches) - self._gap <= self.width:
                for level in range(depth):
                    marks: list[Mark] = []
                    for place, row in enumerate(rows[level::depth]):
                        marks += self._row(row, sum(pitches[:place]))[0]
                    yield self._strip(marks)
                return
        yield from self._column(rows)

    def _tile_width(self, words: Sequence[str]) -> float:
        longest = max(text_width(word, self._letter_size, self.fonts.bold) for word in words)
        return longest + self._gap * 1.5

    def _tiles(self, words: Sequence[str], shaded: str) -> Iterator[Strip]:
        if not words:
            return
        gap, height = self._gap / 2, 1.1 * self.box
        most = int((self.width + gap) / (self._tile_width(words) + gap))
        if not most:
            yield from self.paragraph(", ".join(words))
            return
        most = math.ceil(len(words) / math.ceil(len(words) / most))  # Rows of about equal length.
        pitch = min((self.width + gap) / most, 2.2 * self._tile_width(words) + gap)
        yield Strip(gap)
        for first in range(0, len(words), most):
            marks: list[Mark] = []
            for place, word in enumerate(words[first : first + most]):
                grey = BLACK if word == shaded else WHITE
                tile = Box(place * pitch, -height / 2, pitch - gap, height, grey, corner=gap)
                marks += self._boxed(tile, word, self._letter_size)
            yield self._strip(marks, height + gap)

    def _turns(self, players: Sequence[str], turns: int) -> Iterator[Strip]:
        if not turns:
            return
        half = (self.width - self._gap) / 2
        lefts = (0, half + self._gap)
        names = [list(replace(self, width=half).paragraph(player)) for player in players]
        height = max(map(height_of, names))
        pairs = zip(names, lefts, strict=True)
        marks = [mark for name, left in pairs for mark in stacked(name, left, -height / 2)]
        yield Strip(height + self.size / 2, marks)
        yield from [self._strip([Box(left, 0.42 * self.box, half) for left in lefts])] * turns
