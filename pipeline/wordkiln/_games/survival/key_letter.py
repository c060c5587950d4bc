"""Survival with a key letter: every word must hold that letter, and have three letters or more.

    CASKET, keep K: SKATE, STAKE, STEAK, TAKES, TASK, ASK

That is plain survival on a shorter list, so the same solver and the same pool serve.
"""

import numpy as np

from wordkiln._analysis.analysis import Analysis
from wordkiln._base.errors import InputError
from wordkiln._base.settings import LONGEST_WORD
from wordkiln._games.survival import LEAST_KEYED_LETTERS
from wordkiln._games.word_quality import part_of
from wordkiln._languages.language import Language, split_letters


def words_with(analysis: Analysis, letter: str, longest: int = LONGEST_WORD) -> Analysis | None:
    """The list of the words that a key letter allows, or None if there are none."""
    lexicon, spelling = analysis.lexicon, analysis.lexicon.spelling
    if letter not in spelling.alphabet:
        return None
    kept = np.logical_or.reduceat(
        spelling.codes == spelling.alphabet.index(letter), spelling.offsets[:-1]
    )
    kept &= (lexicon.lengths >= LEAST_KEYED_LETTERS) & (lexicon.lengths <= longest)
    return part_of(analysis, kept, lexicon.common) if kept.any() else None


def typed_letter(text: str, start: str, language: Language) -> str:
    """The key letter that someone typed for a folded start. Raises InputError if it is none."""
    letters, own = split_letters(language.fold(text)), split_letters(start)
    if len(own) < LEAST_KEYED_LETTERS:
        raise InputError(f"With a key letter, a start needs {LEAST_KEYED_LETTERS} letters or more.")
    if len(letters) != 1 or letters[0] not in own:
        raise InputError(f"The key letter must be one of the letters of {start!r}, not {text!r}.")
    return letters[0]
