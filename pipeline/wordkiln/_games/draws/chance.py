"""Seeded choices in whole-number arithmetic, so that no library's version can change a pack."""

import hashlib

import numpy as np

from wordkiln._base.arrays import Ints

POOL_SEED = "pool"
"""Pools ignore --seed, so that drawing another pack never moves the schedule."""


def seed_of(*parts: object) -> int:
    """A 63-bit number that depends only on how the parts are spelt."""
    digest = hashlib.sha256("\n".join(map(str, parts)).encode()).digest()
    return int.from_bytes(digest[:8], "big") >> 1


def random_below(seed: int, numbers: Ints, sides: int) -> Ints:
    """A throw from 0 to `sides` - 1 for each number, by SplitMix64's mixing function."""
    mixed = numbers.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(seed)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed = (mixed ^ (mixed >> np.uint64(shift))) * np.uint64(factor)
    return np.asarray((mixed ^ (mixed >> np.uint64(31))) % np.uint64(sides), np.int64)


def shuffled(seed: int, numbers: list[int]) -> list[int]:
    """Distinct numbers in a random order."""
    throws = random_below(seed, np.array(numbers, np.int64), 1 << 62)
    return [numbers[place] for place in np.argsort(throws, kind="stable")]


def rank_within(groups: Ints, costs: Ints) -> Ints:
    """Each item's place among those of its group, 0 for the cheapest.

    Sorting by it deals from the groups in turn.
    """
    order = np.lexsort((costs, groups))
    ranks = np.empty(len(order), np.int64)
    ranks[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return ranks
