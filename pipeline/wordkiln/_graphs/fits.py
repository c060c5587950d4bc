"""An index for the question "which classes can be spelt from these letters?".

A class's signature has a bit for each of its features, such as "an E" or "a second E". A class can
fit inside another only if it has no bit that the other lacks. Rare features take the high bits, so
that in sorted order whole runs share one, and a search skips those runs unread. Features share bits
once there are more than 64, so every candidate is confirmed on its letters.
"""

import numpy as np

from wordkiln._arrays import Ints, offsets_of
from wordkiln._dictionary.spelling import Spelling
from wordkiln._graphs import fit_kernels as kernels
from wordkiln._graphs.adjacency import Adjacency
from wordkiln._workers import Workers

BATCH = 2048
_FIRST_GUESS_AT_ARROWS = 32


class FitIndex:
    """The classes with their signatures, and the `order` that sorts them by it."""

    def __init__(self, keys: Spelling) -> None:
        self.keys = kernels.Keys(keys.codes, keys.offsets, np.empty(len(keys), np.uint64))
        uses = np.zeros(len(keys.alphabet) * kernels.MOST_REPEATS, np.int64)
        bits = np.zeros(len(uses), np.uint64)
        kernels.sign_keys(self.keys, bits, uses)
        ranks = np.arange(len(uses), dtype=np.uint64)
        bits[np.argsort(-uses, kind="stable")] = 1 << np.where(ranks < 64, ranks, 32 + ranks % 32)
        kernels.sign_keys(self.keys, bits, uses)
        self.order = np.argsort(self.keys.signatures, kind="stable").astype(np.int32)

    def shelve(self, classes: Ints, lowest: Ints, highest: Ints) -> kernels.Shelves:
        """Put each of `classes`, which follow `order`, on the shelves `lowest` to `highest`."""
        count = int(highest.max(initial=0)) + 1
        sizes = np.bincount(lowest, minlength=count + 1) - np.bincount(highest + 1, minlength=2)
        offsets = offsets_of(np.cumsum(sizes)[:count])
        places = int(offsets[-1])
        shelves = kernels.Shelves(
            offsets,
            np.empty(places, np.int32),
            np.empty(places, np.uint64),
            ~np.zeros(places // kernels.FINE + 1, np.uint64),
            ~np.zeros(places // kernels.COARSE + 1, np.uint64),
        )
        signatures = self.keys.signatures[classes]
        kernels.fill_shelves(classes, signatures, lowest, highest, offsets.copy(), shelves)
        return shelves


def find_arrows(keys: Spelling, workers: Workers) -> Adjacency:
    """The anagram graph: from each class to those inside it with no class between.

    With the classes of REACT, CARE and CAR, REACT leads to CARE but not to CAR.
    """
    index = FitIndex(keys)
    lengths = keys.lengths[index.order]
    by_length = index.shelve(index.order, lengths, lengths)

    def search(outers: Ints) -> tuple[Ints, Ints]:
        degrees = np.empty(len(outers), np.int32)
        room, arrows = len(outers) * _FIRST_GUESS_AT_ARROWS, kernels.NONE
        while arrows == kernels.NONE:
            room *= 4
            kept, targets = np.empty(room, np.uint64), np.empty(room, np.int32)
            arrows = kernels.find_arrows(outers, index.keys, by_length, kept, targets, degrees)
        return np.repeat(outers, degrees), targets[:arrows].copy()

    workers.begin("finding arrows", len(keys))
    sources, targets = np.concatenate(workers.in_batches(search, index.order, BATCH), axis=1)
    return Adjacency.from_arrows(len(keys), sources, targets)
