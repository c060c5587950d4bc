"""Words to suggest in place of one that is not accepted."""

import re

import numpy as np
import pyarrow.compute as pc

from wordkiln._base.settings import LONGEST_WORD
from wordkiln._dictionary.lexicon import Lexicon

_MOST_SUGGESTIONS = 5


def near_words(lexicon: Lexicon, word: str) -> list[str]:
    """The best-known words that a slip or two of the finger could have turned into `word`."""
    if len(word) > LONGEST_WORD or not word.isprintable():
        return []
    places = [(word[:cut], word[cut:]) for cut in range(len(word) + 1)]
    one_slip = [f"{re.escape(head)}.?{re.escape(tail[1:])}" for head, tail in places]
    one_slip += [f"{re.escape(head)}.{re.escape(tail)}" for head, tail in places]
    one_slip += [re.escape(head + tail[:2][::-1] + tail[2:]) for head, tail in places]
    two_slips = [f"{re.escape(head)}.{{0,3}}{re.escape(tail[2:])}" for head, tail in places]
    for patterns in (one_slip, two_slips):
        matches = pc.match_substring_regex(lexicon.column, f"^(?:{'|'.join(patterns)})$")
        near = np.flatnonzero(matches.to_numpy(zero_copy_only=False) & ~lexicon.sensitive)
        if len(near):
            near = near[np.argsort(lexicon.rarity[near], kind="stable")]
            return [lexicon.word(each) for each in near[:_MOST_SUGGESTIONS]]
    return []
