"""The largest component, as a graph of its own."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa

from wordkiln._analysis.analysis import Analysis
from wordkiln._base.arrays import Ints
from wordkiln._graphs.adjacency import Adjacency


@dataclass(frozen=True)
class Component:
    """Nodes are numbered from 0 in alphabetical order; `words` and `rarity` go by that number."""

    graph: Adjacency
    words: pa.Array
    rarity: Ints

    @classmethod
    def largest(cls, analysis: Analysis) -> Self:
        lexicon, inside = analysis.lexicon, analysis.components == 0
        graph = analysis.adjacency.restricted(inside)
        return cls(graph, lexicon.column.filter(inside), lexicon.rarity[inside])

    @property
    def edges(self) -> int:
        return len(self.graph.targets) // 2

    def spell(self, nodes: Ints | list[int]) -> pa.Array:
        return self.words.take(np.asarray(nodes, np.int64))
