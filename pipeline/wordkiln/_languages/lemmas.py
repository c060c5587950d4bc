"""The forms of a word in the languages that simplemma has a dictionary for."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from itertools import pairwise

import numpy as np
import pyarrow as pa
from simplemma.strategies.dictionaries import LOW_MEMORY_DICTIONARY_FACTORY
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from wordkiln._base.arrays import Flags, Ints
from wordkiln._languages.accents import Accents
from wordkiln._languages.forms import Forms
from wordkiln._languages.language import Language

_FILED_UNDER = {"bs": "hbs", "fil": "tl", "hr": "hbs", "no": "nb", "sr": "hbs"}


def forms_in(column: pa.Array, accents: Accents) -> Forms:
    is_covered = _code_of(accents.language) in SUPPORTED_LANGUAGES
    return LemmaForms(column, accents) if is_covered else Forms(column)


class LemmaForms(Forms):
    """simplemma takes seconds to load, which is put off until a word's bases are not yet known.

    It gives one base for each spelling, so it takes the noun VACA for a form of VACO. The
    language's own lists overrule it: `headwords.txt`, the topics and the clues name words that a
    dictionary lists, and `inflected.txt` names words that it does not.
    """

    def __init__(self, column: pa.Array, accents: Accents) -> None:
        super().__init__(column)
        self._accents, self._language = accents, accents.language
        self._lemmas = cache(self._look_up)

    def plurals(self, words: Ints) -> Flags:
        """Every other inflection counts too."""
        return self._test(words, lambda word: self._is_plural(word) or self._is_conjugated(word))

    def inflected_or_grammar(self, words: Ints) -> Flags:
        return self.plurals(words) | self._test(words, self._listed("grammar").__contains__)

    def conjugated(self, words: Ints) -> Flags:
        return self._test(words, self._is_conjugated)

    def are_forms(self, one: str, other: str) -> bool:
        """As HAUS and HÄUSER are, or GING and GEHT."""
        return not (self._bases(one) | {one}).isdisjoint(self._bases(other) | {other})

    def ending_moves(self, route: Sequence[str]) -> int:
        return sum(self.are_forms(one, other) for one, other in pairwise(route))

    def _has_other_base(self, word: str) -> bool:
        """False for a word that is also a base form, as German REISE is, or that is unknown."""
        return bool(bases := self._bases(word)) and word not in bases

    def _is_plural(self, word: str) -> bool:
        if not self._has_other_base(word) or word in self._topic_words:
            return False
        pairs = (_bare(f"{lemma} {word}") for lemma in self._lemmas(word))
        return any(re.fullmatch(self._language.profile.plural, pair) for pair in pairs)

    def _is_conjugated(self, word: str) -> bool:
        is_form = self._has_other_base(word) and not self._is_plural(word)
        return (is_form or word in self._inflected) and word not in self._headwords

    def _bases(self, word: str) -> frozenset[str]:
        if word not in self.known_bases:
            self.known_bases[word] = frozenset(map(self._language.fold, self._lemmas(word)))
        return self.known_bases[word]

    def _look_up(self, word: str) -> set[str]:
        """Folding has lost the capital of a German noun, and perhaps the accents."""
        lemma_of, word = _dictionary_of(_code_of(self._language)), self._accents.put_back(word)
        found = {lemma_of.get(word)}
        if self._language.base in ("de", "lb") or not any(found):
            found.add(lemma_of.get(word.capitalize()))
        return {lemma for lemma in found if lemma}

    @cached_property
    def _topic_words(self) -> frozenset[str]:
        return frozenset(self._accents.fold(self._language.profile.topic_words()))

    @cached_property
    def _headwords(self) -> frozenset[str]:
        named = self._accents.fold(self._language.profile.named_words())
        return self._listed("headwords").union(named)

    @cached_property
    def _inflected(self) -> frozenset[str]:
        return self._listed("inflected")

    def _listed(self, name: str) -> frozenset[str]:
        return frozenset(self._accents.fold(self._language.profile.listed(name)))

    def _test(self, words: Ints, test: Callable[[str], bool]) -> Flags:
        return np.fromiter(map(test, self.column.take(words).to_pylist()), np.bool_, len(words))


def _code_of(language: Language) -> str:
    return _FILED_UNDER.get(language.base, language.base)


@cache
def _dictionary_of(code: str) -> Mapping[str, str]:
    """Each form's base."""
    return LOW_MEMORY_DICTIONARY_FACTORY.get_dictionary(code)


def _bare(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
