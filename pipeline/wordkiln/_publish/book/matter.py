"""All that is around the puzzles: margins and footers, and the pages at the front and the back."""

import io
import re
from collections.abc import Iterator, Sequence
from itertools import filterfalse
from typing import Any

from reportlab.lib.colors import black
from reportlab.pdfbase.pdfdoc import PDFDictionary
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    ActionFlowable,
    BaseDocTemplate,
    Flowable,
    Frame,
    HRFlowable,
    NextPageTemplate,
    PageBreak,
    PageTemplate,
    Paragraph,
    Spacer,
)

from wordkiln._games.cards import Card, Row
from wordkiln._languages.translation import translatable
from wordkiln._publish.book.cards import Setter
from wordkiln._publish.book.chapters import Selection
from wordkiln._publish.book.design import Design, Styles, paragraph
from wordkiln._publish.book.marks import BLACK, WHITE, Box, Mark, Strip, draw, height_of, stacked
from wordkiln._publish.book.pages import block
from wordkiln._publish.book.typefaces import family_of, text_width, tidy, wrap

PLAIN, PUZZLES, COLUMNS = "plain", "puzzles", "columns"

# These lengths are multiples of the type size.
_NARROWEST_COLUMN, _COLUMN_GAP, _FOOTER, _PAGE_NUMBER = 14, 2, 2.8, 3.5

# Translators: the cover's picture. A word of four letters turns into empty boxes, row by row.
_EMBLEM = translatable("WORD W_RD _AR_ ____")
_OWNER = re.compile(r"^\s*(Copyright \d.*?)\.?$", re.MULTILINE)
_TITLE_SIZES = (60, 48, 40, 32, 26, 20, 16)


class Template(BaseDocTemplate):
    """The pages' frames and footers. `starts` gathers the title and page of each part."""

    def __init__(self, file: io.BytesIO, design: Design, styles: Styles) -> None:
        paper, sizes = design.paper, design.sizes
        super().__init__(
            file,
            pagesize=(paper.width, paper.height),
            title=design.title,
            author=design.author or "",
            subject="",
            creator="wordkiln",
            lang=design.t.language.code,
            initialFontName=styles.fonts.regular,
            invariant=True,  # Leaves the time out of the file.
        )
        self.design, self.styles = design, styles
        self.starts: list[tuple[str, int]] = []
        self._blank_page = 0
        self._footer = Setter(paper.text_width, sizes.box, max(sizes.small, 8), styles.fonts)
        self._bottom = paper.margin + _FOOTER * self._footer.size
        self.text_height = paper.height - paper.margin - self._bottom
        setter = Setter(paper.text_width, 1.1 * sizes.box, sizes.text + 1, styles.fonts)
        self._name_line = list(setter.prompt(design.t("Name"))) if design.worksheet else []
        self.puzzle_height = self.text_height - 1.2 * height_of(self._name_line)

        across = 2 if paper.text_width >= (2 * _NARROWEST_COLUMN + _COLUMN_GAP) * sizes.text else 1
        frames = {
            PUZZLES: self._frames(1, self.puzzle_height),
            PLAIN: self._frames(1, self.text_height),
            COLUMNS: self._frames(across, self.text_height),
        }
        self.addPageTemplates(
            [PageTemplate(*each, self._mirror, self._finish) for each in frames.items()]
        )

    def beforeDocument(self) -> None:  # noqa: N802
        if self.design.print_ready:
            # ReportLab has no option to leave out the title, the producer and the dates.
            self.canv._doc.info.format = PDFDictionary({}).format  # type: ignore[attr-defined]

    def handle_rightHandPage(self) -> None:  # noqa: N802
        if self.page % 2 == 0:
            self._blank_page = self.page
            self.handle_pageBreak()

    def afterFlowable(self, flowable: Flowable) -> None:  # noqa: N802
        if isinstance(flowable, Paragraph) and flowable.style is self.styles.heading:
            canvas, size = self.canv, self.styles.centred.fontSize
            name = f"part{len(self.starts)}"
            self.starts.append((flowable.getPlainText(), self.page))
            if not self.design.print_ready:
                canvas.bookmarkPage(name)
                canvas.addOutlineEntry(flowable.getPlainText(), name)
            # The contents drew this form before the page was known, which saves a second pass.
            canvas.beginForm(name, -round(_PAGE_NUMBER * size), -round(size), 0, round(size))
            canvas.setFont(self.styles.fonts.bold, size)
            canvas.drawRightString(0, 0, str(self.page))
            canvas.endForm()

    def _frames(self, across: int, height: float) -> list[Frame]:
        paper, gap = self.design.paper, _COLUMN_GAP * self.design.sizes.text
        pitch = (paper.text_width + gap) / across
        lefts = (paper.margin + place * pitch for place in range(across))
        return [Frame(left, self._bottom, pitch - gap, height, 0, 0, 0, 0) for left in lefts]

    def _mirror(self, canvas: Canvas, _: Any) -> None:
        """An odd page is a right-hand one, with the spine on its left."""
        if self.page % 2:
            canvas.translate(self.design.paper.gutter, 0)

    def _finish(self, canvas: Canvas, _: Any) -> None:
        """The page number goes at the outer edge, beside the book's title or the part's."""
        if not self.starts or self.page == self._blank_page:
            return
        paper, setter, number = self.design.paper, self._footer, str(self.page)
        (regular, bold), size = setter.fonts, setter.size
        draw(
            canvas,
            stacked(self._name_line * (self.pageTemplate.id == PUZZLES), paper.margin),
            paper.height - paper.margin,
        )
        is_right = self.page % 2 or self.design.worksheet
        title = self.starts[-1][0] if is_right and not self.design.worksheet else self.design.title
        title, *cut = wrap(title, paper.text_width - (_PAGE_NUMBER + 1) * size, size, regular)
        title += "…" * bool(cut)
        inset = text_width(number, size, bold)
        lefts = (0.0, inset + size)
        if is_right:
            outer = paper.text_width - inset
            lefts = (outer, outer - size - text_width(title, size, regular))
        marks = [setter.text(paper.margin + lefts[0], number, bold)]
        marks.append(setter.text(paper.margin + lefts[1], title))
        draw(canvas, marks, paper.margin + 0.65 * size)


