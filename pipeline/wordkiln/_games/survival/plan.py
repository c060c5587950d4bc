"""Best play in Anagram Survival, with any word and with common words only."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._analysis.analysis import Analysis, Derived, StoredBuild
from wordkiln._base.arrays import Flags, Ints
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._graphs.letter_classes import LetterClasses
from wordkiln._languages.language import SHAPES, split_letters

NONE = -1
STORED_AS = ("best", "comfort", "follow")
"""The names that a plan's three arrays have in a build."""


@dataclass(frozen=True)
class SurvivalPlan:
    """Best play with the `playable` words.

    Best play uses up a class and then moves to the class that `follow` names, or ends at NONE.
    `best` counts the words played from entering a class on, and `familiarity` is higher the better
    known they are. These three have an entry for each class.
    """

    classes: LetterClasses
    playable: Flags
    best: Ints
    familiarity: Ints
    follow: Ints

    @property
    def scores(self) -> Ints:
        """The maximum score of each word, which cannot itself be played."""
        return self.best[self.classes.class_of] - self.playable

    def chain(self, word: int) -> list[int]:
        """A best chain from a word, the word first."""
        rest = self._play(self.classes.class_of[word])
        return [word, *(other for other in rest if other != word)]

    def solve(self, start: str) -> list[str]:
        """A best chain from any folded letters, a word or not, with `start` first."""
        lexicon = self.classes.lexicon
        word = lexicon.find(start)
        if word is not None:
            return [lexicon.word(each) for each in self.chain(word)]
        inside = self.classes.class_of[words_inside(lexicon, start)]
        entry = max(
            inside, key=lambda each: (self.best[each], self.familiarity[each]), default=NONE
        )
        return [start, *map(lexicon.word, self._play(entry))]

    def _play(self, letter_class: int) -> list[int]:
        played: list[int] = []
        while letter_class != NONE:
            words = self.classes.members[letter_class]
            played += words[self.playable[words]].tolist()
            letter_class = self.follow[letter_class]
        return played


def _solve(analysis: Analysis, playable: Flags) -> SurvivalPlan:
    from wordkiln._games.survival.solver import plan_survival  # It loads Numba.

    return plan_survival(analysis.classes, playable, analysis.workers)


def _read(build: StoredBuild, playable: Flags) -> SurvivalPlan:
    prefix = "" if playable.all() else "common_"
    arrays = (build.array("survival", prefix + name) for name in STORED_AS)
    return SurvivalPlan(build.classes, playable, *arrays)


def _every_word(analysis: Analysis) -> Flags:
    return np.ones(len(analysis.lexicon), np.bool_)


best_plan = Derived(
    lambda analysis: _solve(analysis, _every_word(analysis)),
    lambda build: _read(build, _every_word(build)),
)
common_plan = Derived(
    lambda analysis: _solve(analysis, analysis.lexicon.common),
    lambda build: _read(build, build.lexicon.common),
)


def score_table(best: SurvivalPlan, common: SurvivalPlan) -> pa.Table:
    words = best.classes.lexicon.column
    return pa.table({"word": words, "max_score": best.scores, "common_score": common.scores})


def words_inside(lexicon: Lexicon, letters: str) -> list[int]:
    """The words that can be spelt from these folded letters."""
    supply = Counter(split_letters(letters))
    characters = "".join(f"\\x{{{ord(each):x}}}" for each in {*"".join(supply), *SHAPES})
    short = np.flatnonzero(lexicon.lengths <= supply.total())
    matches = pc.match_substring_regex(lexicon.column.take(short), f"^[{characters}]+$")
    likely = short[matches.to_numpy(zero_copy_only=False)]
    pairs = zip(likely.tolist(), lexicon.column.take(likely).to_pylist(), strict=True)
    return [number for number, word in pairs if Counter(split_letters(word)) <= supply]


def starting_words(lexicon: Lexicon, scores: Ints, top: int) -> Ints:
    """The common words with the highest scores, ties in alphabetical order."""
    common = np.flatnonzero(lexicon.common)
    return common[np.argsort(-scores[common], kind="stable")[:top]]
