"""An index for the question "which classes can be spelt from these letters?".

A class's signature has a bit for each of its features, such as "an E" or "a second E". A class fits
inside another only if it has no bit that the other lacks. Rare features take the high bits, so that
in sorted order whole runs share one, and a search skips those runs unread. The rarest features must
share bits. Those are called vague, and a match that has one is checked letter by letter.
A shelf is the classes of one length, sorted by signature.
"""

from collections.abc import Callable

import numpy as np
import pyarrow as pa

from wordkiln._base.arrays import Bits, Ints, offsets_of
from wordkiln._base.workers import Workers
from wordkiln._dictionary.spelling import Spelling
from wordkiln._graphs import fit_kernels as kernels
from wordkiln._graphs.adjacency import Adjacency

_BATCH = 1024
_BITS = 63
"""Signatures leave the 64th bit clear, so padding, which has all bits set, fits inside none."""
_CLASSES_TO_EXPECT, _LEAST_ROOM = 128, 1 << 16


class FitIndex:
    """The classes with their signatures, and the `order` that sorts them by it."""

    def __init__(self, keys: Spelling) -> None:
        uses = np.zeros(len(keys.alphabet) * kernels.MOST_REPEATS, np.int64)
        signatures = np.empty(len(keys), np.uint64)
        kernels.sign_keys(keys.codes, keys.offsets, uses.astype(np.uint64), uses, signatures)
        bits, vague = _share_out_bits(uses)
        kernels.sign_keys(keys.codes, keys.offsets, bits, uses, signatures)
        self.keys = kernels.Keys(keys.codes, keys.offsets, signatures, vague)
        self.order = np.argsort(signatures, kind="stable").astype(np.int32)

    def shelve_by_length(self, lengths: Ints) -> kernels.Shelves:
        """Put each class on the shelf of its length. A length of 0 leaves it out."""
        classes = self.order[lengths[self.order] > 0]
        sizes = np.bincount(lengths[classes], minlength=1)
        offsets = offsets_of(sizes + -sizes % kernels.LONGEST_RUN)
        runs = offsets[-1] // kernels.RUN ** np.arange(kernels.TIERS)
        tiers = tuple(np.full(size, kernels.ALL_BITS) for size in runs)
        starts, stops = offsets[:-1], offsets[:-1].copy()
        shelves = kernels.Shelves(starts, stops, np.empty(offsets[-1], np.int32), tiers)
        kernels.fill_shelves(classes, self.keys.signatures, lengths, shelves)
        return shelves

    def follow_best(
        self, ranked: Ints, best: Ints, familiarity: Ints, follow: Ints, outers: Ints
    ) -> None:
        """Point each of `outers` to the best of the `ranked` classes inside it, if there is one."""
        seekers = kernels.Seekers(
            outers.copy(), ~self.keys.signatures[outers], np.zeros_like(outers)
        )
        # Arrow's memory starts on a cache line, so no row of the table straddles an extra one.
        table = np.frombuffer(pa.allocate_buffer(8 * 256 * kernels.BLOCK // 8), np.uint64)
        table.fill(kernels.ALL_BITS)
        block = kernels.Block(np.empty(kernels.BLOCK, np.uint64), table)
        kernels.find_best_inside(seekers, self.keys, ranked, block, best, familiarity, follow)

    def gather(
        self, kernel: Callable[..., int], outers: Ints, by_length: kernels.Shelves
    ) -> tuple[Ints, Ints, Bits]:
        """Run a kernel that lists classes inside each of `outers`, with larger buffers if need be.

        Gives how many it listed for each, the classes, and the bits that it wrote beside them.
        """
        longest = (by_length.stops - by_length.starts).max()
        places, runs = np.empty((2, longest + kernels.RUN), np.uint32)
        counts = np.empty(len(outers), np.int32)
        room, found = max(len(outers) * _CLASSES_TO_EXPECT, _LEAST_ROOM), kernels.NONE
        while found == kernels.NONE:
            bits, classes = np.empty(room, np.uint64), np.empty(room, np.int32)
            found = kernel(outers, self.keys, by_length, places, runs, bits, classes, counts)
            room *= 4
        return counts, classes[:found], bits[:found]


def _share_out_bits(uses: Ints) -> tuple[Bits, np.uint64]:
    """A bit for each feature, and the mask of the vague bits.

    A feature has a bit to itself if it is used as much as each shared bit would be. The feature for
    a letter's last counted repeat stands for all later ones too, and so is always vague.
    """
    exact = np.arange(1, len(uses) + 1) % kernels.MOST_REPEATS != 0
    features = np.argsort(-uses * exact, kind="stable")
    ranked = (uses * exact)[features[: _BITS - 1]]
    load = (uses.sum() - np.cumsum(ranked)) // (_BITS - 1 - np.arange(len(ranked)))
    own = int(np.logical_and.accumulate(ranked > load).sum())
    ranks = np.arange(len(uses), dtype=np.uint64)
    bits = np.empty(len(uses), np.uint64)
    bits[features] = 1 << np.where(ranks < own, ranks, own + ranks % (_BITS - own))
    return bits, np.uint64((1 << _BITS) - (1 << own))


def sorted_letters(spelling: Spelling, words: Ints) -> Spelling:
    """The letters of each of these words, in code point order."""
    offsets = offsets_of(spelling.lengths[words])
    codes = np.empty(offsets[-1], np.int32)
    kernels.sort_letters(spelling.codes, spelling.offsets, words, codes)
    return Spelling(codes, offsets, spelling.alphabet)


def find_arrows(keys: Spelling, workers: Workers) -> Adjacency:
    """The anagram graph: from each class to those inside it with no class between.

    With the classes of REACT, CARE and CAR, REACT leads to CARE but not to CAR.
    """
    index = FitIndex(keys)
    by_length = index.shelve_by_length(keys.lengths)

    def search(outers: Ints) -> tuple[Ints, Ints]:
        degrees, targets, _ = index.gather(kernels.find_arrows, outers, by_length)
        return np.repeat(outers, degrees), targets.copy()

    workers.begin("finding arrows", len(keys))
    sources, targets = np.concatenate(workers.in_batches(search, index.order, _BATCH), axis=1)
    return Adjacency.from_arrows(len(keys), sources, targets)
