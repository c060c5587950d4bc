"""A picture as a PNG file. Only this module imports matplotlib."""

import io
import warnings

import matplotlib as mpl
from matplotlib import font_manager, patches
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Affine2D

from wordkiln._statistics.shapes import FONT, OUTLINE_WIDTH, Box, Line, Picture, Shape, Text

_POINTS_AN_INCH, _DOTS_AN_INCH, _MOST_DOTS = 72, 160, 6000
_ALIGNMENTS = {"start": "left", "middle": "center", "end": "right"}


def to_png(picture: Picture) -> tuple[bytes, str]:
    """The file's bytes, and the characters that it shows as boxes because no font has them."""
    left, top, width, height, shapes = picture
    fonts, missing = _fonts_for("".join(each.text for each in shapes if isinstance(each, Text)))
    inches, data = (width / _POINTS_AN_INCH, height / _POINTS_AN_INCH), io.BytesIO()
    with mpl.rc_context(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        mpl.rcdefaults()  # The user's matplotlibrc must not change the picture.
        mpl.rcParams.update({"font.family": [FONT, *fonts], "text.parse_math": False})
        figure = Figure(figsize=inches)
        axes = figure.add_axes((0, 0, 1, 1), xlim=(left, left + width), ylim=(top + height, top))
        axes.set_axis_off()
        for shape in shapes:
            _paint(shape, axes)
        dots = min(_DOTS_AN_INCH, _MOST_DOTS / max(inches))
        figure.savefig(data, format="png", dpi=dots, metadata={"Software": None})
    return data.getvalue(), missing


def _paint(shape: Shape, axes: Axes) -> None:
    if isinstance(shape, Text):
        style = {"fontsize": shape.size, "color": shape.colour, "rotation": -shape.turn}
        axes.text(shape.x, shape.y, shape.text, style, ha=_ALIGNMENTS[shape.anchor], va="center")
    elif isinstance(shape, Box):
        placed = Affine2D().rotate_deg(shape.turn).translate(shape.x, shape.y) + axes.transData
        corner = -shape.width / 2, -shape.height / 2
        rounded = f"round,pad=0,rounding_size={shape.corner}"
        box = patches.FancyBboxPatch(corner, shape.width, shape.height, rounded, transform=placed)
        box.set(facecolor=shape.fill, edgecolor=shape.outline, linewidth=OUTLINE_WIDTH)
        axes.add_artist(box)
    elif isinstance(shape, Line):
        line = patches.Polygon(shape.points, closed=False, fill=False, alpha=shape.opacity)
        dashes = (0, shape.dashes) if shape.dashes else "-"
        line.set(edgecolor=shape.colour, linewidth=shape.width, linestyle=dashes)
        axes.add_artist(line)
    else:
        axes.add_artist(patches.Polygon(shape.points, facecolor=shape.colour, linewidth=0))


def _fonts_for(text: str) -> tuple[list[str], str]:
    """The installed fonts that supply what FONT lacks, and the characters that none has."""
    missing = {character for character in text if not character.isspace()}
    # Last Resort has a box for every character.
    names = {
        font.name for font in font_manager.fontManager.ttflist if "Last Resort" not in font.name
    }
    used = []
    for name in [FONT, *sorted(names - {FONT})]:
        if not missing:
            break
        try:
            path = font_manager.findfont(font_manager.FontProperties(family=[name]))
            font = font_manager.get_font(path)
        except (OSError, RuntimeError):
            continue
        if found := {character for character in missing if font.get_char_index(ord(character))}:
            used.append(name)
            missing -= found
    return [name for name in used if name != FONT], "".join(sorted(missing))
