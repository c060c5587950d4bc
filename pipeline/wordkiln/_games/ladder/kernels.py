"""The search behind ladders, and a simulated player.

The search goes breadth first from 64 ends at once, with a bit for each, over all accepted words.
Two more sets of bits follow only familiar and only common words, and so tell which pars can be
reached with them.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordkiln._base.accelerate import kernel
from wordkiln._base.arrays import Bits, Flags, Ints

ENDS = 64
RINGS = 3

ANY, FAMILIAR, COMMON = range(3)
"""The sets of bits. Each of the last two is also the rarest tier that it passes through."""
ROUTES, DETOUR, GRADE, ROUTE = range(4)
"""The columns of an offer. The route takes the rest of the row."""
IN_RANGE, UNCOMMON_ROUTE, WEIGHED, OTHER_GRADE = range(4)
"""What a search counts."""

_PAR_EFFORT, _DETOUR_EFFORT, _TIER_EFFORT = 2, 3, 2
_MEDIUM_EFFORT, _HARD_EFFORT = 14, 24
_MOST_ROUTES = 1 << 53
_MOST_WEIGHED = 4 * ENDS
_BEST_FEW = 4
"""One start in this many."""
_NO_WORD, _WORST = -(1 << 31), (1 << 31) - 1
_MULTIPLIER, _INCREMENT = 6364136223846793005, 1442695040888963407

Words = NDArray[np.uint32]
"""Unsigned, which spares a test for negative indices in the hot loop."""


class LadderGraph(NamedTuple):
    """The edit graph, and each word's rarity and letters."""

    offsets: Bits
    targets: Words
    rarity: Ints
    tier_limits: Ints
    letters: Ints
    letter_offsets: Ints
    replace_only: bool


class SearchState(NamedTuple):
    """The state of a search. For each word, bits for the ends from which...

    `fresh`: it lies in the latest layer, by ANY route, a FAMILIAR one and a COMMON one;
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


class RoutesOnward(NamedTuple):
    """For each word on one ladder's shortest routes, the moves `left` and the `routes` onward.

    `rarest` is the least that the rarity of the rarest word from here, short of the end, can be.
    `row` is room for `distance`.
    """

    left: Ints
    routes: Ints
    rarest: Ints
    row: Ints


class WantedStarts(NamedTuple):
    """The starts, best first; the grades that are wanted; and the counts so far."""

    starts: Ints
    grades: Flags
    counts: Ints


@kernel
def distance(graph: LadderGraph, one: int, other: int, row: Ints) -> int:
    """The edit distance between two words; the Hamming distance if moves only replace."""
    first, second = graph.letter_offsets[one], graph.letter_offsets[other]
    width = graph.letter_offsets[other + 1] - second
    for column in range(width + 1):
        row[column] = column
    different = 0
    for place in range(graph.letter_offsets[one + 1] - first):
        diagonal = row[0]
        row[0] = place + 1
        for column in range(width):
            differs = graph.letters[first + place] != graph.letters[second + column]
            different += differs and column == place
            cheapest = min(diagonal + differs, min(row[column], row[column + 1]) + 1)
            diagonal = row[column + 1]
            row[column + 1] = cheapest
    return different if graph.replace_only else int(row[width])


@kernel
def grade(par: int, detour: int, routes: int, tier: int) -> int:
    """0 for easy, 1 for medium, 2 for hard. Each doubling of the routes takes a point off."""
    effort = _PAR_EFFORT * par + _DETOUR_EFFORT * detour + _TIER_EFFORT * tier
    while routes > 1:
        routes >>= 1
        effort -= 1
    return (effort >= _MEDIUM_EFFORT) + (effort >= _HARD_EFFORT)


@kernel
def spread(graph: LadderGraph, state: SearchState, size: int, par: int, most_letters: int) -> int:
    """Move the frontier on to the words `par` moves away, of up to `most_letters`.

    Returns its size, or 0 if no common route goes on.
    """
    fresh, arriving, touched = state.fresh, state.arriving, 0
    for place in range(size):
        word = state.frontier[place]
        ends, rarity = fresh[word, ANY], graph.rarity[word]
        familiar = fresh[word, FAMILIAR] if rarity <= graph.tier_limits[FAMILIAR] else 0
        common = fresh[word, COMMON] if rarity <= graph.tier_limits[COMMON] else 0
        fresh[word, ANY] = fresh[word, FAMILIAR] = fresh[word, COMMON] = 0
        for edge in range(graph.offsets[word], graph.offsets[word + 1]):
            near = graph.targets[edge]
            state.queue[touched] = near
            touched += arriving[near, ANY] == 0
            arriving[near, ANY] |= ends
            arriving[near, FAMILIAR] |= familiar
            arriving[near, COMMON] |= common
    size, goes_on = 0, 0
    for place in range(touched):
        word = state.queue[place]
        unseen = ~(state.rings[word, 0] | state.rings[word, 1] | state.rings[word, 2])
        if graph.letter_offsets[word + 1] - graph.letter_offsets[word] > most_letters:
            unseen = 0
        for bits in range(COMMON + 1):
            fresh[word, bits], arriving[word, bits] = arriving[word, bits] & unseen, 0
        state.rings[word, par % RINGS] |= fresh[word, ANY]
        state.frontier[size] = word
        size += fresh[word, ANY] != 0
        goes_on |= fresh[word, COMMON]
    return size if goes_on else 0


@kernel
def trace(
    graph: LadderGraph, state: SearchState, onward: RoutesOnward, bit: int, par: int, offer: Ints
) -> None:
    """Fill in an offer that has only its two words. `bit` is its end's."""
    start, found, place = offer[ROUTE], 1, 0
    state.queue[0], onward.left[start] = start, par
    while place < found:
        word = state.queue[place]
        left = onward.left[word] - 1
        for edge in range(graph.offsets[word], graph.offsets[word + 1]):
            near = graph.targets[edge]
            if left > 0 and state.rings[near, left % RINGS] & bit and not onward.left[near]:
                state.queue[found], onward.left[near] = near, left
                found += 1
        place += 1
    for place in range(found - 1, -1, -1):
        word = state.queue[place]
        left = onward.left[word] - 1
        routes, rarest = (0, _WORST) if left else (1, _NO_WORD)
        for edge in range(graph.offsets[word], graph.offsets[word + 1]):
            near = graph.targets[edge]
            if left > 0 and onward.left[near] == left:
                routes = min(routes + onward.routes[near], _MOST_ROUTES)
                rarest = min(rarest, onward.rarest[near])
        onward.routes[word] = routes
        onward.rarest[word] = max(rarest, graph.rarity[word]) if place else rarest
    for step in range(1, par):
        word = offer[ROUTE + step - 1]
        for edge in range(graph.offsets[word], graph.offsets[word + 1]):
            near = graph.targets[edge]
            if onward.left[near] == par - step and onward.rarest[near] <= onward.rarest[start]:
                offer[ROUTE + step] = near
                break
    for place in range(found):
        onward.left[state.queue[place]] = 0
    rarest = onward.rarest[start]
    tier = (rarest > graph.tier_limits[0]) + (rarest > graph.tier_limits[1])
    offer[ROUTES] = onward.routes[start]
    offer[DETOUR] = par - distance(graph, start, offer[-1], onward.row)
    offer[GRADE] = grade(par, offer[DETOUR], offer[ROUTES], tier)


