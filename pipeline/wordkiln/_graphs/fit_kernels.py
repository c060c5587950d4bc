"""Searches for the classes that fit inside another. `fits.py` explains the index they read."""

from math import frexp
from typing import NamedTuple

import numpy as np

from wordkiln._base.accelerate import kernel
from wordkiln._base.arrays import Bits, Ints, Places

NONE = -1
MOST_REPEATS = 8
RUN, TIERS = 4, 5
LONGEST_RUN = RUN ** (TIERS - 1)
LANES = 16
BLOCK = 64 * LANES

ALL_BITS = ~np.uint64(0)


class Keys(NamedTuple):
    """Each class's sorted letters and its signature. `vague` bits stand for several features."""

    codes: Ints
    offsets: Ints
    signatures: Bits
    vague: np.uint64


class Shelves(NamedTuple):
    """Shelf `i` holds `classes[starts[i]:stops[i]]`, in the order of their signatures.

    `tiers[0]` holds those, and each further tier the bits that a RUN of the one before has in
    common. Every shelf starts on a LONGEST_RUN, and the gaps have all bits set.
    """

    starts: Ints
    stops: Ints
    classes: Ints
    tiers: tuple[Bits, ...]


class Block(NamedTuple):
    """Room for the `signatures` of BLOCK classes, and a `table` that tests them all at once.

    It has a row for each of a signature's 8 bytes and each of that byte's 256 values. A row has a
    bit for each class, in LANES of 64, which is set if the class has no bit of that value.
    """

    signatures: Bits
    table: Bits


class Seekers(NamedTuple):
    """Classes, the features that each lacks, and the highest score that it has found inside."""

    classes: Ints
    lacks: Bits
    reached: Ints


@kernel
def sort_letters(codes: Ints, offsets: Ints, words: Ints, sorted_codes: Ints) -> None:
    """Write out the letters of each of `words` in order, by insertion sort."""
    end = 0
    for row in range(len(words)):
        first = end
        for place in range(offsets[words[row]], offsets[words[row] + 1]):
            letter = codes[place]
            for slot in range(np.uint64(first), np.uint64(end)):
                there = sorted_codes[slot]
                sorted_codes[slot], letter = min(there, letter), max(there, letter)
            sorted_codes[end] = letter
            end += 1


@kernel
def sign_keys(codes: Ints, offsets: Ints, bits: Bits, uses: Ints, signatures: Bits) -> None:
    """Give each key the `bits` of its features, such as "a second E", and count their `uses`."""
    for key in range(len(signatures)):
        signature = np.uint64(0)
        repeats, last = 0, NONE
        for place in range(offsets[key], offsets[key + 1]):
            repeats = min(repeats + 1, MOST_REPEATS - 1) * (codes[place] == last)
            last = codes[place]
            uses[last * MOST_REPEATS + repeats] += 1
            signature |= bits[last * MOST_REPEATS + repeats]
        signatures[key] = signature


@kernel
def fill_shelves(classes: Ints, signatures: Bits, shelf_of: Ints, shelves: Shelves) -> None:
    """Add these classes, in order, each to its shelf."""
    for number in classes:
        place = shelves.stops[shelf_of[number]]
        shelves.stops[shelf_of[number]] += 1
        shelves.classes[place] = number
        shelves.tiers[0][place] = signatures[number]
    for tier in range(1, TIERS):
        below, masks = shelves.tiers[tier - 1], shelves.tiers[tier]
        for run in range(np.uint64(len(masks))):
            for step in range(RUN):
                masks[run] &= below[run * np.uint64(RUN) + np.uint64(step)]


@kernel
def _search(
    shelves: Shelves, shelf: int, signature: np.uint64, places: Places, runs: Places
) -> int:
    """List the `places` on a shelf whose signatures lie within this one, and count them.

    Every place is written and few are counted, because a branch here could not be predicted.
    """
    lacking, found, top = ~signature, np.uint64(0), shelves.tiers[TIERS - 1]
    first, stop = shelves.starts[shelf] // LONGEST_RUN, -(-shelves.stops[shelf] // LONGEST_RUN)
    for run in range(np.uint64(first), np.uint64(stop)):
        places[found] = run
        found += np.uint64(not top[run] & lacking)
    for tier in range(TIERS - 2, -1, -1):
        # The two lists swap an even number of times, so the caller's `places` is written last.
        runs, places, masks = places, runs, shelves.tiers[tier]
        count, found = found, np.uint64(0)
        for row in range(count):
            start = np.uint64(runs[row] * RUN)
            for step in range(RUN):
                place = start + np.uint64(step)
                places[found] = place
                found += np.uint64(not masks[place] & lacking)
    return int(np.int64(found))


@kernel
def _letters_used(codes: Ints, offsets: Ints, inner: int, outer: int) -> np.uint64:
    """A bit for each letter of `outer` that spelling `inner` takes; 0 if it does not fit."""
    used = np.uint64(0)
    first, stop = offsets[outer], offsets[outer + 1]
    there = first
    for place in range(offsets[inner], offsets[inner + 1]):
        while there < stop and codes[there] < codes[place]:
            there += 1
        if there == stop or codes[there] != codes[place]:
            return np.uint64(0)
        used |= np.uint64(1) << np.uint64(there - first)
        there += 1
    return used


