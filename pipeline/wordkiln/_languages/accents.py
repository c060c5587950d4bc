"""How the words of a list are written, when --fold-accents has taken their accents off.

Folding makes one word of PÂTE and PÂTÉ. That word then stands for one of them: the answers show
that spelling, and only its clue, its topics and its entries in the language's lists apply.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._languages.frequencies import by_use, respelt
from wordkiln._languages.language import Language


@dataclass(frozen=True)
class Accents:
    """`written` has the right spelling of each word that lost an accent. None if it is unknown."""

    language: Language
    written: Mapping[str, str] | None = None

    def put_back(self, word: str) -> str:
        return self.written.get(word, word) if self.written else word

    def fold(self, spellings: Iterable[str]) -> list[str]:
        """Fold words of the language's own lists. One that is not the right spelling becomes ""."""
        lines = "\n".join(spellings)
        words = self.language.fold_lines(lines).splitlines()
        if self.written is None:
            return words
        exact = Language(self.language.code).fold_lines(lines).splitlines()
        return [w if self.put_back(w) == each else "" for w, each in zip(words, exact, strict=True)]


def right_spellings(words: pa.Array, entries: pa.Array, language: Language) -> pa.Array:
    """For each folded word, the one of the list's `entries` that it stands for.

    A spelling that has a clue or a topic comes first, and then the most used. A list that has no
    accents at all, as French Scrabble's has none, takes them from the language's data and wordfreq.
    """
    exact = Language(language.code)
    entries = respelt(pc.utf8_lower(entries), exact.fold_lines)
    used, named = by_use(exact), pa.array(sorted(language.profile.named_words()), pa.string())
    ranked = pa.concat_arrays([used.filter(pc.is_in(used, named)), named, used, entries])
    if not pc.all(pc.string_is_ascii(entries)).as_py():
        ranked = ranked.filter(pc.is_in(ranked, entries))
    return pc.coalesce(ranked.take(pc.index_in(words, respelt(ranked, language.fold_lines))), words)
