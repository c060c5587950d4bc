"""Numbers that look random but follow from a text, so that no library's version changes a draw."""

import hashlib
from collections.abc import Iterable

import numpy as np

from wordkiln._base.arrays import Ints


def seed_of(*parts: object) -> int:
    """A 63-bit number that depends only on how the parts are spelt."""
    digest = hashlib.sha256("\n".join(map(str, parts)).encode()).digest()
    return int.from_bytes(digest[:8], "big") >> 1


def hashes_of(purpose: str, words: Iterable[str]) -> Ints:
    """A random number for each word, which no other word of the list affects."""
    return np.array([seed_of(purpose, word) for word in words], np.int64)
