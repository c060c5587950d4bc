"""The search behind ladders, and a simulated player.

The search goes breadth first from 64 ends at once, with a bit for each, over all accepted words.
A second set of bits follows only common words, and so tells which pars can be reached with them.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordkiln._accelerate import kernel
from wordkiln._arrays import Bits, Flags, Ints

ENDS = 64
RINGS = 3

ANY, COMMON = range(2)
"""The two sets of bits."""
ROUTES, DETOUR, GRADE, ROUTE = range(4)
"""The columns of an offer. The route takes the rest of the row."""
IN_RANGE, UNCOMMON_ROUTE, WEIGHED, OTHER_GRADE = range(4)
"""What a search counts."""

_PAR_EFFORT, _DETOUR_EFFORT, _TIER_EFFORT = 2, 3, 2
_MEDIUM_EFFORT, _HARD_EFFORT = 14, 24
_MOST_ROUTES = 1 << 53
_MOST_WEIGHED = 8 * ENDS
_NO_WORD, _WORST = -(1 << 31), (1 << 31) - 1
_MULTIPLIER, _INCREMENT = 6364136223846793005, 1442695040888963407

Words = NDArray[np.uint32]
"""Unsigned, which spares a test for negative indices in the hot loop."""


class Board(NamedTuple):
    """The edit graph, and each word's rarity and letters."""

    offsets: Bits
    targets: Words
    rarity: Ints
    tier_limits: Ints
    letters: Ints
    letter_offsets: Ints
    replace_only: bool


class Flood(NamedTuple):
    """The state of a search. For each word, bits for the ends from which...

    `fresh`: it lies in the latest layer, by ANY route and by a COMMON one;
    `rings`: its distance leaves 0, 1 or 2 when divided by 3, which is enough to tell the
    neighbours that are nearer from those that are not;
    `barred`: it may not be offered.
    `frontier` lists the latest layer. `arriving` and `queue` are room to work in.
    """

    fresh: Ints
    rings: Ints
    barred: Ints
    frontier: Words
    arriving: Ints
    queue: Words


class Survey(NamedTuple):
    """For each word on one ladder's shortest routes, the moves `left` and the `routes` onward.

    `rarest` is the least that the rarity of the rarest word from here, short of the end, can be.
    """

    left: Ints
    routes: Ints
    rarest: Ints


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
def spread(board: Board, flood: Flood, size: int, par: int, most_letters: int, tier: int) -> int:
    """Move the frontier on to the words `par` moves away, of up to `most_letters`.

    A COMMON route may pass through words up to `tier`. Returns the frontier's size, or 0 if no such
    route goes on.
    """
    arriving, touched = flood.arriving, 0
    for place in range(size):
        word = flood.frontier[place]
        ends = flood.fresh[word, ANY]
        common = flood.fresh[word, COMMON] if board.rarity[word] <= board.tier_limits[tier] else 0
        flood.fresh[word, ANY] = flood.fresh[word, COMMON] = 0
        for edge in range(board.offsets[word], board.offsets[word + 1]):
            near = board.targets[edge]
            flood.queue[touched] = near
            touched += arriving[near, ANY] == 0
            arriving[near, ANY] |= ends
            arriving[near, COMMON] |= common
    size, goes_on = 0, 0
    for place in range(touched):
        word = flood.queue[place]
        seen = flood.rings[word, 0] | flood.rings[word, 1] | flood.rings[word, 2]
        ends, common = arriving[word, ANY] & ~seen, arriving[word, COMMON] & ~seen
        arriving[word, ANY] = arriving[word, COMMON] = 0
        if ends and board.letter_offsets[word + 1] - board.letter_offsets[word] <= most_letters:
            flood.fresh[word, ANY], flood.fresh[word, COMMON] = ends, common
            flood.rings[word, par % RINGS] |= ends
            flood.frontier[size] = word
            size += 1
            goes_on |= common
    return size if goes_on else 0