@kernel
def list_inside(
    outers: Ints,
    keys: Keys,
    by_length: Shelves,
    places: Places,
    runs: Places,
    uses: Bits,
    classes: Ints,
    counts: Ints,
) -> int:
    """List the classes that fit in each of `outers`, longest first, and the letters each `uses`.

    A class fits in itself. Returns how many, or NONE if out of room.
    """
    found, codes, offsets = 0, keys.codes, keys.offsets
    for row in range(len(outers)):
        outer, first = outers[row], found
        longest = min(offsets[outer + 1] - offsets[outer], len(by_length.starts) - 1)
        for length in range(longest, 0, -1):
            for hit in range(_search(by_length, length, keys.signatures[outer], places, runs)):
                if found == len(classes):
                    return NONE
                classes[found] = by_length.classes[places[hit]]
                # Where no bit is vague, a signature already has one for each letter.
                uses[found] = by_length.tiers[0][places[hit]]
                if keys.signatures[outer] & keys.vague:
                    uses[found] = _letters_used(codes, offsets, classes[found], outer)
                found += uses[found] != 0
        counts[row] = found - first
    return found


@kernel
def find_arrows(
    outers: Ints,
    keys: Keys,
    by_length: Shelves,
    places: Places,
    runs: Places,
    lacks: Bits,
    targets: Ints,
    degrees: Ints,
) -> int:
    """List the largest classes inside each of `outers`. Returns how many, or NONE if out of room.

    Longer classes come first, so one that is not inside a class already kept is an arrow's target.
    """
    arrows, codes, offsets = 0, keys.codes, keys.offsets
    for row in range(len(outers)):
        outer, first = outers[row], arrows
        for length in range(offsets[outer + 1] - offsets[outer] - 1, 0, -1):
            longer = arrows
            for hit in range(_search(by_length, length, keys.signatures[outer], places, runs)):
                signature, covered = by_length.tiers[0][places[hit]], False
                for kept in range(np.uint64(longer - first)):
                    covered |= not signature & lacks[kept]
                inner = by_length.classes[places[hit]]
                if signature & keys.vague:
                    covered = not _letters_used(codes, offsets, inner, outer)
                    for kept in range(first, longer):
                        if not (covered or signature & lacks[kept - first]):
                            covered = _letters_used(codes, offsets, inner, targets[kept]) != 0
                if not covered:
                    if arrows == len(targets):
                        return NONE
                    lacks[arrows - first], targets[arrows] = ~signature, inner
                    arrows += 1
        degrees[row] = arrows - first
    return arrows


@kernel
def _row(byte: int, value: int) -> np.uint64:
    """Where a row of a block's table starts."""
    return np.uint64((byte * 256 + value) * LANES)


@kernel
def _tabulate(block: Block) -> None:
    """Each row is the row for its highest bit, narrowed by that for the bits below."""
    table = block.table
    for byte in range(8):
        for bit in range(8):
            alone, feature = _row(byte, 1 << bit), np.uint64(8 * byte + bit)
            for lane in range(np.uint64(LANES)):
                having = np.uint64(0)
                for place in range(np.uint64(64)):
                    signature = block.signatures[lane * np.uint64(64) + place]
                    having |= (signature >> feature & np.uint64(1)) << place
                table[alone + lane] = ~having
            for lower in range(1, 1 << bit):
                below, here = _row(byte, lower), _row(byte, lower + (1 << bit))
                for lane in range(np.uint64(LANES)):
                    table[here + lane] = table[below + lane] & table[alone + lane]


@kernel
def _fitting(table: Bits, lacking: np.uint64, lane: int) -> np.uint64:
    """A bit for each class of a lane that needs none of the features that are `lacking`."""
    fitting = ~np.uint64(0)
    for byte in range(8):
        value = int(np.int64(lacking >> np.uint64(8 * byte) & np.uint64(255)))
        fitting &= table[_row(byte, value) + np.uint64(lane)]
    return fitting


@kernel
def find_best_inside(
    seekers: Seekers,
    keys: Keys,
    ranked: Ints,
    block: Block,
    best: Ints,
    familiarity: Ints,
    follow: Ints,
) -> None:
    """Set each seeker's `follow` to the class inside it with most `best`, then `familiarity`.

    The classes are `ranked` by falling `best`, and tried a block at a time. A seeker drops out once
    it has found one that the next block cannot equal.
    """
    outers, lacks, reached = seekers
    waiting, lanes = np.uint64(len(outers)), len(block.signatures) // 64
    for first in range(0, len(ranked), BLOCK):
        for place in range(BLOCK):
            is_gap = first + place >= len(ranked)
            block.signatures[place] = ALL_BITS if is_gap else keys.signatures[ranked[first + place]]
        _tabulate(block)
        top, count, waiting = best[ranked[first]], waiting, np.uint64(0)
        for row in range(count):
            outer, lacking, level, some = outers[row], lacks[row], reached[row], np.uint64(0)
            if level > top:
                continue
            # Most blocks hold none. A loop with no branch and no fixed length runs on vectors.
            for lane in range(lanes):
                some |= _fitting(block.table, lacking, lane)
            for lane in range(lanes if some else 0):
                fitting = _fitting(block.table, lacking, lane)
                while fitting:
                    rest = fitting & fitting - np.uint64(1)
                    place, fitting = 64 * lane + frexp(float(fitting - rest))[1] - 1, rest
                    rival = ranked[first + place]
                    if best[rival] < level:
                        break
                    if (
                        best[rival] > level or familiarity[rival] > familiarity[follow[outer]]
                    ) and (
                        not keys.signatures[rival] & keys.vague
                        or _letters_used(keys.codes, keys.offsets, rival, outer)
                    ):
                        follow[outer], level = rival, best[rival]
            outers[waiting], lacks[waiting], reached[waiting] = outer, lacking, level
            waiting += np.uint64(1)
        if not waiting:
            break
