"""The rules of Anagram Survival in play."""

from collections import Counter
from random import Random

import numpy as np

from wordkiln._analysis.analysis import Analysis
from wordkiln._base.errors import InputError
from wordkiln._base.settings import SIZES
from wordkiln._games.play import (
    IllegalMoveError,
    SoloPlay,
    accepted,
    best_known,
    capitals,
    check_unused,
)
from wordkiln._games.survival import LEAST_KEYED_LETTERS
from wordkiln._games.survival.key_letter import typed_letter, words_with
from wordkiln._games.survival.plan import SurvivalPlan, best_plan, common_plan, words_inside
from wordkiln._games.survival.starts import size_of
from wordkiln._languages.language import split_letters

_TOP_STARTS = 100


class SurvivalPlay(SoloPlay):
    """`moves` is the score. With a `key_letter`, the game is played on the words that it allows."""

    def __init__(self, analysis: Analysis, start: int, key_letter: str | None = None) -> None:
        self._whole, self.key_letter = analysis.lexicon, key_letter
        if key_letter is not None:
            word = self._whole.word(start)
            self.key_letter = typed_letter(key_letter, word, self._whole.language)
            analysis = words_with(analysis, self.key_letter) or analysis
            start = analysis.number(word)
        super().__init__(analysis, start)
        self.best_plan, self.common_plan = best_plan(analysis), common_plan(analysis)
        self.solution = self.best_plan.chain(start)
        self.common_solution = self.common_plan.chain(start)
        self._letters = {
            word: Counter(split_letters(self.lexicon.word(word)))
            for word in words_inside(self.lexicon, self.lexicon.word(start))
        }

    def play(self, text: str) -> None:
        word = accepted(self._whole, text)
        if self.key_letter and self.lexicon.find(self._whole.word(word)) is None:
            letter, name = self._whole.language.upper(self.key_letter), capitals(self._whole, word)
            is_short = self._whole.lengths[word] < LEAST_KEYED_LETTERS
            why = (
                f"has under {LEAST_KEYED_LETTERS} letters"
                if is_short
                else f"lacks the key letter {letter}"
            )
            raise IllegalMoveError(f"{name} {why}.")
        super().play(text)

    @property
    def is_over(self) -> bool:
        return not self.legal_words()

    def legal_words(self) -> list[int]:
        supply = self._letters[self.played[-1]]
        unused = self._letters.keys() - set(self.played)
        return [word for word in sorted(unused) if self._letters[word] <= supply]

    def best_words(self, plan: SurvivalPlan) -> tuple[list[int], int]:
        """The next words that lose nothing, and the final score they lead to, with a plan's words.

        Only the last word's class can be partly used, and leaving it early never helps.
        """
        class_of, here = plan.classes.class_of, plan.classes.class_of[self.played[-1]]
        legal = [word for word in self.legal_words() if plan.playable[word]]
        anagrams = [word for word in legal if class_of[word] == here]
        shorter = {word: int(plan.best[class_of[word]]) for word in legal if class_of[word] != here}
        most = max(shorter.values(), default=0)
        best = anagrams or [word for word in shorter if shorter[word] == most]
        return best_known(self.lexicon, best), self.moves + len(anagrams) + most

    def _check(self, word: int) -> None:
        lexicon, last = self.lexicon, self.played[-1]
        check_unused(lexicon, self.played, word)
        supply = self._letters[last]
        for letter in Counter(split_letters(lexicon.word(word))) - supply:
            raise IllegalMoveError(
                f"{capitals(lexicon, word)} cannot be spelt from {capitals(lexicon, last)}, which "
                f"has {f'only {supply[letter]}' if supply[letter] else 'no'} "
                f"{lexicon.language.upper(letter)}."
            )


def random_start(analysis: Analysis, size: str, chance: Random) -> int:
    """One of the common words of a size that score highest with common words."""
    lexicon, scores = analysis.lexicon, common_plan(analysis).scores
    fits = size_of(lexicon.lengths) == SIZES.index(size)
    starts = np.flatnonzero(lexicon.common & fits & (scores > 0))
    if not len(starts):
        raise InputError(
            f"No common word of size {size} can start a game on this list. "
            "Try another --size, or name a word."
        )
    top = starts[np.argsort(-scores[starts], kind="stable")[:_TOP_STARTS]].tolist()
    clean = [word for word in top if not lexicon.sensitive[best_plan(analysis).chain(word)].any()]
    return int(chance.choice(clean or top))
