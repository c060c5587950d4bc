"""Finding the words that are one letter apart, by hashing each word with one letter left out.

A hash only proposes a pair. The letters decide, so a collision never makes an edge. Most words
have no partner at a given place, so a bitmap of hashes sifts them out before any table is probed.
"""

from typing import NamedTuple

import numpy as np

from wordkiln._base.accelerate import kernel
from wordkiln._base.arrays import Bits, Ints, Places

NONE = -1

_BIT_SHIFT = np.uint64(58)
"""A hash's top six bits pick its bit in a bitmap's cell."""


class SameLength(NamedTuple):
    """Words of one length, with room for their letters and hashes, a table and two bitmaps."""

    numbers: Ints
    grid: Ints
    hashes: Bits
    table: Ints
    once: Bits
    twice: Bits


class Hits(NamedTuple):
    """The rows that may have a replacement, each with the place of the previous one in its chain;
    and the rows that have a deletion, each with the row that is left."""

    chained: Ints
    previous: Ints
    longer: Ints
    shorter: Ints


@kernel
def _slot(code: np.uint64, mask: int) -> int:
    return int(np.int64(code >> np.uint64(32))) & mask


@kernel
def fill_grid(codes: Ints, offsets: Ints, words: SameLength, weights: Bits) -> None:
    """Copy each word's letters to its row, and hash them."""
    for row, word in enumerate(words.numbers):
        first, code = np.uint64(offsets[word]), np.uint64(0)
        for place in range(np.uint64(words.grid.shape[1])):
            letter = words.grid[row, place] = codes[first + place]
            code += np.uint64(letter) * weights[place]
        words.hashes[row] = code


@kernel
def _clear(table: Ints) -> None:
    for slot in range(np.uint64(len(table))):
        table[slot] = NONE


@kernel
def enter_words(words: SameLength) -> None:
    """Enter each row in the open-addressed table and the bitmaps."""
    table, mask = words.table, len(words.table) - 1
    _clear(table)
    for row, code in enumerate(words.hashes):
        slot = _slot(code, mask)
        while table[slot] != NONE:
            slot = (slot + 1) & mask
        table[slot] = row
    mark(words.hashes, words.once, words.twice)


@kernel
def move_gap(grid: Ints, weights: Bits, gap: int, hashes: Bits) -> None:
    """Make `hashes` those of the rows without the letter at `gap`. Call from last to first."""
    place, weight = np.uint64(gap), weights[gap]
    for row in range(len(grid)):
        moved_up = grid[row, place + np.uint64(1)] if gap + 1 < grid.shape[1] else 0
        hashes[row] += np.uint64(moved_up - grid[row, place]) * weight


@kernel
def _agree(grid: Ints, row: int, gap: int, others: Ints, other: int) -> bool:
    """Whether a row, but for its letter at `gap`, is a row of `others`, as long or one shorter."""
    shift = grid.shape[1] - others.shape[1]
    for place in range(grid.shape[1]):
        there = place - shift if place > gap else place
        if place != gap and grid[row, place] != others[other, there]:
            return False
    return True


@kernel
def mark(hashes: Bits, once: Bits, twice: Bits) -> None:
    """Set each hash's bit in the bitmap `once`, or if it is set there, in `twice`."""
    for place in range(np.uint64(len(once))):
        once[place] = twice[place] = 0
    for code in hashes:
        cell, bit = np.uint64(_slot(code, len(once) - 1)), np.uint64(1) << (code >> _BIT_SHIFT)
        twice[cell] |= once[cell] & bit
        once[cell] |= bit


@kernel
def sift(hashes: Bits, marks: Bits, rows: Ints) -> int:
    """List the `rows` whose hashes are marked, and count them."""
    found = np.uint64(0)
    for row, code in enumerate(hashes):
        rows[found] = row
        cell = np.uint64(_slot(code, len(marks) - 1))
        found += marks[cell] >> (code >> _BIT_SHIFT) & np.uint64(1)
    return int(np.int64(found))


