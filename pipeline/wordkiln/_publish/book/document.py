"""The book's pages: a cover, a chapter for each game, and the answer key."""

import io
from collections.abc import Iterator, Sequence, Set
from typing import Any, Literal, NamedTuple
from xml.sax.saxutils import escape

from reportlab.lib.enums import TA_CENTER
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    Flowable,
    Frame,
    HRFlowable,
    NextPageTemplate,
    PageBreak,
    PageTemplate,
    Paragraph,
    Spacer,
    Table,
)

from wordkiln._base.errors import InputError
from wordkiln._base.messages import counted, log
from wordkiln._games.cards import Row
from wordkiln._publish.book.boxes import BOX, QUIET, RULE, Grid
from wordkiln._publish.book.cards import Space, shelves
from wordkiln._publish.book.chapters import Chapter
from wordkiln._publish.book.fonts import BOLD, REGULAR, load_fonts, unprintable

PAPERS = {"a4": A4, "letter": LETTER}

_SIDE_MARGIN, _TOP_MARGIN, _BOTTOM_MARGIN, _FOOTER = 17 * mm, 16 * mm, 19 * mm, 11 * mm
_COLUMN_GAP = 8 * mm
_FOOTER_SIZE = 8

_BODY = ParagraphStyle("body", fontName=REGULAR, fontSize=10, leading=14, spaceAfter=6)
_NOTE = ParagraphStyle("note", _BODY, fontSize=9, leading=12, spaceAfter=3)
_CENTRED = ParagraphStyle("centred", _BODY, fontSize=13, leading=20, alignment=TA_CENTER)
_TITLE = ParagraphStyle("title", _CENTRED, fontName=BOLD, fontSize=30, leading=38)
_HEADING = ParagraphStyle("heading", fontName=BOLD, fontSize=20, leading=24, spaceAfter=8)
_SUBHEADING = ParagraphStyle(
    "subheading", _BODY, fontName=BOLD, fontSize=11, spaceBefore=8, spaceAfter=4
)
_KEY_HEADING = ParagraphStyle("key heading", _SUBHEADING, keepWithNext=True)
_ANSWER = ParagraphStyle(
    "answer", _NOTE, leftIndent=10 * mm, bulletFontName=BOLD, bulletFontSize=9, spaceAfter=4
)


class Design(NamedTuple):
    title: str
    paper: str
    clues: bool


class Pdf(NamedTuple):
    content: bytes
    pages: int
    first_answer_page: int


def typeset(chapters: Sequence[Chapter], design: Design, blocked: Set[str]) -> Pdf:
    """The whole book. No worked example shows a `blocked` word."""
    load_fonts()
    _check_printable(chapters, design.title)
    file = io.BytesIO()
    document = _Document(file, design)
    page = Space(document.width, document.height)
    story = list(_cover(chapters, design.title, page))
    for chapter in chapters:
        story += [PageBreak(), Paragraph(chapter.title, _HEADING)]
        story += [_introduction(chapter, page, blocked), _rule()]
        story += shelves(chapter, page, design.clues)
    story += [NextPageTemplate("key"), PageBreak(), *_key(chapters)]
    document.build(story)
    return Pdf(file.getvalue(), document.page, document.last_heading_page)


class _Document(BaseDocTemplate):
    """Page frames, footers and bookmarks. `invariant` leaves the time out of the file."""

    def __init__(self, file: io.BytesIO, design: Design) -> None:
        super().__init__(
            file,
            pagesize=PAPERS[design.paper],
            leftMargin=_SIDE_MARGIN,
            rightMargin=_SIDE_MARGIN,
            topMargin=_TOP_MARGIN,
            bottomMargin=_BOTTOM_MARGIN,
            title=design.title,
            author="",
            subject="",
            creator="wordkiln",
            initialFontName=REGULAR,
            invariant=True,
        )
        self.last_heading_page = 0
        half = (self.width - _COLUMN_GAP) / 2
        halves = [self._frame(0, half), self._frame(half + _COLUMN_GAP, half)]
        self.addPageTemplates(
            [
                PageTemplate("puzzles", [self._frame(0, self.width)], onPage=self._footer),
                PageTemplate("key", halves, onPage=self._footer),
            ]
        )

    def afterFlowable(self, flowable: Flowable) -> None:  # noqa: N802
        if isinstance(flowable, Paragraph) and flowable.style is _HEADING:
            self.last_heading_page = self.page
            self.canv.bookmarkPage(str(self.page))
            self.canv.addOutlineEntry(flowable.getPlainText(), str(self.page))

    def _frame(self, left: float, width: float) -> Frame:
        return Frame(_SIDE_MARGIN + left, _BOTTOM_MARGIN, width, self.height, 0, 0, 0, 0)

    def _footer(self, canvas: Canvas, _: Any) -> None:
        if self.page == 1:
            return
        title = self.title or ""
        room = self.width - 2 * _COLUMN_GAP
        canvas.saveState()
        canvas.setFillColor(QUIET)
        canvas.setFont(REGULAR, _FOOTER_SIZE)
        canvas.drawRightString(_SIDE_MARGIN + self.width, _FOOTER, str(self.page))
        canvas.setFontSize(_FOOTER_SIZE * room / max(room, canvas.stringWidth(title)))
        canvas.drawString(_SIDE_MARGIN, _FOOTER, title)
        canvas.restoreState()


