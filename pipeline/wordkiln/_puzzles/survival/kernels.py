"""A simulated player of Anagram Survival."""

from typing import NamedTuple

import numpy as np

from wordkiln._accelerate import kernel
from wordkiln._arrays import Bits, Ints

_MULTIPLIER, _INCREMENT = 6364136223846793005, 1442695040888963407


class Rack(NamedTuple):
    """The classes that can be spelt from a start, longest first, and which of its letters they use.

    A class fits inside another exactly when it `uses` no letter that the other does not.
    """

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
    player: Player, rack: Rack, start: int, enough: int, games: int, seed: int
) -> int:
    """In how many games the player scores less than `enough`.

    The player looks for the longest words first, plays all those spotted in the class where most
    were, and goes on with that class's letters. A word once missed stays missed.
    """
    short = 0
    for _ in range(games):
        score, lost, place = 0, np.uint64(0), 0
        while place < len(rack.classes) and score < enough:
            length, best, kept = rack.lengths[place], 0, ~lost
            while place < len(rack.classes) and rack.lengths[place] == length:
                if not rack.uses[place] & lost:
                    letter_class, spotted = rack.classes[place], 0
                    for at in range(player.offsets[letter_class], player.offsets[letter_class + 1]):
                        seed = seed * _MULTIPLIER + _INCREMENT
                        word = player.members[at]
                        spotted += ((seed >> 56) & 255 < player.sight[word]) & (word != start)
                    appeal = spotted * 256 + ((seed >> 48) & 255)
                    if spotted and appeal > best:
                        best, kept = appeal, rack.uses[place]
                place += 1
            score, lost = score + best // 256, ~kept
        short += score < enough
    return short
