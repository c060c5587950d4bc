"""The book from its title page to its credits, or a worksheet."""

import io
import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from typing import Any, NamedTuple

from reportlab.platypus import Flowable, PageBreak, Spacer, Table

from wordkiln._base.errors import InputError
from wordkiln._base.messages import counted, log
from wordkiln._games.cards import Card, Example
from wordkiln._publish.book.cards import Setter
from wordkiln._publish.book.chapters import Chapter, Selection, chapters_of, first_puzzles
from wordkiln._publish.book.design import PRINTABLE_PAGES, Design, Styles, paragraph
from wordkiln._publish.book.matter import COLUMNS, PUZZLES, Matter, Template
from wordkiln._publish.book.pages import Shelves, block, paginate
from wordkiln._publish.book.typefaces import Fonts, text_width, with_fonts

_NARROWEST_NOTES = 12
"""A multiple of the type size."""
_MARKS = "*†‡§"


class Book(NamedTuple):
    content: bytes
    pages: int
    first_answer_page: int
    selections: Sequence[Selection]
    design: Design
    warnings: list[str]


def typeset(selections: Sequence[Selection], design: Design, blocked: Set[str]) -> Book:
    """The whole book. No worked example shows a `blocked` word."""

    def in_fonts(fonts: Fonts) -> Book:
        if design.pages:
            return _filling(design.pages, selections, _bound(design, design.pages), fonts, blocked)
        book = _Typesetter(selections, _bound(design, 0), fonts, blocked).book()
        # A wider gutter leaves less room, which may lengthen the book again.
        while (wider := _bound(design, book.pages)).paper.gutter > book.design.paper.gutter:
            book = _Typesetter(selections, wider, fonts, blocked).book()
        return book

    book = with_fonts(design.fonts, in_fonts)
    for warning in book.warnings:
        log.warning(warning)
    if design.print_ready and book.pages not in PRINTABLE_PAGES:
        log.warning(
            f"The book has {counted(book.pages, 'page')}, and print-on-demand services take "
            f"{PRINTABLE_PAGES[0]} to {PRINTABLE_PAGES[-1]}. --pages sets its length."
        )
    return book


def _bound(design: Design, pages: int) -> Design:
    return (
        replace(design, paper=design.paper.bound(pages)) if design.gutter_follows_pages else design
    )


def _filling(
    pages: int, selections: Sequence[Selection], design: Design, fonts: Fonts, blocked: Set[str]
) -> Book:
    """A book of exactly so many pages, with as many puzzles as they hold."""
    lengths: dict[int, int] = {}

    def setter(total: int) -> _Typesetter:
        return _Typesetter(first_puzzles(selections, total), design, fonts, blocked)

    def length(total: int) -> int:
        if total not in lengths:
            lengths[total] = setter(total).book(with_cards=False).pages
        return lengths[total]

    fewest, supply = len(selections), sum(len(each.puzzles) for each in selections)
    if length(fewest) > pages:
        raise InputError(
            f"With one puzzle of each game the book has {length(fewest)} pages. Give --pages at "
            "least that, or use --worksheet."
        )
    # Doubling first keeps a short book from large packs quick.
    most = min(supply, 4 * pages)
    while most < supply and length(most) <= pages:
        most = min(supply, 2 * most)
    if length(most) < pages:
        more = math.ceil((pages - length(most)) * supply / setter(most).growing_pages())
        each = math.ceil((supply + more) / len(selections))
        raise InputError(
            f"The {counted(supply, 'puzzle')} fill only {length(most)} of {pages} pages, so the "
            f"packs need about {more:,} more. Try `wordkiln packs --count {each}`."
        )
    total = fewest - 1 + bisect_right(range(fewest, most + 1), pages, key=length)
    # One more puzzle may cost two pages, as chapters open on the right. Notes take up the slack.
    return setter(total).book(spare_pages=pages - length(total))