@kernel
def match(
    graph: LadderGraph, state: SearchState, onward: RoutesOnward, wanted: WantedStarts, offers: Ints
) -> int:
    """Give each end the first wanted start in the latest layer that makes a wanted grade.

    The best few starts are tried first with FAMILIAR routes. `offers` has a row for each end,
    which ends with that word. A start is offered once, and is then barred. Returns the bits of
    the ends that were served.
    """
    par, served, counts = offers.shape[1] - ROUTE - 1, 0, wanted.counts
    for bits in range(FAMILIAR, COMMON + 1):
        most_weighed = counts[WEIGHED] + _MOST_WEIGHED
        for place in range(len(wanted.starts) // (1 if bits == COMMON else _BEST_FEW)):
            start = wanted.starts[place]
            reaching = state.fresh[start, ANY] if bits == COMMON else 0
            while reaching:
                counts[IN_RANGE] += 1
                counts[UNCOMMON_ROUTE] += reaching & -reaching & state.fresh[start, COMMON] == 0
                reaching &= reaching - 1
            ends = state.fresh[start, bits] & ~(state.barred[start] | served)
            for turn in range(ENDS if ends and counts[WEIGHED] < most_weighed else 0):
                end = (start + turn) % ENDS
                if ends >> end & 1:
                    offers[end, ROUTE] = start
                    trace(graph, state, onward, 1 << end, par, offers[end])
                    counts[WEIGHED] += 1
                    if wanted.grades[offers[end, GRADE]]:
                        served |= 1 << end
                        state.barred[start] = -1
                        break
                    counts[OTHER_GRADE] += 1
    return served


@kernel
def play(graph: LadderGraph, sight: Ints, end: int, seed: int, path: Ints, row: Ints) -> bool:
    """Whether a player gets from `path[0]` to the end before `path` is full.

    Each turn the player thinks of each unused neighbour with its `sight` in 256, and moves to the
    one that looks nearest the end. A turn with no idea is lost.
    """
    for turn in range(1, len(path)):
        here = path[turn - 1]
        path[turn], nearest = here, _WORST
        for edge in range(graph.offsets[here], graph.offsets[here + 1]):
            near = graph.targets[edge] + 0  # Widened, so that `distance` is compiled once.
            if near == end:
                return True
            seed = seed * _MULTIPLIER + _INCREMENT
            usable = (seed >> 56) & 255 < sight[near]
            for earlier in range(turn):
                usable &= path[earlier] != near
            if usable:
                looks = distance(graph, near, end, row) * 256 + ((seed >> 48) & 255)
                if looks < nearest:
                    path[turn], nearest = near, looks
    return False
