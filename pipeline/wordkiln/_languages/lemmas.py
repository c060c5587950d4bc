"""The forms of a word in the languages that simplemma has a dictionary for."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise

import numpy as np
import pyarrow as pa
from simplemma.strategies import DefaultDictionaryFactory
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from wordkiln._base.arrays import Flags, Ints
from wordkiln._languages.forms import Forms
from wordkiln._languages.language import Language

_FILED_UNDER = {"bs": "hbs", "fil": "tl", "hr": "hbs", "no": "nb", "sr": "hbs"}


def forms_in(column: pa.Array, language: Language) -> Forms:
    is_covered = _FILED_UNDER.get(language.base, language.base) in SUPPORTED_LANGUAGES
    return LemmaForms(column, _lemmas_of(language)) if is_covered else Forms(column)


class Lemmas:
    """One language's base forms. Each answer is kept, as the draws ask again and again."""

    def __init__(self, language: Language) -> None:
        self._language = language
        code = _FILED_UNDER.get(language.base, language.base)
        self._lemma_of = DefaultDictionaryFactory().get_dictionary(code)
        self._accented: dict[str, str] = {}
        if language.fold_accents:
            accented = [form for form in self._lemma_of if not form.isascii()]
            folded = language.fold_lines("\n".join(accented)).split("\n")
            self._accented = dict(zip(folded, accented, strict=True))
        self.grammar = frozenset(map(language.fold, language.profile.listed("grammar")))
        # simplemma files a form under one base alone, as VACA under VACO. Topics know better.
        topics = " ".join(line.partition(":")[2] for line in language.profile.lines("topics.txt"))
        self._known_bases = frozenset(map(language.fold, topics.split()))
        self.bases = cache(self._find_bases)

    def is_inflected(self, word: str) -> bool:
        """A word that is also a base form is not, as German REISE. Nor is an unknown word."""
        return (
            bool(self.bases(word))
            and word not in self.bases(word)
            and word not in self._known_bases
        )

    def is_plural(self, word: str) -> bool:
        pairs = (_bare(f"{lemma} {word}") for lemma in self._lemmas(word))
        return any(re.fullmatch(self._language.profile.plural, pair) for pair in pairs)

    def _find_bases(self, word: str) -> frozenset[str]:
        return frozenset(map(self._language.fold, self._lemmas(word)))

    def _lemmas(self, word: str) -> set[str]:
        """Folding has lost the capital of a German noun, and perhaps the accents."""
        spellings = {word, self._accented.get(word, word).lower()}
        found = {self._lemma_of.get(each) for each in spellings}
        if self._language.base in ("de", "lb") or not any(found):
            found |= {self._lemma_of.get(each.capitalize()) for each in spellings}
        return {lemma for lemma in found if lemma}


class LemmaForms(Forms):
    def __init__(self, column: pa.Array, lemmas: Lemmas) -> None:
        super().__init__(column)
        self._lemmas = lemmas

    def plurals(self, words: Ints) -> Flags:
        """Every other inflection counts too."""
        return self._test(words, self._lemmas.is_inflected)

    def inflected_or_grammar(self, words: Ints) -> Flags:
        return self.plurals(words) | self._test(words, self._lemmas.grammar.__contains__)

    def tedious_rungs(self, words: Ints) -> Flags:
        """Conjugated, declined and agreeing forms, but not plain plurals."""
        lemmas = self._lemmas
        return self._test(
            words, lambda word: lemmas.is_inflected(word) and not lemmas.is_plural(word)
        )

    def are_forms(self, one: str, other: str) -> bool:
        """As HAUS and HÄUSER are, or GING and GEHT."""
        bases = self._lemmas.bases
        return not (bases(one) | {one}).isdisjoint(bases(other) | {other})

    def ending_moves(self, route: Sequence[str]) -> int:
        return sum(self.are_forms(one, other) for one, other in pairwise(route))

    def _test(self, words: Ints, test: Callable[[str], bool]) -> Flags:
        return np.fromiter(map(test, self.column.take(words).to_pylist()), np.bool_, len(words))


@cache
def _lemmas_of(language: Language) -> Lemmas:
    return Lemmas(language)


def _bare(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