class _Typesetter:
    """Lays out one book, of exactly these puzzles."""

    def __init__(
        self, selections: Sequence[Selection], design: Design, fonts: Fonts, blocked: Set[str]
    ) -> None:
        self.selections, self.design, self.blocked = selections, design, blocked
        self.file, self.styles, self.warnings = io.BytesIO(), Styles(design, fonts), list[str]()
        self.template = Template(self.file, design, self.styles)
        self.matter = Matter(selections, self.template)
        self.chapters = chapters_of(selections, design.mix, design.t)

        height = self.template.puzzle_height
        self.openings = [list(self._opening(chapter)) for chapter in self.chapters]
        self.rooms = [height - self.matter.height_of(each) for each in self.openings]
        entries = (chapter.entries for chapter in self.chapters)
        with_rooms = list(zip(entries, self.rooms, strict=True))
        self.paginator, self.pages = paginate(with_rooms, design, fonts, height)

    def growing_pages(self) -> float:
        """About how many pages the puzzles and their answers take, apart from all else."""
        height, gap = self.template.puzzle_height, self.paginator.gap
        cards = 0.0
        for pages, room in zip(self.pages, self.rooms, strict=True):
            if pages:
                last = sum(shelf.height() + gap for shelf in pages[-1])
                cards += (
                    last + (len(pages) > 1) * (max(0, room) + (len(pages) - 2) * height)
                ) / height
        key = [line for chapter in self.chapters for line in self._key(chapter)]
        return cards + self.matter.height_of(key) / height / 1.5

    def book(self, with_cards: bool = True, spare_pages: int = 0) -> Book:
        """Without its cards, a book has the same number of pages and is quicker to make."""
        design, matter, height = self.design, self.matter, self.template.puzzle_height
        titles = [chapter.title for chapter in self.chapters]
        story = [] if design.worksheet else list(matter.front(titles))
        for opening, room, pages in zip(self.openings, self.rooms, self.pages, strict=True):
            story += [*(matter.new_page(PUZZLES) if story else []), *opening]
            for place, page in enumerate(pages):
                story += [PageBreak()] * bool(place)
                if page:
                    shelves = Shelves(page, self.paginator.gap, height if place else room)
                    story.append(shelves if with_cards else Spacer(0, 1))
        story += [*matter.new_page(COLUMNS), *matter.heading(design.t("Answers"))]
        story += [line for chapter in self.chapters for line in self._key(chapter)]
        self.template.build([*story, *matter.back(spare_pages)])

        if crowded := self.paginator.crowded:
            self.warnings.append(
                f"{design.per_page} puzzles do not fit on {counted(crowded, 'page')}, so fewer "
                "stand there. Choose a smaller --per-page or a larger --paper."
            )
        _, answers = self.template.starts[len(titles) + bool(design.introduction)]
        content, length = self.file.getvalue(), self.template.page
        return Book(content, length, answers, self.selections, design, self.warnings)

    def _opening(self, chapter: Chapter) -> Iterator[Flowable]:
        yield from self.matter.heading(chapter.title)
        for pack in chapter.teaches:
            if self.design.mix:
                style = self.styles.lead_in.clone(
                    "game",
                    fontSize=1.35 * self.styles.lead_in.fontSize,
                    leading=1.35 * self.styles.lead_in.leading,
                    spaceBefore=2 * self.design.sizes.text,
                )
                yield paragraph(self.design.t(pack.game.chapter_title), style)
            elif not self.design.worksheet:
                yield paragraph(self.design.t("How to play"), self.styles.subheading)
            yield from self._rules(pack)
        if chapter.entries:
            yield Spacer(0, self.design.sizes.text * (1 if self.design.worksheet else 2))

    def _rules(self, pack: Selection) -> Iterator[Flowable]:
        """The game's rules; then for each form that its cards have, a guide and an example."""
        t, styles = self.design.t, self.styles
        forms: dict[tuple[str, str], dict[str, None]] = {}
        for puzzle in sorted(pack.puzzles, key=lambda each: each["difficulty"] != "easy"):
            card = pack.card(puzzle, t)
            forms.setdefault((card.form, card.form_title), {}).update(dict.fromkeys(card.guides))
        rules = pack.game.printed_rules(pack.rule, t)
        if len(forms) == 1:
            rules += [guide for guides in forms.values() for guide in guides]
        yield paragraph(" ".join(rules), styles.body)
        for (form, title), guides in forms.items():
            if len(forms) > 1:
                yield paragraph(title, styles.lead_in)
                yield paragraph(" ".join(guides), styles.body)
            if worked := pack.example(self.blocked, form, t):
                yield from self._example(worked)
            else:
                self.warnings.append(
                    f"{pack.game.chapter_title} has no worked example, as each one would give away "
                    "a puzzle, show a blocked word or break the rules. A smaller --count may leave "
                    "room for one, or --messages can add others."
                )

    def _example(self, worked: Example) -> list[Flowable]:
        """A panel with the words, and the notes beside them if there is room."""
        sizes, styles = self.design.sizes, self.styles
        inset = 0.7 * sizes.text
        page = self.design.paper.text_width - 2 * inset
        box = min(sizes.least_box, 1.45 * sizes.text) if self.design.worksheet else sizes.least_box
        width = min(
            page, (9 if worked.tiles else 1 + max(len(row.text) for row in worked.rows)) * box
        )
        card = Card((), worked.rows, tiles=worked.tiles)
        words = block(list(Setter(width, box, sizes.text, styles.fonts).body(card)))
        title = styles.note.clone("title", fontName=styles.fonts.bold)
        notes = [
            paragraph(self.design.t("Example"), title),
            paragraph(" ".join(worked.notes), styles.note),
        ]
        if page - width < _NARROWEST_NOTES * sizes.text:
            return [notes[0], words, Spacer(0, sizes.text / 2), notes[1]]
        style: list[Any] = [
            ("FONTNAME", (0, 0), (-1, -1), styles.fonts.regular),
            ("BACKGROUND", (0, 0), (-1, -1), (0, 0, 0, 0.05)),
            ("ROUNDEDCORNERS", [4] * 4),
            ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
            *(
                (f"{side}PADDING", (0, 0), (-1, -1), inset)
                for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")
            ),
            ("RIGHTPADDING", (0, 0), (0, 0), 0),
        ]
        return [Table([[[words], notes]], [width + inset, page - width + inset], style=style)]

    def _key(self, chapter: Chapter) -> Iterator[Flowable]:
        """A caveat is printed once. If it is not true of every answer, a mark shows of which."""
        if not chapter.entries:
            return
        styles = self.styles
        yield paragraph(chapter.title, styles.lead_in)
        caveats = list(dict.fromkeys(entry.card.caveat for entry in chapter.entries))
        signs = _MARKS if len(caveats) > 1 else [""]
        marks = dict(zip(filter(None, caveats), signs, strict=False))
        for caveat, mark in marks.items():
            yield paragraph(f"{mark} {caveat}", styles.answer.clone("caveat", keepWithNext=True))
        widest = f"{chapter.entries[-1].number}{_MARKS[0]}  "
        indent = text_width(widest, styles.answer.fontSize, styles.fonts.bold)
        style = styles.answer.clone("indented", leftIndent=indent)
        for number, _, card, _ in chapter.entries:
            yield paragraph("\n".join(card.key), style, f"{number}{marks.get(card.caveat, '')}")
