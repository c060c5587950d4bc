"""One puzzle's card, set in a given width."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from wordkiln._games.cards import Card, Row
from wordkiln._languages.language import shown_letters
from wordkiln._publish.book.design import Sizes
from wordkiln._publish.book.fonts import BOLD, REGULAR, text_width, tidy, wrap
from wordkiln._publish.book.marks import LEADING, Boxes, Line, Mark, Strip, Text

# In box sides.
_ROW_PITCH, _GAP, _LETTER, _SHORTEST_LINE, _LONGEST_LINE = 1.16, 0.4, 0.58, 6, 11
_SHORTEST_TURN = 3.4
# In ems.
_NARROWEST_CLUE, _NUMBER = 8, 1.25

_FEWEST_TILES = 3
"""Side by side."""
_NO_BREAK = "\N{NO-BREAK SPACE}"


@dataclass(frozen=True)
class Setter:
    """Sets cards in a `width`, with boxes of side `box` and type of `size`."""

    width: float
    box: float
    size: float

    def fits(self, card: Card) -> bool:
        """Whether a card has all the room that it wants."""
        wants = [self._row_width(row) for row in (*card.column, *card.across)]
        if any(row.clue for row in card.column):
            wants.append(self._clue_left(card.column) + _NARROWEST_CLUE * self.size)
        if card.tiles:
            wants.append(_FEWEST_TILES * (self._tile_width(card.tiles) + self._gap))
        if card.turns:
            wants.append(2 * _SHORTEST_TURN * self.box)
        return max(wants) <= self.width

    def narrowed(self, card: Card, sizes: Sizes) -> Self:
        """With boxes small enough for the card's longest word, if that leaves them legible."""
        longest = max(self._row_width(row) for row in (*card.column, *card.across))
        box = min(self.box, max(sizes.least_box, 0.98 * self.box * self.width / longest))
        return type(self)(self.width, box, self.size)

    def caption(self, number: int, facts: Sequence[str], topic: str) -> Iterator[Strip]:
        numeral = Text(0, [str(number)], _NUMBER * self.size, BOLD)
        indent = text_width(f"{number} ", numeral.size, BOLD) + self.size / 4
        joined = f"{_NO_BREAK}· ".join(fact.replace(" ", _NO_BREAK) for fact in facts)
        first, *rest = wrap(joined, self.width - indent, self.size)
        yield Strip(LEADING * numeral.size, [numeral, self._fact_line(indent, first)])
        yield from (Strip(LEADING * self.size, [self._fact_line(indent, line)]) for line in rest)
        yield from self.paragraph(topic, BOLD)
        yield Strip(self.size / 3)

    def body(self, card: Card) -> Iterator[Strip]:
        yield from self._column(card.column)
        yield from self._across(card.across)
        yield from self._tiles(card.tiles)
        yield from self._turns(card.players, card.turns)
        if card.prompt:
            yield from self.prompt(card.prompt)

    def paragraph(self, text: str, font: str = REGULAR) -> Iterator[Strip]:
        for line in wrap(tidy(text), self.width, self.size, font):
            yield Strip(LEADING * self.size, [Text(0, [line], self.size, font)])

    def prompt(self, text: str) -> Iterator[Strip]:
        """A few words, and a line to answer them on."""
        left = text_width(text, self.size) + self._gap
        if self.width - left < _SHORTEST_TURN * self.box:
            yield from self.paragraph(text)
            yield self._strip([self._line(0)])
        else:
            yield self._strip([Text(0, [text], self.size), self._line(left)])

    @property
    def _gap(self) -> float:
        return _GAP * self.box

    @property
    def _letter_size(self) -> float:
        return max(self.size, _LETTER * self.box)

    def _fact_line(self, left: float, line: str) -> Text:
        return Text(left, [line.removesuffix("·").replace(_NO_BREAK, " ")], self.size)

    def _strip(self, marks: Sequence[Mark], least_height: float = 0) -> Strip:
        return Strip(max(_ROW_PITCH * self.box, least_height), marks, elastic=True)

    def _line(self, left: float) -> Line:
        return Line(left, min(self.width, left + _LONGEST_LINE * self.box), 0.42 * self.box)

    def _indent(self, row: Row) -> float:
        return text_width("00 ", self.size) * max(1, len(row.label) / 2) if row.label else 0

    def _row_width(self, row: Row) -> float:
        return self._indent(row) + (len(shown_letters(row.text)) or _SHORTEST_LINE) * self.box

    def _clue_left(self, rows: Sequence[Row]) -> float:
        return max((self._row_width(row) for row in rows if row.clue), default=0) + self._gap

    def _row(self, row: Row, left: float) -> list[list[Mark]]:
        """A row's marks, on as many levels as its word needs."""
        left += self._indent(row)
        letters = shown_letters(row.text)
        most = max(1, int((self.width - left) / self.box + 1e-6))
        pieces = (letters[at : at + most] for at in range(0, len(letters), most))
        levels: list[list[Mark]] = [
            [Boxes(left, piece, self.box, self.box, self._letter_size, row.given)]
            for piece in pieces
        ] or [[self._line(left)]]
        if row.label:
            label_left = left - text_width(f"{row.label} ", self.size)
            levels[0].insert(0, Text(label_left, [row.label], self.size))
        return levels

    def _column(self, rows: Sequence[Row]) -> Iterator[Strip]:
        left = self._clue_left(rows)
        for row in rows:
            levels = self._row(row, 0)
            if row.clue and self.width - left >= _NARROWEST_CLUE * self.size:
                lines = wrap(tidy(row.clue), self.width - left, self.size)
                clue = Text(left, lines, self.size)
                yield self._strip([*levels[0], clue], (len(lines) * LEADING + 0.4) * self.size)
            else:
                yield from self.paragraph(row.clue)
                yield from map(self._strip, levels)

    def _across(self, rows: Sequence[Row]) -> Iterator[Strip]:
        """As many columns as fit, read downwards."""
        widths = [self._row_width(row) + self._gap for row in rows]
        for depth in range(1, len(rows)):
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
        return max(text_width(word, self._letter_size) for word in words) + self._gap * 1.5

    def _tiles(self, words: Sequence[str]) -> Iterator[Strip]:
        if not words:
            return
        gap, height = self._gap / 2, 1.15 * self.box
        most = int((self.width + gap) / (self._tile_width(words) + gap))
        if not most:
            yield from self.paragraph(", ".join(words))
            return
        most = math.ceil(len(words) / math.ceil(len(words) / most))  # Rows of like length.
        pitch = min((self.width + gap) / most, 1.3 * self._tile_width(words) + gap)
        for first in range(0, len(words), most):
            tiles = [
                Boxes(place * pitch, [word], pitch - gap, height, self._letter_size, corner=gap)
                for place, word in enumerate(words[first : first + most])
            ]
            yield self._strip(tiles, height + gap)

    def _turns(self, players: Sequence[str], turns: int) -> Iterator[Strip]:
        if not turns:
            return
        half = (self.width - self._gap) / 2
        lefts = (0, half + self._gap)
        names = [
            Text(left, wrap(player, half, self.size), self.size)
            for player, left in zip(players, lefts, strict=True)
        ]
        yield Strip((len(names[0].lines) * LEADING + 0.5) * self.size, names)
        lines = [Line(left, left + half, 0.42 * self.box) for left in lefts]
        yield from [self._strip(lines)] * turns
