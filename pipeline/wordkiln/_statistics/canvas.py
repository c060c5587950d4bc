"""Matplotlib, set up so that the same picture is always the same bytes."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import matplotlib as mpl
from matplotlib import font_manager
from matplotlib.figure import Figure

INK, MUTED, FAINT, ACCENT, TINT, SECOND = (
    "#22262b",
    "#5f6873",
    "#d9dde2",
    "#b4481f",
    "#fbeee6",
    "#2f6690",
)

_FONT = "DejaVu Sans"
_DOTS_AN_INCH, _MOST_DOTS = 160, 6000


@contextmanager
def house_style(fallback_fonts: Sequence[str] = ()) -> Iterator[None]:
    """Our settings, whatever the user's matplotlibrc says. SVG text stays text."""
    with mpl.rc_context(), warnings.catch_warnings():
        # An SVG's viewer brings its own fonts, and `fonts_for` tells of what a PNG lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        mpl.rcdefaults()
        mpl.rcParams.update(
            {
                "font.family": [_FONT, *fallback_fonts, "sans-serif"],
                "font.sans-serif": [_FONT, "Verdana"],
                "svg.fonttype": "none",
                "svg.hashsalt": "wordkiln",
                "text.color": INK,
                "text.parse_math": False,
            }
        )
        yield


def to_svg(figure: Figure) -> str:
    text = io.StringIO()
    figure.savefig(
        text, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type"))
    )
    return text.getvalue()


def to_png(figure: Figure) -> bytes:
    data = io.BytesIO()
    dots = min(_DOTS_AN_INCH, _MOST_DOTS / max(figure.get_size_inches()))
    figure.savefig(data, format="png", dpi=dots, metadata={"Software": None})
    return data.getvalue()


def fonts_for(text: str) -> tuple[list[str], str]:
    """The installed fonts that supply what ours lacks, and the characters that none has."""
    missing = {character for character in text if not character.isspace()}
    # Last Resort has a box for every character.
    names = {
        font.name for font in font_manager.fontManager.ttflist if "Last Resort" not in font.name
    }
    used = []
    for name in [_FONT, *sorted(names - {_FONT})]:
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
    return [name for name in used if name != _FONT], "".join(sorted(missing))