class _Tiles(Flowable):
    """A grid among paragraphs."""

    def __init__(self, grid: Grid, align: Literal["LEFT", "CENTER"] = "LEFT") -> None:
        super().__init__()
        self.grid, self.width, self.height = grid, grid.width, grid.height
        self.hAlign = align

    def draw(self) -> None:
        self.grid.draw(self.canv, 0, self.height)


def _check_printable(chapters: Sequence[Chapter], title: str) -> None:
    if reason := unprintable(title):
        raise InputError(f"Cannot print --title: {reason}. Choose another title.")
    for chapter in chapters:
        for puzzle in chapter.puzzles.values():
            for word in chapter.game.shown_words(puzzle):
                if reason := unprintable(chapter.language.upper(word)):
                    raise InputError(
                        f"Cannot print {word!r} of {chapter.source}: {reason}. "
                        "Print the pack's .txt file with a word processor instead."
                    )


def _cover(chapters: Sequence[Chapter], title: str, page: Space) -> Iterator[Flowable]:
    emblem = [Row("WORD", given=True), Row("W_RD"), Row("_AR_"), Row("____")]
    yield Spacer(0, page.height / 10)
    yield Paragraph(escape(title), _TITLE)
    yield Spacer(0, 12 * mm)
    yield _Tiles(Grid([emblem], 1.8 * BOX), "CENTER")
    yield Spacer(0, 12 * mm)
    for chapter in chapters:
        first, last = min(chapter.puzzles), max(chapter.puzzles)
        span = f"puzzle {first}" if first == last else f"puzzles {first} to {last}"
        yield Paragraph(f"<b>{chapter.title}</b>: {span}", _CENTRED)
    total = sum(len(chapter.puzzles) for chapter in chapters)
    yield Paragraph(f"{counted(total, 'puzzle')}, with answers at the back", _CENTRED)
    yield Spacer(0, 16 * mm)
    yield Paragraph(f"Name {'_' * 36}", _CENTRED)


def _introduction(chapter: Chapter, page: Space, blocked: Set[str]) -> Flowable:
    """The rules, and beside them a worked example."""
    rules = [Paragraph("How to play", _SUBHEADING)]
    rules += [Paragraph(text, _BODY) for text in chapter.game.printed_rules(chapter.rule)]
    worked = chapter.example(blocked)
    if worked is None:
        log.warning(
            f"{chapter.title} has no worked example, as each one would give away a "
            "puzzle or show a blocked word. A smaller --count may leave room for one."
        )
        return _side_by_side([rules], [page.width])
    tiles = _Tiles(Grid([worked.rows], 0.8 * BOX))
    notes = [Paragraph(line, _NOTE) for line in worked.notes]
    widths = [0.5 * page.width, tiles.width + 4 * mm, 0.5 * page.width - tiles.width - 4 * mm]
    example = [Paragraph("Example", _SUBHEADING), tiles]
    return _side_by_side([rules, example, [Spacer(0, 7 * mm), *notes]], widths)


def _side_by_side(cells: Sequence[Sequence[Flowable]], widths: list[float]) -> Table:
    style: list[Any] = [
        ("FONTNAME", (0, 0), (-1, -1), REGULAR),
        ("VALIGN", (0, 0), (-1, -1), "TOP"),
        ("LEFTPADDING", (0, 0), (-1, -1), 0),
        ("RIGHTPADDING", (0, 0), (-1, -1), 0),
        ("RIGHTPADDING", (0, 0), (0, 0), _COLUMN_GAP),
    ]
    return Table([list(cells)], widths, style=style)


def _rule() -> Flowable:
    return HRFlowable(width="100%", thickness=0.5, color=RULE, spaceBefore=4, spaceAfter=8)


def _key(chapters: Sequence[Chapter]) -> Iterator[Flowable]:
    yield Paragraph("Answers", _HEADING)
    yield Paragraph("Each answer is one of the best. Others may be just as good.", _NOTE)
    for chapter in chapters:
        yield Paragraph(chapter.title, _KEY_HEADING)
        for number, puzzle in chapter.puzzles.items():
            lines = chapter.game.answer(puzzle, chapter.language.upper)
            yield Paragraph("<br/>".join(map(escape, lines)), _ANSWER, bulletText=str(number))
