"""Finding the words that are one letter apart, by hashing each word with one letter left out.

A hash only proposes a pair. The letters decide, so a collision never makes an edge. Most words
have no partner at a given place, so a bitmap of hashes sifts them out before any table is probed.
"""

import numpy as np

from wordkiln._base.accelerate import kernel
from wordkiln._base.arrays import Bits, Ints

NONE = -1

_BIT_SHIFT = np.uint64(58)
"""A hash's top six bits pick its bit in a bitmap's cell."""


@kernel
def _slot(code: np.uint64, mask: int) -> int:
    return int(np.int64(code >> np.uint64(32))) & mask


@kernel
def fill_grid(codes: Ints, offsets: Ints, words: Ints, grid: Ints) -> None:
    """Copy the letters of each of `words` to its row."""
    for row, word in enumerate(words):
        first = np.uint64(offsets[word])
        for place in range(np.uint64(grid.shape[1])):
            grid[row, place] = codes[first + place]


@kernel
def hash_words(grid: Ints, weights: Bits, hashes: Bits, table: Ints) -> None:
    """Hash each row of `grid`, and enter it in the empty, open-addressed `table`."""
    mask = len(table) - 1
    for row in range(len(grid)):
        code = np.uint64(0)
        for place in range(grid.shape[1]):
            code += np.uint64(grid[row, place]) * weights[place]
        hashes[row] = code
        slot = _slot(code, mask)
        while table[slot] != NONE:
            slot = (slot + 1) & mask
        table[slot] = row


@kernel
def move_gap(grid: Ints, weights: Bits, gap: int, hashes: Bits) -> None:
    """Make `hashes` those of the rows without the letter at `gap`. Call with 0, 1, 2 in turn."""
    for row in range(len(grid)):
        if gap == 0:
            hashes[row] = 0
            for place in range(1, grid.shape[1]):
                hashes[row] += np.uint64(grid[row, place]) * weights[place - 1]
        else:
            change = np.uint64(grid[row, gap - 1]) - np.uint64(grid[row, gap])
            hashes[row] += change * weights[gap - 1]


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
    """Set each hash's bit in the empty bitmap `once`, or if it is set there, in `twice`."""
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
    grid: Ints, rows: Ints, gap: int, hashes: Bits, table: Ints, previous: Ints, earlier: Ints
) -> int:
    """Chain each place in `rows` to the `previous` one that differs only at `gap`; count the pairs.

    A chain of n rows stands for n(n-1)/2 edges, so they are counted without being stored.
    """
    mask = len(table) - 1
    pairs = 0
    for place, row in enumerate(rows):
        slot = _slot(hashes[row], mask)
        other = table[slot]
        while other != NONE:
            if hashes[rows[other]] == hashes[row] and _agree(grid, row, gap, grid, rows[other]):
                break
            slot = (slot + 1) & mask
            other = table[slot]
        table[slot] = place
        previous[place] = other
        earlier[place] = 0 if other == NONE else earlier[other] + 1
        pairs += earlier[place]
    return pairs


@kernel
def find_deletions(
    grid: Ints,
    rows: Ints,
    gap: int,
    hashes: Bits,
    shorter: Ints,
    shorter_hashes: Bits,
    shorter_table: Ints,
    shorter_rows: Ints,
) -> int:
    """Keep the `rows` that become a row of `shorter` without the letter at `gap`; count them."""
    mask = len(shorter_table) - 1
    found = 0
    for row in rows:
        if gap > 0 and grid[row, gap] == grid[row, gap - 1]:
            continue  # Either of a doubled letter leaves the same word.
        slot = _slot(hashes[row], mask)
        while shorter_table[slot] != NONE:
            other = shorter_table[slot]
            if shorter_hashes[other] == hashes[row] and _agree(grid, row, gap, shorter, other):
                rows[found] = row
                shorter_rows[found] = other
                found += 1
                break
            slot = (slot + 1) & mask
    return found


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
def deal_into_rows(rows: Ints, values: Ints, free: Ints, table: Ints) -> None:
    """Put each value, in order, at the next `free` place of its row."""
    for item in range(len(rows)):
        table[free[rows[item]]] = values[item]
        free[rows[item]] += 1
