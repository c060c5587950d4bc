"""All the common words inside a starting word: for the simulated player, and for clues."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import pairwise

import numpy as np

from wordkiln._analysis.analysis import Analysis
from wordkiln._base.arrays import Flags, Ints, offsets_of
from wordkiln._base.hashing import seed_of
from wordkiln._base.settings import LONGEST_WORD
from wordkiln._games.survival.kernels import InnerClasses, Player, play_games
from wordkiln._games.survival.plan import common_plan
from wordkiln._games.word_quality import SIGHT, word_quality
from wordkiln._graphs.fit_kernels import list_inside
from wordkiln._graphs.fits import FitIndex
from wordkiln._graphs.letter_classes import LetterClasses

GAMES = 100

_FADING = np.array([max(256 * 15**extra // 16**extra, 64) for extra in range(LONGEST_WORD)])
"""Each letter beyond three leaves 15/16 of the chance, down to a quarter."""
_BATCH = 64


class _Index:
    """Only the classes that have a common word, and some `others` to look inside."""

    def __init__(self, classes: LetterClasses, has_common: Flags, others: Ints) -> None:
        self._numbers = np.union1d(np.flatnonzero(has_common), others).astype(np.int32)
        self._lengths = classes.lengths[self._numbers]
        self._fits = FitIndex(classes.keys_of(self._numbers))
        self._shelves = self._fits.shelve_by_length(self._lengths * has_common[self._numbers])

    def inside(self, outers: Ints) -> InnerClasses:
        places = np.searchsorted(self._numbers, outers).astype(np.int32)
        counts, found, uses = self._fits.gather(list_inside, places, self._shelves)
        return InnerClasses(offsets_of(counts), self._numbers[found], self._lengths[found], uses)


class WordsInside:
    """Finds the classes with a common word that fit inside a word."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis, self._classes = analysis, analysis.classes
        self._plan = common_plan(analysis)
        self._common_words, self._onward = cache(self._ranked_members), cache(self._best_inside)
        self._has_common = self._classes.total(self._plan.playable.astype(np.int32)) > 0
        self._index = _Index(self._classes, self._has_common, np.zeros(0, np.int32))

    def of(self, words: Ints) -> InnerClasses:
        outers = self._classes.class_of[words]
        if self._has_common[outers].all():
            return self._index.inside(outers)
        return _Index(self._classes, self._has_common, outers).inside(outers)

    def simulate(self, words: Ints, seed: int | str = "pool") -> Ints:
        """For each start, a row of the scores that a simulated player makes in GAMES games."""
        lexicon, player = self._analysis.lexicon, self._player

        def play(batch: Ints) -> Ints:
            seeds = np.array([seed_of(seed, lexicon.word(word)) for word in batch.tolist()])
            scores = np.zeros((len(batch), GAMES), np.int64)
            play_games(player, self.of(batch), batch, seeds, scores)
            return scores

        batches = self._analysis.workers.in_batches(play, words.astype(np.int64), _BATCH)
        return np.concatenate([np.zeros((0, GAMES), np.int64), *batches])

    def good_words(self, chain: Sequence[int]) -> Iterator[list[int]]:
        """For each turn of a common chain, the words that keep its score within reach.

        The chain's own word comes first, then the others from the best known down.
        """
        path = self._classes.class_of[list(chain)].tolist()
        unplayed = [word for _, word in self._common_words(path[0]) if word != chain[0]]
        for word, (here, there) in zip(chain[1:], pairwise(path), strict=True):
            good = unplayed if there == here else self._onward(here)
            if there != here:
                unplayed = [each for _, each in self._common_words(there)]
            yield [word, *(each for each in good if each != word)]
            unplayed.remove(word)

    def _best_inside(self, outer: int) -> list[int]:
        """The common words that begin a longest chain inside a class, from the best known down."""
        inside = self.of(self._classes.first_words[outer : outer + 1]).classes
        inside = inside[inside != outer]
        best = inside[self._plan.best[inside] == self._plan.best[self._plan.follow[outer]]]
        return [
            word
            for _, word in sorted(e for each in best.tolist() for e in self._common_words(each))
        ]

    def _ranked_members(self, letter_class: int) -> list[tuple[int, int]]:
        """The rarity and number of each common word in a class."""
        words = self._classes.members[letter_class]
        words = words[self._plan.playable[words]]
        rarities = self._analysis.lexicon.rarity[words]
        return sorted(zip(rarities.tolist(), words.tolist(), strict=True))

    @cached_property
    def _player(self) -> Player:
        lexicon, members = self._analysis.lexicon, self._classes.members
        sight = (
            SIGHT[word_quality(self._analysis).tiers]
            * _FADING[np.maximum(lexicon.lengths - 3, 0)]
            // 256
        )
        return Player(members.offsets, members.targets, sight[members.targets].astype(np.int16))
