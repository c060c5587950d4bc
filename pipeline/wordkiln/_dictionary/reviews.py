"""What a language's reviewed lists say of a dictionary's words: unfit to print, or no words."""

from collections.abc import Iterable

import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._base.arrays import Flags, Ints
from wordkiln._dictionary.readers.entries import flags
from wordkiln._languages.language import Language


def never_common(words: pa.Array, lengths: Ints, language: Language) -> Flags:
    """Names, odd forms, and the short words that are not everyday ones."""
    listed = language.profile.listed("names") | language.profile.listed("uncommon")
    return _among(words, listed, language) | _short_unless(words, lengths, language, "common")


def names_and_abbreviations(words: pa.Array, lengths: Ints, language: Language) -> Flags:
    """What the catalogue's dictionaries leave out, as a survival chain would print it."""
    is_name = _among(words, language.profile.listed("names"), language)
    return is_name | _short_unless(words, lengths, language, "common", "accepted")


def _short_unless(words: pa.Array, lengths: Ints, language: Language, *labels: str) -> Flags:
    reviewed = language.profile.short_words(*labels)
    is_short = (lengths >= 2) & (lengths <= 3) & bool(reviewed)
    return is_short & ~_among(words, reviewed, language)


def _among(words: pa.Array, listed: Iterable[str], language: Language) -> Flags:
    return flags(pc.is_in(words, pa.array(map(language.fold, listed), pa.string())))
