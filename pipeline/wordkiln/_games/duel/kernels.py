"""Growing many boards at random, and telling quickly which of them are duels."""

from typing import NamedTuple

from wordkiln._base.accelerate import kernel
from wordkiln._base.arrays import Ints

NO_DUEL, EASY, MEDIUM, HARD = range(-1, 3)
FORCED = 3
"""Added to the grade of a duel whose winning move leaves the opponent only one reply."""

_FIRST_MOVES, _LEAST_MOVES_TO_WIN = 3, 2
_MOST_LINKS, _MOST_REPLIES = 2, 4
"""A new word touches at most so many of the board, and no word has more replies than so many. A
board of words that all rhyme would be a matter of counting."""
_MULTIPLIER = 6364136223846793005
_NO_LOT = 1 << 62


class DuelGraph(NamedTuple):
    """The edit graph on the words that a board may have, and a hash of each."""

    offsets: Ints
    targets: Ints
    hashes: Ints


class Room(NamedTuple):
    """Room to work in. `links` has a count for each word of the graph, and is left all zero.

    The others have an entry for each place on a board: its `near` places as bits, and the search's
    `path`, the replies still `untried` there, and the `best` length of the game from there.
    """

    links: Ints
    near: Ints
    path: Ints
    untried: Ints
    best: Ints


@kernel
def count_bits(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


@kernel
def grow(graph: DuelGraph, room: Room, seed: int, size: int, board: Ints) -> bool:
    """Add words to `board[0]` until there are `size` more: its replies first, then any neighbour.

    Each is the eligible word with the lowest lot, which depends on the words and the seed alone.
    """
    count, full = 0, 1 << 20
    while True:
        word, room.near[count] = board[count], 0
        room.links[word] += full
        for edge in range(graph.offsets[word], graph.offsets[word + 1]):
            other = graph.targets[edge]
            room.links[other] += 1
            for place in range(count if room.links[other] >= full else 0):
                if board[place] == other:
                    room.near[place] |= 1 << count
                    room.near[count] |= 1 << place
        count += 1
        lowest = _NO_LOT
        for place in range(0 if count > size else 1 if count <= _FIRST_MOVES else count):
            word = board[place]
            if count_bits(room.near[place]) < _MOST_REPLIES:
                luck = (seed + count * 31 + place) * _MULTIPLIER
                for edge in range(graph.offsets[word], graph.offsets[word + 1]):
                    other = graph.targets[edge]
                    if room.links[other] <= _MOST_LINKS:
                        # A word with many neighbours must not crowd the others out.
                        lot = (((graph.hashes[word] ^ luck) * _MULTIPLIER >> 40) & 0xFFFF) << 24
                        lot |= ((graph.hashes[other] ^ luck) * _MULTIPLIER >> 32) & 0xFFFFFF
                        if lot < lowest:
                            lowest, board[count] = lot, other
        if lowest == _NO_LOT:
            break
    for place in range(count):
        room.links[board[place]] = 0
        for edge in range(graph.offsets[board[place]], graph.offsets[board[place] + 1]):
            room.links[graph.targets[edge]] = 0
    return count > size


@kernel
def game_length(room: Room, first: int) -> int:
    """The moves after this first one, if the winner hurries and the loser holds out."""
    depth, used = 0, 1 | 1 << first
    room.path[0], room.untried[0], room.best[0] = first, room.near[first] & ~used, 0
    while True:
        if room.untried[depth]:
            reply = count_bits((room.untried[depth] & -room.untried[depth]) - 1)
            room.untried[depth] &= room.untried[depth] - 1
            depth, used = depth + 1, used | 1 << reply
            room.path[depth], room.untried[depth] = reply, room.near[reply] & ~used
            room.best[depth] = 0
        elif depth:
            length, used = room.best[depth] + 1, used & ~(1 << room.path[depth])
            depth -= 1
            best = room.best[depth]
            if (length < best or not best % 2) if length % 2 else (length > best and not best % 2):
                room.best[depth] = length
        else:
            return int(room.best[0])


@kernel
def grade(room: Room, size: int) -> int:
    """The difficulty of the board in `room.near`, perhaps plus FORCED; or NO_DUEL."""
    winners, moves, replies = 0, 0, 0
    for first in range(1, size + 1):
        if winners < 2 and room.near[0] >> first & 1:
            length = game_length(room, first)
            if length % 2 == 0:
                winners, moves = winners + 1, length // 2 + 1
                replies = count_bits(room.near[first]) - 1
    if winners != 1 or moves < _LEAST_MOVES_TO_WIN:
        return NO_DUEL
    return min(moves - _LEAST_MOVES_TO_WIN, HARD) + FORCED * (replies < 2)


@kernel
def find_boards(graph: DuelGraph, room: Room, sizes: Ints, board: Ints, found: Ints) -> None:
    """Try a board of each of `sizes` round `board[0]`, until `found` has enough with a choice.

    It has, for each grade, a few rows of words. A row that stays empty begins with -1.
    """
    wanted = FORCED * found.shape[1]
    for attempt in range(len(sizes)):
        size = sizes[attempt]
        if wanted and grow(graph, room, graph.hashes[board[0]] + 1_000 * attempt, size, board):
            kind = grade(room, size)
            for row in range(found.shape[1] if kind != NO_DUEL else 0):
                if found[kind, row, 0] < 0:
                    for place in range(size + 1):
                        found[kind, row, place] = board[place]
                    wanted -= kind < FORCED
                    break
