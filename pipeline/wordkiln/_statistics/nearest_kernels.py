"""The nearest words by Levenshtein distance.

The search widens by one move at a time, through lengths outwards from the word's own, and ends at
the 20th word. Two bounds rule out nearly every candidate. Each letter of the word that a candidate
lacks costs a move, as does each letter by which the candidate is longer. And a move breaks at most
two pairs of adjacent letters. The rest get the bit-parallel distance of Myers ("A fast bit-vector
algorithm for approximate string matching", 1999), for which a word may have 64 letters.
"""

import numpy as np

from wordkiln._base.accelerate import kernel
from wordkiln._base.arrays import Bits, Floats, Ints

NEAREST = 20
FARTHEST = 64
BLOCK = 64
CHUNK = 128 * BLOCK
"""The candidates that are sifted together."""
_MOST_COUNTED = 15
_SIDE_BY_SIDE = 64

# The columns of `tallies`.
DELETIONS, REPLACEMENTS, INSERTIONS, DISTANCES, COUNTED, MORE_FREQUENT = range(6)
TALLIES = 6

_ONE, _NONE, _ALL = np.uint64(1), np.uint64(0), ~np.uint64(0)
_PAIRS, _FOURS = np.uint64(0x5555555555555555), np.uint64(0x3333333333333333)
_EIGHTS, _BYTES = np.uint64(0x0F0F0F0F0F0F0F0F), np.uint64(0x0101010101010101)


@kernel
def _count_bits(bits: np.uint64) -> np.uint64:
    """The compiler knows this idiom, and makes one instruction of it."""
    bits -= (bits >> _ONE) & _PAIRS
    bits = (bits & _FOURS) + ((bits >> np.uint64(2)) & _FOURS)
    return (((bits + (bits >> np.uint64(4))) & _EIGHTS) * _BYTES) >> np.uint64(56)


@kernel
def _lowest(bits: np.uint64) -> int:
    """The place of the lowest bit that is set."""
    return int(np.int64(_count_bits(~bits & (bits - _ONE))))


