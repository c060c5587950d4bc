"""Seeded choices in whole-number arithmetic, so that no library's version can change a pack."""

import hashlib
from collections.abc import Iterable

import numpy as np

from wordkiln._base.arrays import Ints

POOL_SEED = "pool"
"""Pools ignore --seed, so that drawing another pack never moves the schedule."""


def seed_of(*parts: object) -> int:
    """A 63-bit number that depends only on how the parts are spelt."""
    digest = hashlib.sha256("\n".join(map(str, parts)).encode()).digest()
    return int.from_bytes(digest[:8], "big") >> 1


def hashes_of(purpose: str, words: Iterable[str]) -> Ints:
    """A random number for each word, which no other word of the list affects."""
    return np.array([seed_of(purpose, word) for word in words], np.int64)


def is_kept_for_packs(puzzle_id: str) -> bool:
    """One puzzle in three is. Packs draw these first and the schedule last, so they stay apart."""
    return int(puzzle_id[-4:], 16) % 3 == 0


def rank_within(groups: Ints, costs: Ints) -> Ints:
    """Each item's place among those of its group, 0 for the cheapest.

    Sorting by it deals from the groups in turn.
    """
    order = np.lexsort((costs, groups))
    ranks = np.empty(len(order), np.int64)
    ranks[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return ranks
