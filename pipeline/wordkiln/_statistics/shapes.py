"""A picture as a list of shapes, and its SVG. Units are points, and y grows downwards."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

INK, MUTED, FAINT = "#22262b", "#5f6873", "#d9dde2"
ACCENT, TINT, SECOND = "#b4481f", "#fbeee6", "#2f6690"
FONT = "DejaVu Sans"
OUTLINE_WIDTH = 0.6

Point = tuple[float, float]


class Line(NamedTuple):
    points: Sequence[Point]
    colour: str
    width: float = 0.8
    dashes: tuple[float, ...] = ()
    opacity: float = 1

    def svg(self) -> str:
        dashes = " ".join(map(str, self.dashes)) or "none"
        return (
            f'<polyline points="{_listed(self.points)}" fill="none" stroke="{self.colour}" '
            f'stroke-width="{self.width}" stroke-dasharray="{dashes}" opacity="{self.opacity}"/>'
        )


class Polygon(NamedTuple):
    points: Sequence[Point]
    colour: str

    def svg(self) -> str:
        return f'<polygon points="{_listed(self.points)}" fill="{self.colour}"/>'


class Box(NamedTuple):
    """A rectangle, given by its centre. `turn` is clockwise, in degrees."""

    x: float
    y: float
    width: float
    height: float
    turn: float = 0
    corner: float = 0
    fill: str = "none"
    outline: str = "none"

    def svg(self) -> str:
        return (
            f'<rect x="{self.x - self.width / 2:.2f}" y="{self.y - self.height / 2:.2f}" '
            f'width="{self.width:.2f}" height="{self.height:.2f}" rx="{self.corner}" '
            f'fill="{self.fill}" stroke="{self.outline}" stroke-width="{OUTLINE_WIDTH}"'
            f"{_turned(self)}/>"
        )


class Text(NamedTuple):
    """One line, whose start, middle or end is at `x`, and whose middle is at `y`."""

    x: float
    y: float
    text: str
    size: float
    colour: str = MUTED
    anchor: str = "middle"
    turn: float = 0

    def svg(self) -> str:
        return (
            f'<text x="{self.x:.2f}" y="{self.y:.2f}" dy=".35em" font-size="{self.size}" '
            f'fill="{self.colour}" text-anchor="{self.anchor}"{_turned(self)}>'
            f"{escape(self.text)}</text>"
        )


Shape = Line | Polygon | Box | Text


class Picture(NamedTuple):
    """Shapes from back to front, on a white sheet whose top left corner is at `left`, `top`."""

    left: float
    top: float
    width: float
    height: float
    shapes: list[Shape]

    def svg(self) -> str:
        left, top, width, height, shapes = self
        sheet = Box(left + width / 2, top + height / 2, width, height, fill="white")
        head = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.2f}pt" '
            f'height="{height:.2f}pt" viewBox="{left:.2f} {top:.2f} {width:.2f} {height:.2f}" '
            f'font-family="{FONT}, Verdana, sans-serif">'
        )
        return "\n".join([head, sheet.svg(), *(shape.svg() for shape in shapes), "</svg>\n"])


def _listed(points: Sequence[Point]) -> str:
    return " ".join(f"{x:.2f},{y:.2f}" for x, y in points)


def _turned(shape: Box | Text) -> str:
    rotation = f"rotate({shape.turn:.2f} {shape.x:.2f} {shape.y:.2f})"
    return f' transform="{rotation}"' if shape.turn else ""
