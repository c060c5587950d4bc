"""The searches behind ladders: one from a word to all that it reaches, and a simulated player."""

from typing import NamedTuple

import numpy as np

from wordkiln._accelerate import kernel
from wordkiln._arrays import Flags, Ints

UNWELCOME = 1 << 30
"""The cost of a word that may not start a ladder."""
NO_WORD = -(1 << 31)
"""The rarity of the rarest word on a route with none between its ends."""

START_COST, PAR, ROUTES, DETOUR, GRADE, ROUTE = range(6)
"""The columns of an offer. The route takes the rest of the row."""
IN_RANGE, UNCOMMON_ROUTE, WEIGHED, OTHER_GRADE = range(4)
"""What a search counts."""

ROUTE_TIER_COST = 60
NOISE = 128

_PAR_EFFORT, _DETOUR_EFFORT, _TIER_EFFORT = 2, 3, 2
_MEDIUM_EFFORT, _HARD_EFFORT = 14, 24
_MOST_ROUTES = 1 << 53
_MOST_WORDS = 50_000
_MULTIPLIER, _INCREMENT = 6364136223846793005, 1442695040888963407


class Board(NamedTuple):
    """The edit graph, and each word's rarity and letters."""

    offsets: Ints
    targets: Ints
    rarity: Ints
    tier_limits: Ints
    letters: Ints
    letter_offsets: Ints
    replace_only: bool


class Trail(NamedTuple):
    """What a search knows of each word's shortest routes to the end.

    `rung` is the number of words on one, or 0 if not reached; `rarest` is the least that the rarity
    of their rarest word between the ends can be. `row` is room for `distance`.
    """

    rung: Ints
    routes: Ints
    rarest: Ints
    reached: Ints
    row: Ints


class Wishes(NamedTuple):
    """What a search looks for: a start of low cost, a par in range and a wanted grade."""

    costs: Ints
    grades: Flags
    least_par: int
    most_par: int
    seed: int


@kernel
def distance(board: Board, one: int, other: int, row: Ints) -> int:
    """The edit distance between two words; the Hamming distance if moves only replace."""
    first, second = board.letter_offsets[one], board.letter_offsets[other]
    width = board.letter_offsets[other + 1] - second
    for column in range(width + 1):
        row[column] = column
    different = 0
    for place in range(board.letter_offsets[one + 1] - first):
        diagonal = row[0]
        row[0] = place + 1
        for column in range(width):
            differs = board.letters[first + place] != board.letters[second + column]
            different += differs and column == place
            cheapest = min(diagonal + differs, min(row[column], row[column + 1]) + 1)
            diagonal = row[column + 1]
            row[column + 1] = cheapest
    return different if board.replace_only else int(row[width])


@kernel
def grade(par: int, detour: int, routes: int, tier: int) -> int:
    """0 for easy, 1 for medium, 2 for hard. Each doubling of the routes takes a point off."""
    effort = _PAR_EFFORT * par + _DETOUR_EFFORT * detour + _TIER_EFFORT * tier
    while routes > 1:
        routes >>= 1
        effort -= 1
    return (effort >= _MEDIUM_EFFORT) + (effort >= _HARD_EFFORT)


@kernel
def explore(board: Board, end: int, least_par: int, most_par: int, trail: Trail) -> int:
    """Search breadth first over all accepted words, and return how many were reached.

    It stops early where no common route goes on, or past `least_par` in a very large graph, but
    only between layers, so that all it records is exact.
    """
    trail.reached[0], trail.rung[end], trail.routes[end] = end, 1, 1
    done, found = 0, 1
    for par in range(1, most_par + 1):
        layer_end, goes_on = found, False
        for place in range(done, layer_end):
            word = trail.reached[place]
            rarest = max(trail.rarest[word], board.rarity[word]) if place else NO_WORD
            routes = min(trail.routes[word], _MOST_ROUTES)
            goes_on |= rarest <= board.tier_limits[-1]
            for edge in range(board.offsets[word], board.offsets[word + 1]):
                near = board.targets[edge]
                if trail.rung[near] == 0:
                    trail.rung[near], trail.routes[near] = par + 1, routes
                    trail.rarest[near], trail.reached[found] = rarest, near
                    found += 1
                elif trail.rung[near] > par:
                    trail.routes[near] += routes
                    trail.rarest[near] = min(trail.rarest[near], rarest)
        done = layer_end
        if not goes_on or (found > _MOST_WORDS and par >= least_par):
            break
    return found


@kernel
def find_offers(
    board: Board, trail: Trail, found: int, wishes: Wishes, barred: Ints, offers: Ints, counts: Ints
) -> None:
    """After `explore`, put the cheapest start at each par, with its best route, in `offers`."""
    salt = (wishes.seed + trail.reached[0]) * _MULTIPLIER | 1
    for place in range(1, found):
        start = np.int64(trail.reached[place])
        par, rarest = trail.rung[start] - 1, trail.rarest[start]
        if par < wishes.least_par or wishes.costs[start] == UNWELCOME:
            continue
        counts[IN_RANGE] += 1
        if rarest > board.tier_limits[-1]:
            counts[UNCOMMON_ROUTE] += 1
            continue
        tier = (rarest > board.tier_limits[0]) + (rarest > board.tier_limits[1])
        noise = ((start * _INCREMENT ^ salt) * _MULTIPLIER >> 40) % NOISE
        cost, slot = wishes.costs[start] + ROUTE_TIER_COST * tier + noise, par % len(offers)
        passed_over = cost >= offers[slot, START_COST]
        for other in range(0 if passed_over else len(barred)):
            passed_over |= barred[other] == start
        if passed_over:
            continue
        detour = par - distance(board, start, np.int64(trail.reached[0]), trail.row)
        level = grade(par, detour, trail.routes[start], tier)
        counts[WEIGHED] += 1
        if not wishes.grades[level]:
            counts[OTHER_GRADE] += 1
            continue
        offers[slot, START_COST], offers[slot, PAR], offers[slot, GRADE] = cost, par, level
        offers[slot, ROUTES], offers[slot, DETOUR] = trail.routes[start], detour
        offers[slot, ROUTE] = start
    for slot in range(len(offers)):
        par = offers[slot, PAR]
        for step in range(par):
            limit = trail.rarest[offers[slot, ROUTE]]
            edge = board.offsets[offers[slot, ROUTE + step]]
            while True:
                near = board.targets[edge]
                if trail.rung[near] == par - step and (
                    step == par - 1 or max(trail.rarest[near], board.rarity[near]) <= limit
                ):
                    break
                edge += 1
            offers[slot, ROUTE + step + 1] = near
    for place in range(found):
        trail.rung[trail.reached[place]] = 0


@kernel
def play(board: Board, sight: Ints, end: int, seed: int, path: Ints, row: Ints) -> bool:
    """Whether a player gets from `path[0]` to the end before `path` is full.

    Each turn the player thinks of each unused neighbour with its `sight` in 256, and moves to the
    one that looks nearest the end. A turn with no idea is lost.
    """
    for turn in range(1, len(path)):
        here = path[turn - 1]
        path[turn], nearest = here, UNWELCOME
        for edge in range(board.offsets[here], board.offsets[here + 1]):
            near = np.int64(board.targets[edge])
            if near == end:
                return True
            seed = seed * _MULTIPLIER + _INCREMENT
            usable = (seed >> 56) & 255 < sight[near]
            for earlier in range(turn):
                usable &= path[earlier] != near
            if usable:
                looks = distance(board, near, end, row) * 256 + ((seed >> 48) & 255)
                if looks < nearest:
                    path[turn], nearest = near, looks
    return False
