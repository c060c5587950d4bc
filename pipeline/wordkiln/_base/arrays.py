"""Names for the flat arrays that the algorithms pass around."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.signedinteger[Any]]
Bits: TypeAlias = NDArray[np.uint64]
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]
Places: TypeAlias = NDArray[np.uint32]
"""Indices that are unsigned, so that Numba need not test for negative ones in a hot loop."""


def offsets_of(sizes: Ints) -> Ints:
    """Where each row starts when rows of these sizes lie end to end, and where the last ends."""
    offsets = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=offsets[1:])
    return offsets


def rank_within(groups: Ints, costs: Ints) -> Ints:
    """Each item's place among those of its group: 0 for the cheapest, and of equals the first."""
    order = np.lexsort((costs, groups))
    ranks = np.empty(len(order), np.int64)
    ranks[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return ranks
