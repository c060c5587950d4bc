"""A graph as two flat arrays."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from wordkiln._base.arrays import Flags, Ints, offsets_of


@dataclass(frozen=True)
class Adjacency:
    """Node `i` leads to `targets[offsets[i]:offsets[i + 1]]`, in ascending order.

    Offsets are int64 and targets int32. An undirected graph holds each edge from both ends.
    """

    offsets: Ints
    targets: Ints

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, node: int) -> Ints:
        return self.targets[self.offsets[node] : self.offsets[node + 1]]

    @property
    def degrees(self) -> Ints:
        return np.diff(self.offsets).astype(np.int32)

    @property
    def sources(self) -> Ints:
        """The node that each of `targets` is reached from."""
        return np.repeat(np.arange(len(self), dtype=np.int32), self.degrees)

    def edges(self) -> tuple[Ints, Ints]:
        """Each undirected edge once, sorted, with the lower node first."""
        sources = self.sources
        forward = sources < self.targets
        return sources[forward], self.targets[forward]

    def restricted(self, kept: Flags) -> Self:
        """The `kept` nodes, numbered afresh in the same order. They must be whole components."""
        numbers = np.cumsum(kept, dtype=np.int32) - 1
        targets = numbers[self.targets[np.repeat(kept, self.degrees)]]
        return type(self)(offsets_of(self.degrees[kept]), targets)

    def reversed(self) -> Self:
        return self.from_arrows(len(self), self.targets, self.sources)

    @classmethod
    def from_arrows(cls, nodes: int, sources: Ints, targets: Ints) -> Self:
        pairs = sources.astype(np.int64)
        pairs <<= 32
        pairs |= targets
        pairs.sort()
        return cls(offsets_of(np.bincount(sources, minlength=nodes)), pairs.astype(np.int32))

    @classmethod
    def from_edges(cls, nodes: int, ones: Ints, others: Ints) -> Self:
        both_ways = np.concatenate([ones, others]), np.concatenate([others, ones])
        return cls.from_arrows(nodes, *both_ways)
