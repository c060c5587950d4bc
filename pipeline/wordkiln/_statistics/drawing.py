"""A picture of a word's neighbourhood in either graph. No labels overlap, and nothing is random."""

import cmath
import math
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby
from statistics import fmean

import networkx as nx

from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._graphs.moves import ANAGRAM, INSERT, REPLACE
from wordkiln._statistics.shapes import (
    ACCENT,
    INK,
    MUTED,
    SECOND,
    TINT,
    Box,
    Line,
    Picture,
    Polygon,
    Shape,
    Text,
)

_FONT, _LETTER_WIDTH, _LINE_HEIGHT, _PADDING, _CORNER = 10, 7.6, 12.2, 9.4, 4
_MARGIN, _GAP, _RING_GAP, _ROW_GAP = 7, 6, 29, 27
_KEY_FONT, _KEY_LINE, _KEY_WIDTH = 8, 11.5, 224
_ARROWHEAD = (0, -6 + 2j, -6 - 2j)
_WORDS_IN_A_LABEL, _MOST_LEVEL_LABELS, _MOST_IN_A_ROW, _MOST_STRONG_LINES = 3, 16, 14, 80

# For each kind of edge: its colour, its dashes, and its line in the key.
_STROKES: dict[str, tuple[str, tuple[float, ...], str]] = {
    REPLACE.edge_name: (MUTED, (), "Solid line: replace a letter."),
    INSERT.edge_name: (SECOND, (3, 1.3), "Dashed line: insert or delete one."),
    ANAGRAM.edge_name: (ACCENT, (0.8, 1.3), "Dotted line: rearrange the letters."),
}


def draw(graph: "nx.Graph[str]", word: str, lexicon: Lexicon) -> Picture:
    """The graph around a word, on a sheet as large as its labels need, with a key at the foot."""
    centre = next(node for node in graph if word in graph.nodes[node].get("words", [node]))
    labels = {node: _label(graph.nodes[node].get("words", [node]), word, lexicon) for node in graph}
    if isinstance(graph, nx.DiGraph):
        boxes = _in_rows(graph, labels)
        shapes = list(_arrows(graph, boxes))
    else:
        boxes = _in_rings(graph, centre, labels)
        shapes = list(_edges(graph, centre, boxes))
    for node, box in boxes.items():
        fill, outline, ink = "white", MUTED, MUTED
        if node == centre:
            fill, outline, ink = ACCENT, ACCENT, "white"
        elif graph.nodes[node]["common"]:
            fill, outline, ink = TINT, ACCENT, INK
        shapes.append(box._replace(corner=_CORNER, fill=fill, outline=outline))
        for number, line in enumerate(labels[node]):
            y = box.y + (number - (len(labels[node]) - 1) / 2) * _LINE_HEIGHT
            shapes.append(Text(box.x, y, line, _FONT, ink, turn=box.turn))

    reaches = [(box, *_reach(box)) for box in boxes.values()]
    right = max(_KEY_WIDTH / 2, *(abs(box.x) + across + _MARGIN for box, across, _ in reaches))
    top = min(box.y - up for box, _, up in reaches) - _MARGIN
    foot = max(box.y + down for box, _, down in reaches) + _MARGIN
    for line in _key(graph, centre):
        foot += _KEY_LINE
        shapes.append(Text(0, foot - _KEY_FONT / 2, line, _KEY_FONT))
    return Picture(-right, top, 2 * right, foot + _MARGIN - top, shapes)


def _label(words: list[str], first: str, lexicon: Lexicon) -> list[str]:
    """The lines in a node's box: the word `first` if it is there, and then the best known."""
    words = sorted(words, key=lambda word: (word != first, int(lexicon.rarity[lexicon.find(word)])))
    lines = list(map(lexicon.language.upper, words))
    if len(lines) > _WORDS_IN_A_LABEL + 1:
        lines[_WORDS_IN_A_LABEL:] = [f"+{len(lines) - _WORDS_IN_A_LABEL}"]
    return lines


def _key(graph: "nx.Graph[str]", centre: str) -> list[str]:
    moves = {graph.edges[edge].get("move") for edge in graph.edges}
    lines = {
        "An arrow leads to words that fit inside.": None in moves,
        **{line: move in moves for move, (_, _, line) in _STROKES.items()},
        "White box: not common.": any(
            not graph.nodes[node]["common"] for node in graph if node != centre
        ),
    }
    return [line for line, applies in lines.items() if applies]


def _edges(graph: "nx.Graph[str]", centre: str, boxes: dict[str, Box]) -> Iterator[Shape]:
    """Edges within a ring are fainter than those that lead outwards."""
    rings = nx.single_source_shortest_path_length(graph, centre)
    kinds = {
        (one, other): (move, rings[one] == rings[other])
        for (one, other), move in nx.get_edge_attributes(graph, "move").items()
    }
    counts = Counter(kinds.values())
    for ends, (move, within_ring) in kinds.items():
        colour, dashes, _ = _STROKES[move]
        opacity = _opacity(counts[move, within_ring]) / (1 + within_ring)
        yield Line([(boxes[end].x, boxes[end].y) for end in ends], colour, 0.8, dashes, opacity)


