"""A simulated player of Anagram Survival."""

from typing import NamedTuple

import numpy as np

from wordkiln._accelerate import kernel
from wordkiln._arrays import Bits, Ints

_MULTIPLIER, _INCREMENT = 6364136223846793005, 1442695040888963407


class Rack(NamedTuple):
    """The classes that can be spelt from some starts, longest first. `offsets` parts the starts.

    A class `uses` some of its start's letters, and fits inside another exactly when it uses no
    letter that the other does not.
    """

    offsets: Ints
    classes: Ints
    lengths: Ints
    uses: Bits


class Player(NamedTuple):
    """The words of each class, and each word's chances in 256 of being spotted."""

    offsets: Ints
    members: Ints
    sight: Ints


@kernel
def count_short_games(
    player: Player, rack: Rack, starts: Ints, enough: Ints, games: int, seeds: Ints, short: Ints
) -> None:
    """For each start, count the games that fall `short` of `enough`.

    The player looks for the longest words first, plays all those spotted in the class where most
    were, and goes on with that class's letters. A word once missed stays missed.
    """
    for row in range(len(starts)):
        start, seed, stop = starts[row], seeds[row], np.uint64(rack.offsets[row + 1])
        for _ in range(games):
            score, lost, place = 0, np.uint64(0), np.uint64(rack.offsets[row])
            while place < stop and score < enough[row]:
                length, best, kept = rack.lengths[place], 0, ~lost
                while place < stop and rack.lengths[place] == length:
                    if not rack.uses[place] & lost:
                        inner, spotted = rack.classes[place], 0
                        for at in range(player.offsets[inner], player.offsets[inner + 1]):
                            seed = seed * _MULTIPLIER + _INCREMENT
                            word = player.members[at]
                            spotted += ((seed >> 56) & 255 < player.sight[word]) & (word != start)
                        appeal = spotted * 256 + ((seed >> 48) & 255)
                        if spotted and appeal > best:
                            best, kept = appeal, rack.uses[place]
                    place += np.uint64(1)
                score, lost = score + best // 256, ~kept
            short[row] += score < enough[row]
