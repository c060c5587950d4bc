"""A picture of a word's neighbourhood in either graph."""

import math
from collections import defaultdict
from typing import NamedTuple

import networkx as nx
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch
from matplotlib.transforms import Affine2D

from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._graphs.moves import ANAGRAM, INSERT, REPLACE
from wordkiln._statistics.canvas import ACCENT, INK, MUTED, SECOND, TINT
from wordkiln._statistics.layouts import FONT_POINTS, Box, in_rings, in_rows

_MARGIN, _CORNER = 0.1, 0.06
_KEY_POINTS, _KEY_LINE, _KEY_WIDTH = 8, 0.16, 3.1
_HEAD_LENGTH, _HEAD_WIDTH = 0.08, 0.028
_WORDS_IN_A_LABEL = 3
_MOST_STRONG_LINES = 80


class _Stroke(NamedTuple):
    colour: str
    dashes: str
    key: str


_STROKES = {
    REPLACE.edge_name: _Stroke(MUTED, "-", "Solid line: replace a letter."),
    INSERT.edge_name: _Stroke(SECOND, "--", "Dashed line: insert or delete one."),
    ANAGRAM.edge_name: _Stroke(ACCENT, ":", "Dotted line: rearrange the letters."),
}


def labels_of(graph: "nx.Graph[str]", lexicon: Lexicon, first: str) -> dict[str, str]:
    """A word, or the best-known words of a class. The word `first` leads its own."""

    def order(word: str) -> tuple[bool, int]:
        return word != first, int(lexicon.rarity[lexicon.find(word)])

    labels = {}
    for node, attributes in graph.nodes(data=True):
        words = sorted(attributes.get("words", [node]), key=order)
        lines = list(map(lexicon.language.upper, words))
        if len(lines) > _WORDS_IN_A_LABEL + 1:
            lines[_WORDS_IN_A_LABEL:] = [f"+{len(lines) - _WORDS_IN_A_LABEL}"]
        labels[node] = "\n".join(lines)
    return labels


def draw(graph: "nx.Graph[str]", word: str, labels: dict[str, str]) -> Figure:
    """The graph around a word, as large as its labels need. Call it within `house_style`."""
    centre = next(node for node in graph if word in graph.nodes[node].get("words", [node]))
    if isinstance(graph, nx.DiGraph):
        boxes = in_rows(graph, labels)
    else:
        boxes = in_rings(graph, centre, labels)
    figure, axes = _sheet(list(boxes.values()), _key(graph, centre))
    if graph.is_directed():
        _draw_arrows(axes, graph, boxes)
    else:
        _draw_moves(axes, graph, centre, boxes)
    for node, box in boxes.items():
        fill, outline, ink = "white", MUTED, MUTED
        if node == centre:
            fill, outline, ink = ACCENT, ACCENT, "white"
        elif graph.nodes[node]["common"]:
            fill, outline, ink = TINT, ACCENT, INK
        _draw_box(axes, box, fill, outline)
        style = {"fontsize": FONT_POINTS, "color": ink, "rotation": box.turn}
        axes.text(box.x, box.y, labels[node], style, ha="center", va="center")
    return figure


def _key(graph: "nx.Graph[str]", centre: str) -> list[str]:
    moves = {graph.edges[edge].get("move") for edge in graph.edges}
    lines = {
        "An arrow leads to words that fit inside.": None in moves,
        **{stroke.key: move in moves for move, stroke in _STROKES.items()},
        "White box: not common.": any(
            not graph.nodes[node]["common"] for node in graph if node != centre
        ),
    }
    return [line for line, applies in lines.items() if applies]


def _sheet(boxes: list[Box], key: list[str]) -> tuple[Figure, Axes]:
    """A figure whose axes count in inches, with the key at its foot."""
    half_width = max(_KEY_WIDTH / 2, *(abs(box.x) + box.reach[0] + _MARGIN for box in boxes))
    top = max(box.y + box.reach[1] for box in boxes) + _MARGIN
    foot = min(box.y - box.reach[1] for box in boxes) - _MARGIN
    bottom = foot - _KEY_LINE * len(key) - _MARGIN
    figure = Figure(figsize=(2 * half_width, top - bottom))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(-half_width, half_width), ylim=(bottom, top))
    axes.set_axis_off()
    for number, line in enumerate(key, start=1):
        axes.text(0, foot - _KEY_LINE * number, line, size=_KEY_POINTS, color=MUTED, ha="center")
    return figure, axes


def _draw_moves(axes: Axes, graph: "nx.Graph[str]", centre: str, boxes: dict[str, Box]) -> None:
    """Moves within a ring are fainter than those that lead outwards."""
    rings = nx.single_source_shortest_path_length(graph, centre)
    lines = defaultdict(list)
    for (one, other), move in nx.get_edge_attributes(graph, "move").items():
        ends = [(boxes[end].x, boxes[end].y) for end in (one, other)]
        lines[move, rings[one] == rings[other]].append(ends)
    for (move, within_ring), group in lines.items():
        colour, dashes, _ = _STROKES[move]
        _draw_lines(axes, group, colour, dashes, _strength(len(group)) / (1 + within_ring))


def _draw_arrows(axes: Axes, graph: "nx.Graph[str]", boxes: dict[str, Box]) -> None:
    lines, heads = [], []
    for source, target in graph.edges:
        upper, lower = boxes[source], boxes[target]
        # Arrows land apart on the top of a box, each on the side that it comes from.
        shift = math.tanh(upper.x - lower.x) * lower.width / 3
        tail, tip = (
            (upper.x, upper.y - upper.height / 2),
            (lower.x + shift, lower.y + lower.height / 2),
        )
        lines.append([tail, tip])
        heading = math.atan2(tip[1] - tail[1], tip[0] - tail[0])
        head = [(0, 0), (-_HEAD_LENGTH, _HEAD_WIDTH), (-_HEAD_LENGTH, -_HEAD_WIDTH)]
        heads.append(Affine2D().rotate(heading).translate(*tip).transform(head))
    _draw_lines(axes, lines, MUTED, "-", _strength(len(lines)))
    axes.add_collection(PolyCollection(heads, facecolor=MUTED, linewidth=0, clip_on=False))


def _strength(lines: int) -> float:
    """Many lines are drawn fainter, so that the words still stand out."""
    return 0.9 if lines <= _MOST_STRONG_LINES else 0.45


def _draw_lines(
    axes: Axes, lines: list[list[tuple[float, float]]], colour: str, dashes: str, strength: float
) -> None:
    style = {"color": colour, "linestyle": dashes, "linewidth": 0.8, "alpha": strength}
    axes.add_collection(LineCollection(lines, zorder=0, clip_on=False, **style))


def _draw_box(axes: Axes, box: Box, fill: str, outline: str) -> None:
    patch = FancyBboxPatch(
        (-box.width / 2, -box.height / 2),
        box.width,
        box.height,
        boxstyle=f"round,pad=0,rounding_size={_CORNER}",
        transform=Affine2D().rotate_deg(box.turn).translate(box.x, box.y) + axes.transData,
        facecolor=fill,
        edgecolor=outline,
        linewidth=0.6,
        clip_on=False,
    )
    axes.add_artist(patch)
