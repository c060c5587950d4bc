"""A simulated player of Anagram Survival."""

from typing import NamedTuple

import numpy as np

from wordkiln._base.accelerate import kernel
from wordkiln._base.arrays import Bits, Ints

_MULTIPLIER, _INCREMENT = 6364136223846793005, 1442695040888963407


class InnerClasses(NamedTuple):
    """The classes that can be spelt from some starts, longest first. `offsets` parts the starts.

    A class `uses` some of its start's letters, and fits inside another exactly when it uses no
    letter that the other does not.
    """

    offsets: Ints
    classes: Ints
    lengths: Ints
    uses: Bits


class Player(NamedTuple):
    """The words of each class, and beside each its chances in 256 of being spotted."""

    offsets: Ints
    members: Ints
    sight: Ints


@kernel
def play_games(
    player: Player, inside: InnerClasses, starts: Ints, seeds: Ints, scores: Ints
) -> None:
    """For each start, fill its row of `scores`, a game to a column.

    The player looks for the longest words first, plays all those spotted in the class where most
    were, and goes on with that class's letters. A word once missed stays missed.
    """
    for row, start in enumerate(starts):
        seed, first, stop = seeds[row], inside.offsets[row], inside.offsets[row + 1]
        for game in range(scores.shape[1]):
            score, length, best, lost, kept = 0, 0, 0, np.uint64(0), ~np.uint64(0)
            for place in range(np.uint64(first), np.uint64(stop)):
                if inside.uses[place] & lost:
                    continue
                if inside.lengths[place] != length:
                    score, length, best, lost = score + best // 256, inside.lengths[place], 0, ~kept
                    if inside.uses[place] & lost:
                        continue
                inner, spotted = np.uint32(inside.classes[place]), 0
                for at in range(player.offsets[inner], player.offsets[inner + 1]):
                    seed = seed * _MULTIPLIER + _INCREMENT
                    seen = (seed >> 56) & 255 < player.sight[at]
                    spotted += seen & (player.members[at] != start)
                appeal = spotted * 256 + ((seed >> 48) & 255)
                if spotted and appeal > best:
                    best, kept = appeal, inside.uses[place]
            scores[row, game] = score + best // 256