@kernel
def trace(board: Board, flood: Flood, survey: Survey, bit: int, par: int, offer: Ints) -> int:
    """Fill in an offer's best route from its start to the end with this `bit`, and count routes.

    Returns the rarity of the rarest word between the ends.
    """
    start, found, place = offer[ROUTE], 1, 0
    flood.queue[0], survey.left[start] = start, par
    while place < found:
        word = flood.queue[place]
        left = survey.left[word] - 1
        for edge in range(board.offsets[word], board.offsets[word + 1]):
            near = board.targets[edge]
            if left > 0 and flood.rings[near, left % RINGS] & bit and not survey.left[near]:
                flood.queue[found], survey.left[near] = near, left
                found += 1
        place += 1
    for place in range(found - 1, -1, -1):
        word = flood.queue[place]
        left = survey.left[word] - 1
        routes, rarest = (0, _WORST) if left else (1, _NO_WORD)
        for edge in range(board.offsets[word], board.offsets[word + 1]):
            near = board.targets[edge]
            if left > 0 and survey.left[near] == left:
                routes = min(routes + survey.routes[near], _MOST_ROUTES)
                rarest = min(rarest, survey.rarest[near])
        survey.routes[word] = routes
        survey.rarest[word] = max(rarest, board.rarity[word]) if place else rarest
    for step in range(1, par):
        word = offer[ROUTE + step - 1]
        for edge in range(board.offsets[word], board.offsets[word + 1]):
            near = board.targets[edge]
            if survey.left[near] == par - step and survey.rarest[near] <= survey.rarest[start]:
                offer[ROUTE + step] = near
                break
    for place in range(found):
        survey.left[flood.queue[place]] = 0
    offer[ROUTES] = survey.routes[start]
    return int(survey.rarest[start])


@kernel
def match(
    board: Board,
    flood: Flood,
    survey: Survey,
    starts: Ints,
    grades: Flags,
    offers: Ints,
    counts: Ints,
    row: Ints,
) -> int:
    """Give each end the first of `starts` in the latest layer that makes a wanted grade.

    `offers` has a row for each end, which ends with that word. A start is offered once, and is
    then barred. Returns the bits of the ends that were served.
    """
    par, served, weighed = offers.shape[1] - ROUTE - 1, 0, 0
    for start in starts:
        ends, common = flood.fresh[start, ANY], flood.fresh[start, COMMON]
        while ends:
            counts[IN_RANGE] += 1
            counts[UNCOMMON_ROUTE] += ends & -ends & common == 0
            ends &= ends - 1
        common &= ~(flood.barred[start] | served)
        for turn in range(ENDS if common and weighed < _MOST_WEIGHED else 0):
            end = (start + turn) % ENDS
            if common >> end & 1:
                offer = offers[end]
                offer[ROUTE] = start
                rarest = trace(board, flood, survey, 1 << end, par, offer)
                tier = (rarest > board.tier_limits[0]) + (rarest > board.tier_limits[1])
                offer[DETOUR] = par - distance(board, start, offer[-1], row)
                offer[GRADE] = grade(par, offer[DETOUR], offer[ROUTES], tier)
                weighed += 1
                if grades[offer[GRADE]]:
                    served |= 1 << end
                    flood.barred[start] = -1
                    break
                counts[OTHER_GRADE] += 1
    counts[WEIGHED] += weighed
    return served


@kernel
def play(board: Board, sight: Ints, end: int, seed: int, path: Ints, row: Ints) -> bool:
    """Whether a player gets from `path[0]` to the end before `path` is full.

    Each turn the player thinks of each unused neighbour with its `sight` in 256, and moves to the
    one that looks nearest the end. A turn with no idea is lost.
    """
    for turn in range(1, len(path)):
        here = path[turn - 1]
        path[turn], nearest = here, _WORST
        for edge in range(board.offsets[here], board.offsets[here + 1]):
            near = board.targets[edge] + 0  # Widened, so that `distance` is compiled once.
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
