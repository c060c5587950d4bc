"""What every page has: its margins, footer and frames. Also bookmarks and the contents' lines."""

import io
from typing import Any

from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, PageTemplate, Paragraph

from wordkiln._publish.book.cards import Setter
from wordkiln._publish.book.design import Design
from wordkiln._publish.book.fonts import REGULAR, text_width, wrap
from wordkiln._publish.book.marks import RULE, draw_strips, height_of
from wordkiln._publish.book.styles import Styles

FRONT, PUZZLES, BACK = "front", "puzzles", "back"

# In ems.
_NARROWEST_COLUMN, _COLUMN_GAP, _FOOTER, _PAGE_NUMBER = 14, 2, 2.4, 3.5


class Template(BaseDocTemplate):
    """`starts` gathers the page of each heading. `invariant` leaves the time out of the file."""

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
            initialFontName=REGULAR,
            invariant=True,
        )
        self.design, self.styles = design, styles
        self.starts: list[tuple[str, int]] = []
        self._footer_size = max(sizes.small, 8)
        self._bottom = paper.margin + _FOOTER * self._footer_size
        self.text_height = paper.height - paper.margin - self._bottom
        setter = Setter(paper.text_width, 1.3 * sizes.box, sizes.text + 1)
        self._name_line = list(setter.prompt(design.t("Name"))) if design.worksheet else []
        self.puzzle_height = self.text_height - 1.2 * height_of(self._name_line)

        across = 2 if paper.text_width >= (2 * _NARROWEST_COLUMN + _COLUMN_GAP) * sizes.text else 1
        whole, columns = self._frames(1, self.text_height), self._frames(across, self.text_height)
        puzzles = self._frames(1, self.puzzle_height)
        front = [] if design.worksheet else [PageTemplate(FRONT, whole, onPage=self._mirror)]
        self.addPageTemplates(
            [
                *front,
                PageTemplate(PUZZLES, puzzles, onPage=self._begin_puzzles),
                PageTemplate(BACK, columns, onPage=self._begin),
            ]
        )

    def afterFlowable(self, flowable: Flowable) -> None:  # noqa: N802
        if isinstance(flowable, Paragraph) and flowable.style is self.styles.heading:
            canvas, size = self.canv, self.styles.centred.fontSize
            name = _part_name(len(self.starts))
            self.starts.append((flowable.getPlainText(), self.page))
            canvas.bookmarkPage(name)
            canvas.addOutlineEntry(flowable.getPlainText(), name)
            # The contents drew this form before the page was known, which saves a second pass.
            canvas.beginForm(name, -round(_PAGE_NUMBER * size), -round(size), 0, round(size))
            canvas.setFont(REGULAR, size)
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

    def _begin(self, canvas: Canvas, _: Any) -> None:
        self._mirror(canvas, _)
        paper, size = self.design.paper, self._footer_size
        title, *cut = wrap(self.design.title, paper.text_width - (_PAGE_NUMBER + 1) * size, size)
        left, right = title + "…" * bool(cut), str(self.page)
        if paper.gutter and self.page % 2 == 0:
            left, right = right, left
        canvas.setFont(REGULAR, size)
        canvas.drawString(paper.margin, paper.margin + size / 4, left)
        canvas.drawRightString(paper.margin + paper.text_width, paper.margin + size / 4, right)

    def _begin_puzzles(self, canvas: Canvas, _: Any) -> None:
        self._begin(canvas, _)
        draw_strips(
            canvas, self._name_line, self.design.paper.margin, self._bottom + self.text_height
        )


class ContentsLine(Flowable):
    """The title of the book's `part`th part, with dots that lead to its page."""

    def __init__(self, part: int, title: str, width: float, size: float) -> None:
        super().__init__()
        self.part, self.size = _part_name(part), size
        self.lines = wrap(title, width - _PAGE_NUMBER * size, size)
        self.width, self.height = width, 2 * size * len(self.lines)

    def draw(self) -> None:
        canvas, size = self.canv, self.size
        canvas.setFont(REGULAR, size)
        for place, line in enumerate(self.lines, 1):
            canvas.drawString(0, self.height - 2 * size * place, line)
        canvas.linkRect("", self.part, (0, 0, self.width, self.height), relative=1, thickness=0)
        canvas.setStrokeColor(RULE)
        canvas.setDash(1, 3)
        canvas.line(text_width(f"{self.lines[-1]} ", size), 0, self.width - 2.5 * size, 0)
        canvas.translate(self.width, 0)
        canvas.doForm(self.part)


def _part_name(part: int) -> str:
    return f"part{part}"