@kernel
def _sift(
    lackers: Bits, own: np.uint64, allowed: int, first: int, end: int, state: Bits, kept: Ints
) -> int:
    """List the candidates from `first` to `end` that lack at most `allowed` of the `own` bits.

    `lackers` has a row for each bit of a signature, with a bit for each candidate. So 64 candidates
    are counted at once, in four binary digits that overflow when one bit too many is lacking.
    """
    start = first // BLOCK
    blocks = np.uint64((end - 1) // BLOCK + 1 - start)
    ones, twos, fours, eights, over = state[0], state[1], state[2], state[3], state[4]
    for digit in range(5):
        fill = _ALL if max(_MOST_COUNTED - allowed, 0) >> digit & 1 else _NONE
        for block in range(blocks):
            state[digit, block] = fill
    while own and allowed <= _MOST_COUNTED:
        lacking = lackers[_lowest(own), start:]
        own &= own - _ONE
        for block in range(blocks):
            carry = lacking[block]
            ones[block], carry = ones[block] ^ carry, ones[block] & carry
            twos[block], carry = twos[block] ^ carry, twos[block] & carry
            fours[block], carry = fours[block] ^ carry, fours[block] & carry
            eights[block], carry = eights[block] ^ carry, eights[block] & carry
            over[block] |= carry
    found = 0
    for block in range(np.int64(blocks)):
        passed = ~over[block]
        while passed:
            kept[found] = candidate = (start + block) * BLOCK + _lowest(passed)
            found += first <= candidate < end
            passed &= passed - _ONE
    return found


@kernel
def _sift_by_pairs(
    pairs: Bits, own: np.uint64, spare: int, moves: int, kept: Ints, count: int
) -> int:
    """Keep the candidates whose pairs so many moves could make.

    `spare` is how many more letters they have. An insertion breaks one pair and makes two.
    """
    found = _NONE
    most_lost, most_made = (
        np.uint64(2 * moves - max(spare, 0)),
        np.uint64(2 * moves + min(spare, 0)),
    )
    for at in range(np.uint64(count)):
        kept[found] = candidate = kept[at]
        theirs = pairs[np.uint32(candidate)]
        lost, made = _count_bits(own & ~theirs), _count_bits(theirs & ~own)
        found += np.uint64((lost <= most_lost) & (made <= most_made))
    return int(np.int64(found))


@kernel
def _compare(
    places: Bits, codes: Ints, offsets: Ints, kept: Ints, count: int, length: int, state: Bits
) -> None:
    """Leave in `state` where the last column of each candidate's distance table rises and falls.

    The candidates go through each letter side by side, so that the inner loop is vectorised.
    """
    rises, falls, matches, starts = state[0], state[1], state[2], state[3]
    for at in range(np.uint64(count)):
        rises[at], falls[at], starts[at] = _ALL, _NONE, offsets[np.uint32(kept[at])]
    for letter in range(np.uint64(length)):
        for at in range(np.uint64(count)):
            matches[at] = places[np.uint32(codes[starts[at] + np.uint64(letter)])]
        for at in range(np.uint64(count)):
            match, rise, fall = matches[at], rises[at], falls[at]
            level = (((match & rise) + rise) ^ rise) | match | fall
            up = ((fall | ~(level | rise)) << _ONE) | _ONE
            rises[at] = ((level & rise) << _ONE) | ~(level | up)
            falls[at] = up & level


@kernel
def _keep_at(
    moves: int,
    wanted: int,
    size: int,
    length: int,
    codes: Ints,
    offsets: Ints,
    count: int,
    scratch: tuple[Bits, Bits, Ints],
) -> int:
    """Keep the candidates that are exactly so many moves away, until there are enough."""
    places, state, kept = scratch
    in_word, found = _ALL >> np.uint64(FARTHEST - size), 0
    for first in range(0, count, _SIDE_BY_SIDE):
        if found >= wanted:
            break
        some = min(_SIDE_BY_SIDE, count - first)
        _compare(places, codes, offsets, kept[first:], some, length, state)
        for at in range(some):
            rises, falls = state[0, at] & in_word, state[1, at] & in_word
            kept[found] = kept[first + at]
            found += length + np.int64(_count_bits(rises) - _count_bits(falls)) == moves
    return found


@kernel
def measure_words(
    words: tuple[Ints, Ints, Bits, Bits, Floats],
    accepted: tuple[Ints, Ints, Bits, Bits, Floats],
    shelves: Ints,
    rows: Ints,
    scratch: tuple[Bits, Bits, Ints],
    tallies: Ints,
    neighbour_frequencies: Floats,
) -> None:
    """Fill in these `rows` of the last two arrays, which start at 0.

    Words come as codes, offsets, signatures of letters and of pairs, and frequencies. The
    `accepted` ones of length `n` are those from `shelves[n]` to `shelves[n + 1]`.
    """
    own_codes, own_offsets, own_signatures, own_pairs, own_frequencies = words
    codes, offsets, lackers, pairs, frequencies = accepted
    places, state, kept = scratch
    for row in rows:
        start, size = own_offsets[row], own_offsets[row + 1] - own_offsets[row]
        for place in range(size):
            places[own_codes[start + place]] |= _ONE << np.uint64(place)
        found = 0
        for moves in range(1, FARTHEST + 1):
            for turn in range(2 * moves + 1):
                spare = -(turn + 1) // 2 if turn % 2 else turn // 2
                length, allowed = size + spare, moves - max(spare, 0)
                if not 0 < length <= FARTHEST:
                    continue
                for first in range(shelves[length], shelves[length + 1], CHUNK):
                    wanted = CHUNK if moves == 1 else NEAREST - found  # Every neighbour counts.
                    if wanted <= 0:
                        break
                    end = min(first + CHUNK, shelves[length + 1])
                    count = _sift(lackers, own_signatures[row], allowed, first, end, state, kept)
                    count = _sift_by_pairs(pairs, own_pairs[row], spare, moves, kept, count)
                    count = _keep_at(moves, wanted, size, length, codes, offsets, count, scratch)
                    tallies[row, DISTANCES] += moves * max(min(count, NEAREST - found), 0)
                    found += count
                    if moves == 1:
                        tallies[row, REPLACEMENTS + spare] += count
                    for neighbour in kept[: count * (moves == 1 and spare == 0)]:
                        if not np.isnan(frequencies[neighbour]):
                            neighbour_frequencies[row] += frequencies[neighbour]
                            tallies[row, COUNTED] += 1
                            tallies[row, MORE_FREQUENT] += (
                                frequencies[neighbour] > own_frequencies[row]
                            )
            if found >= NEAREST:
                break
        for place in range(size):
            places[own_codes[start + place]] = 0