def _arrows(graph: "nx.Graph[str]", boxes: dict[str, Box]) -> Iterator[Shape]:
    opacity = _opacity(graph.number_of_edges())
    for source, target in graph.edges:
        upper, lower = boxes[source], boxes[target]
        # Arrows land apart on the top of a box, each on the side that it comes from.
        shift = math.tanh((upper.x - lower.x) / 72) * lower.width / 3
        tail = complex(upper.x, upper.y + upper.height / 2)
        tip = complex(lower.x + shift, lower.y - lower.height / 2)
        head = [tip + corner * cmath.rect(1, cmath.phase(tip - tail)) for corner in _ARROWHEAD]
        yield Line([(tail.real, tail.imag), (tip.real, tip.imag)], MUTED, opacity=opacity)
        yield Polygon([(corner.real, corner.imag) for corner in head], MUTED)


def _opacity(lines: int) -> float:
    """Many lines are drawn fainter, so that the words still stand out."""
    return 0.9 if lines <= _MOST_STRONG_LINES else 0.45


def _reach(box: Box) -> tuple[float, float]:
    """How far a box extends from its centre, sideways and upwards."""
    cos, sin = (abs(part(math.radians(box.turn))) for part in (math.cos, math.sin))
    return (box.width * cos + box.height * sin) / 2, (box.width * sin + box.height * cos) / 2


def _in_rings(
    graph: "nx.Graph[str]", centre: str, labels: Mapping[str, list[str]]
) -> dict[str, Box]:
    """A ring for each distance from the centre. The labels of a crowded ring point outwards."""
    boxes = {centre: Box(0, 0, *_size(labels[centre]))}
    inner, edge = [centre], boxes[centre].width / 2
    for layer in list(nx.bfs_layers(graph, centre))[1:]:
        ring = _in_ring_order(graph, layer, inner)
        sizes = [_size(labels[node]) for node in ring]
        width, height = map(max, zip(*sizes, strict=True))
        crowded = len(ring) > _MOST_LEVEL_LABELS
        room = height + _GAP if crowded else math.hypot(width, height)
        needed = room / (2 * math.sin(math.pi / max(len(ring), 2)))
        radius = max(edge + _RING_GAP + width / 2, needed + crowded * width / 2)
        for place, (node, size) in enumerate(zip(ring, sizes, strict=True)):
            angle = math.tau * (place + 0.5) / len(ring) - math.pi / 2
            turn = (math.degrees(angle) + 90) % 180 - 90 if crowded else 0
            boxes[node] = Box(radius * math.cos(angle), radius * math.sin(angle), *size, turn)
        inner, edge = ring, radius + width / 2
    return boxes


def _in_ring_order(graph: "nx.Graph[str]", layer: list[str], inner: list[str]) -> list[str]:
    """Put words near their neighbours in the inner ring, then by the letter that was changed."""
    places = {node: place for place, node in enumerate(inner)}

    def order(word: str) -> tuple[float, int, int, str]:
        parents = [near for near in graph[word] if near in places]
        parent = min(parents)
        kept = max(end for end in range(len(word) + 1) if parent.startswith(word[:end]))
        return fmean(places[near] for near in parents), kept, len(word), word

    return sorted(layer, key=order)


def _in_rows(graph: "nx.DiGraph[str]", labels: Mapping[str, list[str]]) -> dict[str, Box]:
    """A row for each length, the longest on top. A length with many classes takes several rows."""
    lengths = nx.get_node_attributes(graph, "length")
    boxes: dict[str, Box] = {}

    def mean_x_above(node: str) -> float:
        return fmean([boxes[above].x for above in graph.predecessors(node)] or [0])

    top = 0.0
    for _, group in groupby(sorted(graph, key=lambda node: -lengths[node]), lengths.get):
        layer = sorted(group, key=mean_x_above)
        rows = math.ceil(len(layer) / _MOST_IN_A_ROW)
        for first in range(rows):
            sizes = {node: _size(labels[node]) for node in layer[first::rows]}
            tallest = max(height for _, height in sizes.values())
            left = -sum(width + _GAP for width, _ in sizes.values()) / 2
            for node, (width, height) in sizes.items():
                boxes[node] = Box(left + (width + _GAP) / 2, top + tallest / 2, width, height)
                left += width + _GAP
            top += tallest + _ROW_GAP
        top += _ROW_GAP * (rows > 1)
    return boxes


def _size(lines: list[str]) -> tuple[float, float]:
    """A label's width and height, estimated so that the layout does not depend on the fonts."""
    widest = max(sum(map(_breadth, line)) for line in lines)
    return widest * _LETTER_WIDTH + _PADDING, len(lines) * _LINE_HEIGHT + _PADDING / 2


def _breadth(character: str) -> float:
    if unicodedata.category(character) == "Mn":
        return 0
    wide = unicodedata.east_asian_width(character) == "W" or character in "MWЖМФШЩЫЮÆŒ"
    return 1.35 if wide else 1
