"""The edit graph: words, joined when one letter is replaced, inserted or deleted."""

from dataclasses import dataclass, field

import numpy as np

from wordkiln._base.arrays import Bits, Ints, offsets_of
from wordkiln._base.errors import InputError
from wordkiln._base.settings import LONGEST_WORD
from wordkiln._base.workers import Workers
from wordkiln._dictionary.spelling import Spelling
from wordkiln._graphs import edit_kernels as kernels
from wordkiln._graphs.adjacency import Adjacency

MOST_EDGES = 200_000_000

# A word's hash is the sum of its letters times these. Any values give the same graph.
_WEIGHTS = np.random.default_rng(0).integers(2**64, size=LONGEST_WORD, dtype=np.uint64)


@dataclass
class _Found:
    """Some edges. Words that are all joined to each other are still folded into a chain."""

    chains: list[tuple[Ints, Ints, int]] = field(default_factory=list)
    deletions: list[tuple[Ints, Ints]] = field(default_factory=list)

    def count(self) -> int:
        return sum(pairs for *_, pairs in self.chains) + sum(len(one) for one, _ in self.deletions)

    def edges(self) -> list[tuple[Ints, Ints]]:
        edges = list(self.deletions)
        for words, previous, pairs in self.chains:
            ones, others = np.empty((2, pairs), np.int32)
            kernels.list_chained_pairs(previous, words, ones, others)
            edges.append((ones, others))
        return edges


def find_edits(
    spelling: Spelling, across_lengths: bool, workers: Workers, anagrams: Adjacency | None = None
) -> Adjacency:
    """Join the words that are one move apart, in time linear in the letters and edges.

    CAT is joined to COT, and `across_lengths` also to AT and COAT. Given the words of each letter
    class as `anagrams`, it is joined to ACT too.
    """
    groups = spelling.by_length

    def search(length: int) -> _Found:
        shorter = groups.get(length - 1) if across_lengths else None
        return _search_length(spelling, groups[length], shorter)

    workers.begin("finding edges", len(spelling))
    found = list(workers.map(search, groups, lambda length: len(groups[length])))
    remedy = "Use fewer short words, for example with a higher --min-length."
    if anagrams is not None:
        found.append(_chain_classes(anagrams))
        remedy += f" The anagrams alone make {found[-1].count():,}."
    total = sum(each.count() for each in found)
    if total > MOST_EDGES:
        raise InputError(
            f"The edit graph of this list would have {total:,} edges, and the limit is "
            f"{MOST_EDGES:,}. {remedy}"
        )
    none = np.empty(0, np.int32)
    edges = [(none, none), *(pairs for each in found for pairs in each.edges())]
    return _join(len(spelling), *np.concatenate(edges, axis=1))


def _chain_classes(members: Adjacency) -> _Found:
    """A class is one chain, so a huge one is counted and refused before its pairs take any room."""
    previous = np.arange(-1, len(members.targets) - 1, dtype=np.int32)
    previous[members.offsets[:-1]] = kernels.NONE
    sizes = np.diff(members.offsets)
    return _Found([(members.targets, previous, int((sizes * (sizes - 1) // 2).sum()))])


def _join(words: int, ones: Ints, others: Ints) -> Adjacency:
    """`Adjacency.from_edges` in linear time: dealing the rows out a second time sorts them."""
    offsets = offsets_of(np.bincount(ones, minlength=words) + np.bincount(others, minlength=words))
    unsorted, free = Adjacency(offsets, np.empty(offsets[-1], np.int32)), offsets.copy()
    kernels.deal_into_rows(ones, others, free, unsorted.targets)
    kernels.deal_into_rows(others, ones, free, unsorted.targets)
    targets = np.empty_like(unsorted.targets)
    kernels.deal_into_rows(unsorted.targets, unsorted.sources, offsets.copy(), targets)
    return Adjacency(offsets, targets)


def _search_length(spelling: Spelling, words: Ints, shorter: Ints | None) -> _Found:
    found, grid = _Found(), _grid(spelling, words)
    hashes = np.empty(len(words), np.uint64)
    rows, scratch = np.empty((2, len(words)), np.int32)
    if shorter is not None:
        index = _grid(spelling, shorter), np.empty(len(shorter), np.uint64), _table(len(shorter))
        kernels.hash_words(index[0], _WEIGHTS, *index[1:])
        shorter_marks, _ = _bitmaps(index[1])
    for gap in range(grid.shape[1]):
        kernels.move_gap(grid, _WEIGHTS, gap, hashes)
        some = rows[: kernels.sift(hashes, _bitmaps(hashes)[1], rows)]
        previous, table = np.empty_like(some), _table(len(some))
        if pairs := kernels.link_replacements(grid, some, gap, hashes, table, previous, scratch):
            found.chains.append((words.take(some), previous, pairs))
        if shorter is not None:
            some = rows[: kernels.sift(hashes, shorter_marks, rows)]
            hits = kernels.find_deletions(grid, some, gap, hashes, *index, scratch)
            found.deletions.append((words.take(some[:hits]), shorter.take(scratch[:hits])))
    return found


def _grid(spelling: Spelling, words: Ints) -> Ints:
    """Words of one length, as a two-dimensional array."""
    grid = np.empty((len(words), spelling.lengths[words[0]]), np.int32)
    kernels.fill_grid(spelling.codes, spelling.offsets, words, grid)
    return grid


def _table(rows: int) -> Ints:
    """An empty hash table that so many rows fill a quarter of at most."""
    return np.full(4 << rows.bit_length(), kernels.NONE, np.int32)


def _bitmaps(hashes: Bits) -> tuple[Bits, Bits]:
    """The bits that these hashes set, and those that they set twice, of over 16 for each."""
    once, twice = np.zeros((2, 1 << (len(hashes) // 4).bit_length()), np.uint64)
    kernels.mark(hashes, once, twice)
    return once, twice
