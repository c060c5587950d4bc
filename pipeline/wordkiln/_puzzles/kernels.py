"""The picker's loop over places and candidates. `picker.py` explains the method."""

from typing import NamedTuple

from wordkiln._base.accelerate import kernel
from wordkiln._base.arrays import Floats, Ints, Places

EMPTY, EITHER = -1, -1
LEVELS = 3
"""The difficulties are numbered from 0, the easiest."""
NEVER = 1 << 60
"""The cost of a row that may not be drawn."""

UNIT = 1_000
"""Costs are whole numbers, with this many to one point of a weight."""
_WRONG_DIFFICULTY, _WRONG_SIDE = 10_000_000 * UNIT, 20_000 * UNIT
_MULTIPLIER = 6364136223846793005


class Rows(NamedTuple):
    """All games' puzzles. A row's keys are `keys[offsets[row]:offsets[row + 1]]`.

    A pile is one game's rows of one difficulty. `by_cost` lists each pile from its lowest `costs`
    up, and `pile_offsets` says where each begins. `hashes` come from the puzzles' ids.
    """

    by_cost: Places
    pile_offsets: Ints
    costs: Ints
    sides: Ints
    hashes: Ints
    offsets: Ints
    keys: Places


class Keys(NamedTuple):
    """For each key: its `rest` in days, `weight` and `free_returns`, and a `bit` to report it by.

    The other arrays change as the places are filled. They hold the day on which the key was `last`
    used, the day on which a place that is already filled will use it `next`, and how many of its
    free returns are still `spare`. `after` lies beside `Rows.keys`, and has the use after each.
    """

    rest: Floats
    weight: Floats
    free_returns: Ints
    bit: Ints
    last: Floats
    next: Floats
    spare: Ints
    after: Floats


class Timeline(NamedTuple):
    """Places in order of time. `rows` has EMPTY where the picker is to draw."""

    games: Ints
    days: Floats
    levels: Ints
    sides: Ints
    seeds: Ints
    rows: Ints
    broken: Ints
    most_luck: int


@kernel
def cheapest(rows: Rows, keys: Keys, places: Timeline, place: int) -> int:
    """The row that costs least at a place, or EMPTY if none may be drawn."""
    day, side, seed = places.days[place], places.sides[place], places.seeds[place]
    wanted, best, chosen = places.levels[place], NEVER, EMPTY
    for turn in range(LEVELS):
        level = (wanted + turn) % LEVELS
        pile = places.games[place] * LEVELS + level
        for at in range(rows.pile_offsets[pile], rows.pile_offsets[pile + 1]):
            row = rows.by_cost[at]
            cost = rows.costs[row] + _WRONG_DIFFICULTY * abs(level - wanted)
            if cost >= best:
                break
            luck = (rows.hashes[row] ^ seed) * _MULTIPLIER
            cost += ((luck ^ luck >> 32) * _MULTIPLIER >> 40 & 0xFFFFFF) * places.most_luck >> 24
            cost += _WRONG_SIDE * ((side != EITHER) & (side != rows.sides[row]))
            use = rows.offsets[row]
            while cost < best and use < rows.offsets[row + 1]:
                key = rows.keys[use]
                gap = min(day - keys.last[key], keys.next[key] - day)
                if gap <= keys.rest[key] and keys.spare[key] <= 0:
                    cost += int(keys.weight[key] * (2 - gap / keys.rest[key]))
                use += 1
            if cost < best:
                best, chosen = cost, row
    return chosen


@kernel
def fill(rows: Rows, keys: Keys, places: Timeline) -> None:
    """Draw the empty places in order, keeping clear of the filled ones before and after each."""
    for place in range(len(places.rows) - 1, -1, -1):
        row = places.rows[place]
        if row != EMPTY:
            for use in range(rows.offsets[row + 1] - 1, rows.offsets[row] - 1, -1):
                key = rows.keys[use]
                keys.after[use], keys.next[key] = keys.next[key], places.days[place]
    for place in range(len(places.rows)):
        day, was_filled = places.days[place], places.rows[place] != EMPTY
        if not was_filled:
            places.rows[place] = cheapest(rows, keys, places, place)
        row = places.rows[place]
        if row == EMPTY:
            continue
        for use in range(rows.offsets[row], rows.offsets[row + 1]):
            key = rows.keys[use]
            if was_filled:
                keys.next[key] = keys.after[use]
            elif min(day - keys.last[key], keys.next[key] - day) <= keys.rest[key]:
                places.broken[place] |= keys.bit[key]
        for use in range(rows.offsets[row], rows.offsets[row + 1]):
            key = rows.keys[use]
            if keys.last[key] < day:
                is_soon = day - keys.last[key] <= keys.rest[key]
                keys.spare[key] = keys.spare[key] - 1 if is_soon else keys.free_returns[key]
                keys.last[key] = day
