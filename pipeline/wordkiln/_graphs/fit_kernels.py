"""Searches for the classes that fit inside another. `fits.py` explains the index they read."""

from typing import NamedTuple

import numpy as np

from wordkiln._accelerate import kernel
from wordkiln._arrays import Bits, Ints

NONE = -1
MOST_REPEATS = 4
FINE, COARSE = 16, 256


class Keys(NamedTuple):
    """Each class's sorted letters, and its signature."""

    codes: Ints
    offsets: Ints
    signatures: Bits


class Shelves(NamedTuple):
    """Shelf `i` holds `classes[offsets[i]:offsets[i + 1]]`, in the order of their `signatures`.

    `fine` and `coarse` hold the bits that each run of FINE or COARSE signatures has in common.
    """

    offsets: Ints
    classes: Ints
    signatures: Bits
    fine: Bits
    coarse: Bits


@kernel
def sign_keys(keys: Keys, bit_of_feature: Bits, uses: Ints) -> None:
    """Set each signature from its features, such as "a second E", and count the features' uses."""
    for key in range(len(keys.signatures)):
        signature = np.uint64(0)
        repeats, last = 0, NONE
        for place in range(keys.offsets[key], keys.offsets[key + 1]):
            letter = keys.codes[place]
            repeats = min(repeats + 1, MOST_REPEATS - 1) if letter == last else 0
            last = letter
            uses[letter * MOST_REPEATS + repeats] += 1
            signature |= bit_of_feature[letter * MOST_REPEATS + repeats]
        keys.signatures[key] = signature


@kernel
def _next_candidate(shelves: Shelves, place: int, stop: int, lacking: np.uint64) -> int:
    """The first place from here whose signature has no `lacking` bit, or `stop`."""
    while place < stop:
        if shelves.coarse[place // COARSE] & lacking:
            place = (place | (COARSE - 1)) + 1
        elif shelves.fine[place // FINE] & lacking:
            place = (place | (FINE - 1)) + 1
        else:
            run_end = min((place | (FINE - 1)) + 1, stop)
            while place < run_end:
                if not shelves.signatures[place] & lacking:
                    return place
                place += 1
    return stop


@kernel
def _letters_used(keys: Keys, inner: int, outer: int) -> np.uint64:
    """A bit for each letter of `outer` that spelling `inner` takes; 0 if it does not fit."""
    used = np.uint64(0)
    first, stop = keys.offsets[outer], keys.offsets[outer + 1]
    there = first
    for place in range(keys.offsets[inner], keys.offsets[inner + 1]):
        while there < stop and keys.codes[there] < keys.codes[place]:
            there += 1
        if there == stop or keys.codes[there] != keys.codes[place]:
            return np.uint64(0)
        used |= np.uint64(1) << np.uint64(there - first)
        there += 1
    return used


@kernel
def find_arrows(
    outers: Ints, keys: Keys, by_length: Shelves, kept: Bits, targets: Ints, degrees: Ints
) -> int:
    """List the largest classes inside each of `outers`. Returns how many, or NONE if out of room.

    Longer classes come first, so one that is not inside a class already kept is an arrow's target.
    """
    arrows = 0
    for row in range(len(outers)):
        outer = outers[row]
        lacking = ~keys.signatures[outer]
        first = arrows
        for length in range(keys.offsets[outer + 1] - keys.offsets[outer] - 1, 0, -1):
            longer = arrows
            stop = by_length.offsets[length + 1]
            place = _next_candidate(by_length, by_length.offsets[length], stop, lacking)
            while place < stop:
                used = _letters_used(keys, by_length.classes[place], outer)
                cover = first
                while cover < longer and used & ~kept[cover]:
                    cover += 1
                if used and cover == longer:
                    if arrows == len(targets):
                        return NONE
                    kept[arrows] = used
                    targets[arrows] = by_length.classes[place]
                    arrows += 1
                place = _next_candidate(by_length, place + 1, stop, lacking)
        degrees[row] = arrows - first
    return arrows


@kernel
def find_best_inside(
    outers: Ints, keys: Keys, by_level: Shelves, best: Ints, comfort: Ints, follow: Ints
) -> None:
    """Set `follow` to the class inside each of `outers` with the highest `best`, then `comfort`.

    Something inside reaches a level exactly when a class on that level's shelf fits, so the
    highest such level is found by bisection.
    """
    for row in range(len(outers)):
        outer = outers[row]
        lacking = ~keys.signatures[outer]
        chosen, reached, ceiling = NONE, 0, len(by_level.offsets) - 2
        while reached < ceiling:
            level = (reached + ceiling + 1) // 2
            stop = by_level.offsets[level + 1]
            place = _next_candidate(by_level, by_level.offsets[level], stop, lacking)
            while place < stop and not _letters_used(keys, by_level.classes[place], outer):
                place = _next_candidate(by_level, place + 1, stop, lacking)
            if place < stop:
                chosen = by_level.classes[place]
                reached = best[chosen]
            else:
                ceiling = level - 1
        stop = by_level.offsets[reached + 1]
        place = _next_candidate(by_level, by_level.offsets[reached], stop, lacking)
        while place < stop:
            rival = by_level.classes[place]
            if comfort[rival] > comfort[chosen] and _letters_used(keys, rival, outer):
                chosen = rival
            place = _next_candidate(by_level, place + 1, stop, lacking)
        follow[outer] = chosen


@kernel
def fill_shelves(
    classes: Ints, signatures: Bits, lowest: Ints, highest: Ints, free: Ints, shelves: Shelves
) -> None:
    """Put each class, in order, at the next `free` place of the shelves `lowest` to `highest`."""
    for row in range(len(classes)):
        for shelf in range(lowest[row], highest[row] + 1):
            place = free[shelf]
            free[shelf] += 1
            shelves.classes[place] = classes[row]
            shelves.signatures[place] = signatures[row]
            shelves.fine[place // FINE] &= signatures[row]
            shelves.coarse[place // COARSE] &= signatures[row]
