"""`--accept`: words that players ask for, which become legal moves and nothing more."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._base.messages import counted, log
from wordkiln._dictionary.cleaned_list import CleanedList
from wordkiln._dictionary.commonness import Rating
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._languages.frequencies import zipf_frequencies


def rate(asked: CleanedList, dictionary: Rating) -> Rating:
    """Rarer than any word of the dictionary, so that one which it has keeps its own rating."""
    rarity = np.full(len(asked), dictionary.rarity.max(initial=0) + 1, np.int32)
    return Rating(rarity, np.zeros(len(asked), np.bool_), dictionary.origin)


def review(asked: CleanedList, dictionary: pa.Array, lexicon: Lexicon) -> str:
    """Warn of the words that stay out and of likely junk. Returns a line for the summary."""
    new = asked.words.filter(pc.invert(pc.is_in(asked.words, dictionary)))
    is_refused = pa.array([lexicon.find(word) is None for word in asked.words.to_pylist()], "bool")
    refused = asked.words.filter(is_refused)
    added = new.filter(pc.invert(pc.is_in(new, refused)))
    _warn(asked, refused, "blocked or outside the length limits, and so not accepted")
    note = f"{asked.short_name}: {counted(len(added), 'word')} added, never common"
    if known := len(asked) - len(added) - len(refused):
        note += f"; {known:,} accepted already"
    if (zipfs := zipf_frequencies(lexicon.language, added)) is None:
        return f"{note}; not checked for junk, as wordfreq lacks the language"
    _warn(asked, added.filter(zipfs == 0), "accepted, but likely junk, as unknown to wordfreq")
    return note


def _warn(asked: CleanedList, words: pa.Array, why: str) -> None:
    if len(words):
        some = counted(len(words), "word is", "words are")
        log.warning(f"{asked.name}: {some} {why}: {', '.join(words.to_pylist())}.")
