"""The search behind ladders, and a simulated player.

The search goes breadth first from 64 ends at once, with a bit for each, over all accepted words.
A second set of bits follows only the words that a ladder may print, and so tells which pars can be
reached with them.
"""

from typing import NamedTuple

import numpy as np

from wordkiln._base.accelerate import kernel
from wordkiln._base.arrays import Bits, Flags, Ints, Places

ENDS = 64
RINGS = 3

ANY, PRINTABLE = range(2)
"""The sets of bits."""
ROUTES, DETOUR, TIER, ROUTE = range(4)
"""The columns of a traced ladder. The route takes the rest of the row."""

_MOST_ROUTES = 1 << 53
_PAIRED = -1
_WORST = (1 << 31) - 1
NO_COST = 1 << 62
_MULTIPLIER, _INCREMENT = 6364136223846793005, 1442695040888963407


class LadderGraph(NamedTuple):
    """The edit graph, and for each word: whether it may be printed, its cost, tier and letters."""

    offsets: Bits
    targets: Places
    printable: Flags
    costs: Ints
    tiers: Ints
    letters: Ints
    letter_offsets: Ints
    keeps_length: bool
    rearranges: bool


class SearchState(NamedTuple):
    """The state of a search. For each word, bits for the ends from which...

    `fresh`: it lies in the latest layer, by ANY route and by a PRINTABLE one;
    `rings`: its distance leaves 0, 1 or 2 when divided by 3, which is enough to tell the
    neighbours that are nearer from those that are not.
    `frontier` lists the latest layer. `arriving` and `queue` are room to work in.
    """

    fresh: Ints
    rings: Ints
    frontier: Places
    arriving: Ints
    queue: Places


class RoutesOnward(NamedTuple):
    """For each word on one ladder's shortest routes: the moves `left`, the number of `routes` to
    the end, the `cost` of the cheapest, and the `tier` of the rarest rung on the best known.
    `row` is room for `distance`."""

    left: Ints
    routes: Ints
    cost: Ints
    tier: Ints
    row: Ints


@kernel
def distance(graph: LadderGraph, one: int, other: int, row: Ints) -> int:
    """The fewest moves between two words if every string were a word.

    That is the edit distance, or the Hamming distance if moves keep the length. Where they may
    rearrange, one such move and one for each letter that is not shared can be fewer.
    """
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
    in_order = different if graph.keeps_length else int(row[width])
    if not graph.rearranges:
        return in_order
    height, shared = graph.letter_offsets[one + 1] - first, 0
    for column in range(width):
        row[column] = graph.letters[second + column]
    for place in range(height):
        for column in range(width):
            if row[column] == graph.letters[first + place]:
                row[column], shared = _PAIRED, shared + 1
                break
    return min(in_order, int(1 + max(width, height) - shared))


@kernel
def spread(graph: LadderGraph, state: SearchState, size: int, par: int, most_letters: int) -> int:
    """Move the frontier on to the words `par` moves away, of up to `most_letters`.

    Returns its size, or 0 if no printable route goes on.
    """
    fresh, arriving, touched = state.fresh, state.arriving, np.uint64(0)
    for place in range(size):
        word = state.frontier[place]
        ends = fresh[word, ANY]
        printable = fresh[word, PRINTABLE] if par == 1 or graph.printable[word] else 0
        fresh[word, ANY] = fresh[word, PRINTABLE] = 0
        for edge in range(graph.offsets[word], graph.offsets[word + 1]):
            near = graph.targets[edge]
            state.queue[touched] = near
            touched += np.uint64(arriving[near, ANY] == 0)
            arriving[near, ANY] |= ends
            arriving[near, PRINTABLE] |= printable
    size, goes_on = 0, 0
    for place in range(touched):
        word = state.queue[place]
        unseen = ~(state.rings[word, 0] | state.rings[word, 1] | state.rings[word, 2])
        if graph.letter_offsets[word + 1] - graph.letter_offsets[word] > most_letters:
            unseen = 0
        for bits in range(PRINTABLE + 1):
            fresh[word, bits], arriving[word, bits] = arriving[word, bits] & unseen, 0
        state.rings[word, par % RINGS] |= fresh[word, ANY]
        state.frontier[size] = word
        size += fresh[word, ANY] != 0
        goes_on |= fresh[word, PRINTABLE]
    return size if goes_on else 0


@kernel
def choose_starts(
    state: SearchState, starts: Ints, hashes: Ints, end_hashes: Ints, chosen: Ints, lots: Ints
) -> None:
    """Give each end the starts in the latest layer that draw the lowest lots with it.

    `chosen` and `lots` have a row for each end, kept in rising order of lots. A lot depends on the
    two words alone, so a change elsewhere in the list changes no choice.
    """
    last = lots.shape[1] - 1
    for place in range(len(starts)):
        reaching = state.fresh[starts[place], PRINTABLE]
        for end in range(len(end_hashes) if reaching else 0):
            if reaching >> end & 1:
                lot = ((hashes[place] ^ end_hashes[end]) * _MULTIPLIER >> 24) & _WORST
                if lot < lots[end, last]:
                    at = last
                    while at and lots[end, at - 1] > lot:
                        lots[end, at], chosen[end, at] = lots[end, at - 1], chosen[end, at - 1]
                        at -= 1
                    lots[end, at], chosen[end, at] = lot, starts[place]


@kernel
def trace(
    graph: LadderGraph, state: SearchState, onward: RoutesOnward, bit: int, row: Ints
) -> None:
    """Fill in a row that has only its two ends, with the cheapest route. `bit` is its end's."""
    par, start, found, place = len(row) - ROUTE - 1, row[ROUTE], 1, 0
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
        routes, cost, tier = (0, NO_COST, _WORST) if left else (1, 0, 0)
        for edge in range(graph.offsets[word], graph.offsets[word + 1]):
            near = graph.targets[edge]
            if left > 0 and onward.left[near] == left:
                routes = min(routes + onward.routes[near], _MOST_ROUTES)
                cost, tier = min(cost, onward.cost[near]), min(tier, onward.tier[near])
        onward.routes[word], onward.cost[word] = routes, cost + graph.costs[word]
        onward.tier[word] = max(tier, graph.tiers[word]) if place else tier
    for step in range(1, par):
        word = row[ROUTE + step - 1]
        rest = onward.cost[word] - graph.costs[word]
        for edge in range(graph.offsets[word], graph.offsets[word + 1]):
            near = graph.targets[edge]
            if onward.left[near] == par - step and onward.cost[near] == rest:
                row[ROUTE + step] = near
                break
    for place in range(found):
        onward.left[state.queue[place]] = 0
    row[ROUTES], row[TIER] = onward.routes[start], onward.tier[start]
    row[DETOUR] = par - distance(graph, start, row[-1], onward.row)


@kernel
def trace_all(
    graph: LadderGraph, state: SearchState, onward: RoutesOnward, ends: Ints, rows: Ints
) -> None:
    """`ends` has each row's end, as its place among the 64."""
    for place in range(len(rows)):
        trace(graph, state, onward, 1 << ends[place], rows[place])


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
