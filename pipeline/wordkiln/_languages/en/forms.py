"""English plurals and other forms of a word, told from its spelling."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._base.arrays import Flags, Ints
from wordkiln._languages.accents import Accents
from wordkiln._languages.en.irregular import FAMILIES, GRAMMAR_WORDS, PLURALS, SINGULARS_IN_S
from wordkiln._languages.forms import Forms

_ENDINGS = ("s", "es", "ed", "en", "er", "ers", "est", "ing", "ings", "ly", "y", "ness", "ful")
_SHORTEST_STEM = 2
_ED_OR_ING = ".[^e]ed$|[aeiouy].*ing$|^(?:agreed|fed|freed|led|teed)$"


def forms_in(column: pa.Array, _: Accents) -> Forms:
    return EnglishForms(column)


class EnglishForms(Forms):
    def plurals(self, words: Ints) -> Flags:
        """Verbs in -s count too. A list may have BOATS without BOAT, so no singular is needed."""
        plural = f"[^isu]s$|..men$|^(?:{'|'.join(PLURALS)})$"
        singular = f"^(?:{'|'.join(SINGULARS_IN_S)})$"
        return self._match(words, plural) & ~self._match(words, singular)

    def inflected_or_grammar(self, words: Ints) -> Flags:
        irregular = (form for form, plain in FAMILIES.items() if form not in plain)
        listed = "|".join([*irregular, *GRAMMAR_WORDS])
        pattern = f"{_ED_OR_ING}|..ie(?:r|st)$|...est$|^(?:{listed})$"
        return self.plurals(words) | self._match(words, pattern) | self._comparatives(words)

    def ed_or_ing(self, words: Ints) -> Flags:
        return self._match(words, _ED_OR_ING)

    def are_forms(self, one: str, other: str) -> bool:
        """As HOPE and HOPING are, or TAKE and TOOK."""
        return not _stems(one).isdisjoint(_stems(other))

    def ending_moves(self, route: Sequence[str]) -> int:
        return sum(not _bare(one).isdisjoint(_bare(other)) for one, other in pairwise(route))

    def _comparatives(self, words: Ints) -> Flags:
        """LARGER is one, because LARGEST is a word; LATTER is not."""
        superlatives = self.column.filter(pc.ends_with(self.column, "est"))
        comparatives = pc.replace_substring_regex(superlatives, "est$", "er")
        return np.asarray(pc.is_in(self.column.take(words), comparatives))

    def _match(self, words: Ints, pattern: str) -> Flags:
        found = pc.match_substring_regex(self.column.take(words), pattern)
        return np.asarray(found.to_numpy(zero_copy_only=False))


@cache
def _bare(word: str) -> frozenset[str]:
    """A word, and the word without an ending of one letter if it has one."""
    if word.endswith(("s", "ed", "er", "en", "wn")) or re.search("..[^aeiou]y$", word):
        return frozenset((word, word[:-1]))
    return frozenset((word,))


@cache
def _stems(word: str) -> frozenset[str]:
    """Every word that this one could be a form of, itself included."""
    stems = {word}
    for ending in _ENDINGS:
        stem = word.removesuffix(ending)
        if stem != word and len(stem) >= _SHORTEST_STEM:
            stems |= {stem, stem + "e", re.sub(r"(.)\1$", r"\1", stem)}
            stems |= {re.sub("i$", "y", stem), re.sub("y$", "ie", stem), re.sub("v$", "f", stem)}
    return frozenset(stems.union(*(FAMILIES.get(stem, ()) for stem in stems)))
