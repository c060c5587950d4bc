"""The edit graph: words, joined when one letter is replaced, inserted or deleted."""

from typing import NamedTuple

import numpy as np

from wordkiln._base.arrays import Ints
from wordkiln._base.errors import InputError
from wordkiln._base.settings import LONGEST_WORD
from wordkiln._base.workers import Workers
from wordkiln._dictionary.spelling import Spelling
from wordkiln._graphs import edit_kernels as kernels
from wordkiln._graphs.adjacency import Adjacency

MOST_EDGES = 200_000_000

# A word's hash is the sum of its letters times these. Any values give the same graph.
_WEIGHTS = np.random.default_rng(0).integers(2**64, size=LONGEST_WORD, dtype=np.uint64)


_NO_WORDS = np.empty(0, np.int32)


class _Found(NamedTuple):
    """Some edges, counted but not yet listed.

    Words that are all joined to each other, as CAT, COT and CUT are, form a linked list. `chains`
    holds the words, the index of the word before each in its list, and the number of pairs.
    """

    chains: tuple[Ints, Ints, int]
    deletions: tuple[Ints, Ints] = _NO_WORDS, _NO_WORDS

    @property
    def size(self) -> int:
        return self.chains[2] + len(self.deletions[0])

    def edges(self) -> list[tuple[Ints, Ints]]:
        words, previous, pairs = self.chains
        ones, others = np.empty((2, pairs), np.int32)
        kernels.list_chained_pairs(previous, words, ones, others)
        return [self.deletions, (ones, others)]


def find_edits(
    spelling: Spelling, across_lengths: bool, workers: Workers, anagrams: Adjacency | None = None
) -> Adjacency:
    """Join the words that are one move apart, in time linear in the letters and edges.

    CAT is joined to COT, and `across_lengths` also to AT and COAT. Given the words of each letter
    class as `anagrams`, it is joined to ACT too.
    """
    groups = spelling.by_length

    def search(length: int) -> _Found:
        shorter = groups.get(length - 1, _NO_WORDS) if across_lengths else _NO_WORDS
        return _search_length(spelling, groups[length], shorter)

    workers.begin("finding edges", len(spelling))
    found = list(workers.map(search, groups, lambda length: len(groups[length])))
    remedy = "Use fewer short words, for example with a higher --min-length."
    if anagrams is not None:
        found.append(_chain_classes(anagrams))
        remedy += f" The anagrams alone make {found[-1].size:,}."
    total = sum(each.size for each in found)
    if total > MOST_EDGES:
        raise InputError(
            f"The edit graph of this list would have {total:,} edges, and the limit is "
            f"{MOST_EDGES:,}. {remedy}"
        )
    edges = [(_NO_WORDS, _NO_WORDS), *(pairs for each in found for pairs in each.edges())]
    return _join(len(spelling), *np.concatenate(edges, axis=1))


def _chain_classes(members: Adjacency) -> _Found:
    """Link each class's anagrams, so that too many pairs are refused before they take memory."""
    previous = np.arange(-1, len(members.targets) - 1, dtype=np.int32)
    previous[members.offsets[:-1]] = kernels.NONE
    sizes = np.diff(members.offsets)
    return _Found((members.targets, previous, int((sizes * (sizes - 1) // 2).sum())))


def _join(words: int, ones: Ints, others: Ints) -> Adjacency:
    """`Adjacency.from_edges` in linear time."""
    offsets, free = np.zeros((2, words + 1), np.uint32)
    unsorted, targets = (np.empty(2 * len(ones), np.int32) for _ in range(2))
    kernels.deal_into_rows(ones, others, offsets, free, unsorted, targets)
    return Adjacency(offsets.astype(np.int64), targets)


def _search_length(spelling: Spelling, words: Ints, shorter: Ints) -> _Found:
    here, below = _room_for(spelling, words), _room_for(spelling, shorter)
    # There is room for a hit at every letter, but only the pages that are written take memory.
    hits = kernels.Hits._make(np.empty((4, here.grid.size + 1), np.int32))
    chained, pairs, deleted = kernels.search_gaps(
        spelling.codes, spelling.offsets, here, below, _WEIGHTS, np.empty_like(words), hits
    )
    return _Found(
        (words.take(hits.chained[:chained]), hits.previous[:chained].copy(), pairs),
        (words.take(hits.longer[:deleted]), shorter.take(hits.shorter[:deleted])),
    )


def _room_for(spelling: Spelling, words: Ints) -> kernels.SameLength:
    """Allocate the kernel's buffers: a hash table at most a quarter full, and two bitmaps."""
    rows = len(words)
    grid = np.empty((rows, spelling.lengths[words[0]] if rows else 0), np.int32)
    hashes, table = np.empty(rows, np.uint64), np.empty(4 << rows.bit_length(), np.int32)
    once, twice = np.empty((2, 1 << (rows // 4).bit_length()), np.uint64)
    return kernels.SameLength(words, grid, hashes, table, once, twice)
