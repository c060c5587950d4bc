"""The styles of the book's paragraphs."""

from xml.sax.saxutils import escape

from reportlab.lib.enums import TA_CENTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Paragraph

from wordkiln._publish.book.design import Sizes
from wordkiln._publish.book.fonts import BOLD, REGULAR


class Styles:
    """A paragraph in the `heading` style begins a part, which gets a bookmark."""

    def __init__(self, sizes: Sizes) -> None:
        size = sizes.text
        self.body = _style(size + 0.5, REGULAR, 0.6)
        self.note = _style(size, REGULAR, 0.3)
        self.small = _style(sizes.small, REGULAR, 0.5)
        self.heading = _style(size + 10, BOLD, 0.4)
        self.subheading = _style(size + 1.5, BOLD, 0.4).clone("sub", spaceBefore=0.8 * size)
        self.lead_in = self.subheading.clone("lead-in", keepWithNext=True)
        self.centred = _style(max(size, 13), REGULAR, 0.3).clone("centred", alignment=TA_CENTER)
        self.answer = self.note.clone(
            "answer", spaceAfter=0.45 * size, bulletFontName=BOLD, bulletFontSize=size
        )

    @staticmethod
    def title(size: float) -> ParagraphStyle:
        return _style(size, BOLD, 0.4).clone("title", alignment=TA_CENTER)


def paragraph(text: str, style: ParagraphStyle, bullet: str | None = None) -> Paragraph:
    """Plain text, in which nothing is taken for markup."""
    return Paragraph(escape(text).replace("\n", "<br/>"), style, bulletText=bullet)


def _style(size: float, font: str, space_after: float) -> ParagraphStyle:
    return ParagraphStyle(
        "text",
        fontName=font,
        fontSize=size,
        leading=1.3 * size,
        spaceAfter=space_after * size,
        allowWidows=0,
    )