class ContentsLine(Flowable):
    """The title of the book's part number `part`, with dots that lead to its page."""

    def __init__(self, part: int, title: str, template: Template) -> None:
        super().__init__()
        self.part, self.is_linked = f"part{part}", not template.design.print_ready
        self.size, self.font = template.styles.centred.fontSize, template.styles.fonts.regular
        self.width = template.design.paper.text_width
        self.lines = wrap(title, self.width - _PAGE_NUMBER * self.size, self.size, self.font)
        self.height = 2.2 * self.size * len(self.lines)

    def draw(self) -> None:
        canvas, size = self.canv, self.size
        canvas.setFont(self.font, size)
        for place, line in enumerate(reversed(self.lines)):
            canvas.drawString(0, 2.2 * size * place, line)
        if self.is_linked:
            canvas.linkRect("", self.part, (0, 0, self.width, self.height), relative=1, thickness=0)
        canvas.setLineCap(1)
        canvas.setDash([0, 4])
        end = text_width(f"{self.lines[-1]}  ", size, self.font)
        canvas.line(self.width - 2.5 * size, 0, end, 0)
        canvas.translate(self.width, 0)
        canvas.doForm(self.part)


class Matter:
    """The pages before and after the puzzles, and the opening of each part."""

    def __init__(self, selections: Sequence[Selection], template: Template) -> None:
        self.selections, self.template, self.height = selections, template, template.text_height
        self.design, self.styles = template.design, template.styles
        profiles = (each.language.profile for each in selections)
        files = dict.fromkeys(each.printed_credits or each.credits for each in profiles)
        self._notices = [file.read_text("utf-8") for file in files if file]
        self._has_credits = bool(self._notices or self.design.credits)

    def new_page(self, layout: str, on_the_right: bool = True) -> list[Flowable]:
        """A worksheet is not bound, so it has no blank pages."""
        turn = [ActionFlowable(["rightHandPage"])] * (on_the_right and not self.design.worksheet)
        return [NextPageTemplate(layout), PageBreak(), *turn]

    def heading(self, title: str, begins_part: bool = True) -> list[Flowable]:
        style = self.styles.heading if begins_part else self.styles.heading.clone("unlisted")
        bar = HRFlowable(36, 3, "butt", black, hAlign="LEFT", spaceAfter=self.styles.body.leading)
        return [paragraph(title, style), *[bar] * (not self.design.worksheet)]

    def front(self, chapters: Sequence[str]) -> Iterator[Flowable]:
        t, introduction = self.design.t, self.design.introduction
        yield from (*self._title_page(), PageBreak(), *self._copyright(), PageBreak())
        yield from self.heading(t("Contents"), begins_part=False)
        titles = [*[t("Introduction")] * bool(introduction), *chapters, t("Answers")]
        for part, title in enumerate([*titles, *[t("Credits")] * self._has_credits]):
            yield ContentsLine(part, title, self.template)
        if introduction:
            yield from (*self.new_page(PLAIN), *self.heading(t("Introduction")))
            yield from (paragraph(part, self.styles.prose) for part in _paragraphs(introduction))

    def back(self, spare_pages: int) -> Iterator[Flowable]:
        """The credits, word for word as licences ask, and then any pages for notes.

        A worksheet has them under its key, and a notice's copyright line stands for the whole.
        """
        design, notices = self.design, self._notices
        if design.worksheet:
            yield Spacer(0, self.styles.body.leading)
            yield paragraph("\n".join(self._imprint()), self.styles.small)
            notices = list(filterfalse(_OWNER.search, notices))
        elif self._has_credits:
            yield from (PageBreak(), *self.heading(design.t("Credits")))
        for part in _paragraphs("\n\n".join([design.credits, *notices])):
            yield paragraph(part, self.styles.small)
        line = Strip(1.3 * design.sizes.box, [Box(0, 0, design.paper.text_width)])
        for _ in range(spare_pages):
            yield from self.new_page(PLAIN, on_the_right=False)
            yield from (heading := self.heading(design.t("Notes"), begins_part=False))
            yield block([line] * int((self.height - self.height_of(heading)) / line.height))

    def _title_page(self) -> Iterator[Flowable]:
        design, t, centred = self.design, self.design.t, self.styles.centred
        gap = self.height / 20
        top = [Spacer(0, 2 * gap), paragraph(design.title, self.styles.title(self._title_size()))]
        top += [paragraph(t("With answers at the back"), centred), Spacer(0, 1.5 * gap)]
        top += [self._emblem(), Spacer(0, 1.5 * gap)]
        for game, count in ((t(s.game.chapter_title), len(s.puzzles)) for s in self.selections):
            line = t.plural("{game}: {count} puzzle", "{game}: {count} puzzles", count, game=game)
            top.append(paragraph(line, centred))
        yield from top
        if design.author:
            style = self.styles.title(max(15, centred.fontSize))
            byline = paragraph(design.author, style)
            yield Spacer(0, max(0, self.height - gap - self.height_of([*top, byline])))
            yield byline

    def _emblem(self) -> Flowable:
        """A ladder that steps down the page, with its top word in black."""
        width = self.design.paper.text_width
        box = max(self.design.sizes.box, min(self.height / 14, width / 8))
        setter = Setter(width, box, self.design.sizes.text, self.styles.fonts)
        strips = []
        for place, word in enumerate(self.design.t(_EMBLEM).split()[:4]):
            (strip, *_) = setter.body(Card((), [Row(word[:4], given=place == 1)]))
            left = (width - 5.5 * box + place * box) / 2
            marks: list[Mark] = [mark._replace(x=mark.x + left) for mark in strip.marks]
            if not place:
                marks = [m._replace(grey=BLACK if isinstance(m, Box) else WHITE) for m in marks]
            strips.append(strip._replace(marks=marks))
        return block(strips)

    def _title_size(self) -> float:
        """The largest at which the title keeps its words whole, in the top of the page."""
        title, width = self.design.title, self.design.paper.text_width
        for size in _TITLE_SIZES:
            lines = wrap(title, 0.95 * width, size, self.styles.fonts.bold)
            if " ".join(lines) == title and max(1.8, len(lines)) * size <= self.height / 6:
                break
        return size

    def _imprint(self) -> Iterator[str]:
        t, author, year = self.design.t, self.design.author, self.design.year
        if author and year:
            yield t("Copyright © {year} {author}", year=year, author=author)
        elif author:
            yield t("Copyright © {author}", author=author)
        if self.design.isbn:
            yield f"ISBN {self.design.isbn}"
        fonts = ", ".join(dict.fromkeys(map(family_of, self.styles.fonts)))
        yield t("The puzzles were made with wordkiln. Typefaces: {fonts}.", fonts=fonts)
        for notice in self._notices:
            if owner := _OWNER.search(notice):
                yield t(
                    "They draw on a word list that has its own notice: {notice}.", notice=owner[1]
                )

    def _copyright(self) -> Iterator[Flowable]:
        pointer = self.design.t("The full credits and licences are at the back of this book.")
        sentences = [*self._imprint(), *[pointer] * self._has_credits]
        lines = [paragraph(self.design.title, self.styles.subheading)]
        lines += [paragraph(sentence, self.styles.answer) for sentence in sentences]
        yield from (Spacer(0, max(0, self.height - self.height_of(lines) - 1)), *lines)

    def height_of(self, flowables: Sequence[Flowable]) -> float:
        """At least the height that they take, one under another."""
        width = self.design.paper.text_width
        return sum(
            each.wrap(width, self.height)[1] + each.getSpaceBefore() + each.getSpaceAfter()
            for each in flowables
        )


def _paragraphs(text: str) -> list[str]:
    """A blank line ends a paragraph."""
    return list(filter(None, map(tidy, re.split(r"\n\s*\n", text))))
