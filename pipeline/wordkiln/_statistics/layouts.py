"""Where the labels of a drawing go, in inches. No two overlap, and nothing is random."""

import math
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from statistics import fmean

import networkx as nx

FONT_POINTS = 10

_LETTER_WIDTH, _LINE_HEIGHT, _PADDING = 0.105, 0.17, 0.13
_GAP, _RING_GAP, _ROW_GAP = 0.08, 0.4, 0.38
_MOST_LEVEL_LABELS = 16
_MOST_IN_A_ROW = 14


@dataclass(frozen=True)
class Box:
    """A label's centre, size and turn in degrees."""

    x: float
    y: float
    width: float
    height: float
    turn: float = 0.0

    @property
    def reach(self) -> tuple[float, float]:
        """How far it extends from its centre, sideways and upwards."""
        cos, sin = (abs(part(math.radians(self.turn))) for part in (math.cos, math.sin))
        return (
            (self.width * cos + self.height * sin) / 2,
            (self.width * sin + self.height * cos) / 2,
        )


def in_rings(graph: "nx.Graph[str]", centre: str, labels: Mapping[str, str]) -> dict[str, Box]:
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
            angle = math.pi / 2 - math.tau * (place + 0.5) / len(ring)
            turn = (math.degrees(angle) + 90) % 180 - 90 if crowded else 0
            boxes[node] = Box(radius * math.cos(angle), radius * math.sin(angle), *size, turn)
        inner, edge = ring, radius + width / 2
    return boxes


def _in_ring_order(graph: "nx.Graph[str]", layer: list[str], inner: list[str]) -> list[str]:
    """Beside their neighbours in the ring within, and then by the letter that the move changes."""
    places = {node: place for place, node in enumerate(inner)}

    def order(word: str) -> tuple[float, int, int, str]:
        parents = [near for near in graph[word] if near in places]
        parent = min(parents)
        kept = max(end for end in range(len(word) + 1) if parent.startswith(word[:end]))
        return fmean(places[near] for near in parents), kept, len(word), word

    return sorted(layer, key=order)


def in_rows(graph: "nx.DiGraph[str]", labels: Mapping[str, str]) -> dict[str, Box]:
    """A row for each length, the longest on top. A length with many classes takes several rows."""
    lengths = nx.get_node_attributes(graph, "length")
    boxes: dict[str, Box] = {}

    def pull(node: str) -> float:
        return fmean([boxes[above].x for above in graph.predecessors(node)] or [0])

    top = 0.0
    for _, group in groupby(sorted(graph, key=lambda node: -lengths[node]), lengths.get):
        layer = sorted(group, key=pull)
        rows = math.ceil(len(layer) / _MOST_IN_A_ROW)
        for first in range(rows):
            sizes = {node: _size(labels[node]) for node in layer[first::rows]}
            tallest = max(height for _, height in sizes.values())
            left = -sum(width + _GAP for width, _ in sizes.values()) / 2
            for node, (width, height) in sizes.items():
                boxes[node] = Box(left + (width + _GAP) / 2, top - tallest / 2, width, height)
                left += width + _GAP
            top -= tallest + _ROW_GAP
        top -= _ROW_GAP * (rows > 1)
    return boxes


def _size(label: str) -> tuple[float, float]:
    """Estimated and not measured, so that the layout does not depend on the fonts installed."""
    lines = label.split("\n")
    widest = max(sum(map(_breadth, line)) for line in lines)
    return widest * _LETTER_WIDTH + _PADDING, len(lines) * _LINE_HEIGHT + _PADDING / 2


def _breadth(character: str) -> float:
    if unicodedata.category(character) == "Mn":
        return 0
    wide = unicodedata.east_asian_width(character) == "W" or character in "MWЖМФШЩЫЮÆŒ"
    return 1.35 if wide else 1
