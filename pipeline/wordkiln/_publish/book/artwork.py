"""One card as an SVG, PNG or PDF file of its own size."""

import base64
import io
import logging
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape

from reportlab.lib.units import inch, mm
from reportlab.pdfgen.canvas import Canvas

from wordkiln._base.errors import InputError
from wordkiln._games.cards import DIFFICULTY_NAMES, Card
from wordkiln._languages.translation import Translation
from wordkiln._publish.book.cards import Setter
from wordkiln._publish.book.chapters import Selection
from wordkiln._publish.book.marks import STROKE, Mark, Text, draw, height_of, stacked
from wordkiln._publish.book.typefaces import Fonts, family_of, with_fonts

DOTS_PER_INCH = 300
_SMOOTHING = 2
"""Pillow draws hard edges, so a PNG is drawn this many times too large and then reduced."""
_EDGE = 1
"""The points around a card, which keep its outermost lines whole."""


class Artwork(NamedTuple):
    marks: Sequence[Mark]
    width: float
    height: float
    fonts: Fonts


def artwork_files(
    chosen: Selection, kind: str, inches: float, own_fonts: Sequence[Path], t: Translation
) -> list[bytes]:
    """A file for each puzzle. `kind` is svg, png or pdf."""
    cards = []
    for puzzle in chosen.puzzles:
        if misfit := chosen.game.misfit(puzzle, chosen.showing.form):
            raise InputError(
                f"{chosen.game.label(puzzle)} cannot be {chosen.showing.form}: {misfit}. Choose "
                "another --form."
            )
        cards.append((chosen.card(puzzle, t), t(DIFFICULTY_NAMES[puzzle["difficulty"]])))
    pieces = with_fonts(own_fonts, lambda fonts: [_set(*each, inches, fonts) for each in cards])
    return list(map({"svg": _svg, "png": _png, "pdf": _pdf}[kind], pieces))


def _set(card: Card, label: str, inches: float, fonts: Fonts) -> Artwork:
    """Type and boxes grow with the width: from 8 points and 6 mm at 2 inches, to 10 and 8 at 4."""
    width, growth = inches * inch - 2 * _EDGE, max(1, inches / 4)
    size, box = (6 + min(inches, 4)) * growth, (4 + min(inches, 4)) * mm * growth
    box = max(1.25 * size, min(box, Setter(width, box, size, fonts).largest_box(card)))
    strips = Setter(width, box, size, fonts).card(card, label)
    marks = list(stacked(strips, _EDGE, _EDGE))
    return Artwork(marks, inches * inch, height_of(strips) + 2 * _EDGE, fonts)


def _pdf(art: Artwork) -> bytes:
    file, size = io.BytesIO(), (art.width, art.height)
    canvas = Canvas(file, size, invariant=1, initialFontName=art.fonts.regular)  # type: ignore[arg-type]
    draw(canvas, art.marks, art.height)
    canvas.save()
    return file.getvalue()


def _svg(art: Artwork) -> bytes:
    """The fonts are embedded for browsers. A drawing program looks for them by their names."""
    size = f"{art.width:.2f} {art.height:.2f}"
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{art.width / inch:.3f}in" '
        f'height="{art.height / inch:.3f}in" viewBox="0 0 {size}" stroke-width="{STROKE}">'
    ]
    texts = [mark for mark in art.marks if isinstance(mark, Text)]
    # Each font has a name of its own, so that two weights of one family stay apart.
    names = {art.fonts.regular: "card-text", art.fonts.bold: "card-bold"}
    for font, name in names.items():
        if used := "".join(text.text for text in texts if text.font == font):
            source = f"url(data:font/ttf;base64,{_subset(font, used)})"
            lines.append(f"<style>@font-face{{font-family:{name};src:{source}}}</style>")
    for mark in art.marks:
        grey = f"#{round(255 * mark.grey):02x}" + 2 * f"{round(255 * mark.grey):02x}"
        place = f'x="{mark.x:.2f}" y="{mark.y:.2f}" fill="{grey}"'
        if isinstance(mark, Text):
            family = escape(family_of(mark.font), {'"': "", "'": ""})
            font = f'font-family="\'{family}\', {names[mark.font]}" font-size="{mark.size:.2f}"'
            lines.append(f"<text {place} {font}>{escape(mark.text)}</text>")
        elif mark.height:
            box = f'width="{mark.width:.2f}" height="{mark.height:.2f}" rx="{mark.corner:.2f}"'
            lines.append(f'<rect {place} {box} stroke="#000"/>')
        else:
            lines.append(f'<path d="M{mark.x:.2f} {mark.y:.2f}h{mark.width:.2f}" stroke="#000"/>')
    return "\n".join([*lines, "</svg>\n"]).encode()


def _subset(font: str, text: str) -> str:
    """A font with only these characters, in base 64. Like the PDF, it does without kerning."""
    from fontTools import subset

    logging.getLogger("fontTools").setLevel(logging.ERROR)
    options = subset.Options(layout_features=[], hinting=False, font_number=0)
    subsetter, file = subset.Subsetter(options), io.BytesIO()
    subsetter.populate(text=text)
    with subset.load_font(font, options) as loaded:
        subsetter.subset(loaded)
        loaded.save(file)
    return base64.b64encode(file.getvalue()).decode()


def _png(art: Artwork) -> bytes:
    from PIL import Image, ImageDraw, ImageFont

    dots = DOTS_PER_INCH / inch
    size = [_SMOOTHING * round(side * dots) for side in (art.width, art.height)]
    image, dots = Image.new("L", (size[0], size[1]), 255), _SMOOTHING * dots
    pen, half = ImageDraw.Draw(image), STROKE / 2
    for mark in art.marks:
        grey = round(255 * mark.grey)
        if isinstance(mark, Text):
            font = ImageFont.truetype(
                mark.font, mark.size * dots, layout_engine=ImageFont.Layout.BASIC
            )
            pen.text((mark.x * dots, mark.y * dots), mark.text, grey, font, anchor="ls")
        else:
            # Pillow draws an outline inside its box, and PDF and SVG astride the edge.
            left, top = mark.x - half, mark.y - half
            edges = (left, top, left + mark.width + STROKE, top + mark.height + STROKE)
            box = [round(edge * dots) - (at > 1) for at, edge in enumerate(edges)]
            pen.rounded_rectangle(box, mark.corner * dots, grey, 0, round(STROKE * dots))
    file = io.BytesIO()
    image.reduce(_SMOOTHING).save(file, "PNG", dpi=(DOTS_PER_INCH, DOTS_PER_INCH))
    return file.getvalue()