@kernel
def link_replacements(
    words: SameLength, gap: int, first: int, stop: int, earlier: Ints, hits: Hits
) -> int:
    """Chain these places of `hits.chained` to the previous that differ only at `gap`; count pairs.

    A chain of n rows stands for n(n-1)/2 edges, so they are counted without being stored.
    """
    grid, hashes, rows, pairs, size = words.grid, words.hashes, hits.chained, 0, 4
    while size < 4 * (stop - first):
        size *= 2
    table, mask = words.table[:size], size - 1
    _clear(table)
    for place in range(first, stop):
        row = rows[place]
        slot = _slot(hashes[row], mask)
        other = table[slot]
        while other != NONE:
            if hashes[rows[other]] == hashes[row] and _agree(grid, row, gap, grid, rows[other]):
                break
            slot = (slot + 1) & mask
            other = table[slot]
        table[slot], hits.previous[place] = place, other
        earlier[place - first] = 0 if other == NONE else earlier[other - first] + 1
        pairs += earlier[place - first]
    return pairs


@kernel
def find_deletions(
    words: SameLength, rows: Ints, gap: int, shorter: SameLength, found: int, hits: Hits
) -> int:
    """Add the `rows` that become a shorter word without the letter at `gap` to the `found` hits."""
    grid, hashes, mask = words.grid, words.hashes, len(shorter.table) - 1
    for row in rows:
        if gap > 0 and grid[row, gap] == grid[row, gap - 1]:
            continue  # Either of a doubled letter leaves the same word.
        slot = _slot(hashes[row], mask)
        while shorter.table[slot] != NONE:
            other = shorter.table[slot]
            if shorter.hashes[other] == hashes[row] and _agree(grid, row, gap, shorter.grid, other):
                hits.longer[found], hits.shorter[found] = row, other
                found += 1
                break
            slot = (slot + 1) & mask
    return found


@kernel
def search_gaps(
    codes: Ints,
    offsets: Ints,
    words: SameLength,
    shorter: SameLength,
    weights: Bits,
    scratch: Ints,
    hits: Hits,
) -> tuple[int, int, int]:
    """Fill `hits`. Gives the number of chained rows, of their pairs, and of deletions."""
    chained = pairs = deleted = int(np.int64(0))  # For a bare 0, Numba compiles each callee twice.
    fill_grid(codes, offsets, words, weights)
    fill_grid(codes, offsets, shorter, weights)
    enter_words(shorter)
    for gap in range(words.grid.shape[1] - 1, -1, -1):
        move_gap(words.grid, weights, gap, words.hashes)
        mark(words.hashes, words.once, words.twice)
        stop = chained + sift(words.hashes, words.twice, hits.chained[chained:])
        pairs += link_replacements(words, gap, chained, stop, scratch, hits)
        likely = scratch[: sift(words.hashes, shorter.once, scratch)]
        chained, deleted = stop, find_deletions(words, likely, gap, shorter, deleted, hits)
    return chained, pairs, deleted


@kernel
def list_chained_pairs(previous: Ints, words: Ints, ones: Ints, others: Ints) -> None:
    """Write out every pair of rows that share a chain, as word numbers."""
    edge = 0
    for row in range(len(previous)):
        other = previous[row]
        while other != NONE:
            ones[edge] = words[other]
            others[edge] = words[row]
            edge += 1
            other = previous[other]


@kernel
def deal_into_rows(
    ones: Ints, others: Ints, offsets: Places, free: Places, unsorted: Ints, targets: Ints
) -> None:
    """Deal each edge into the rows of its ends. Dealing the rows out a second time sorts them."""
    for edge in range(len(ones)):
        offsets[np.uint32(ones[edge])] += 1
        offsets[np.uint32(others[edge])] += 1
    total = 0
    for word in range(len(offsets)):
        size, offsets[word] = offsets[word], total
        total += size
        free[word] = total
    for edge in range(len(ones)):
        one, other = np.uint32(ones[edge]), np.uint32(others[edge])
        free[one] -= 1
        free[other] -= 1
        unsorted[free[one]], unsorted[free[other]] = other, one
    for word in range(len(offsets) - 1):
        for arc in range(offsets[word], offsets[word + 1]):
            near = np.uint32(unsorted[arc])
            targets[free[near]] = word
            free[near] += 1
