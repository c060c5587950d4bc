"""The two ways, named by `--method`, in which a date chooses its puzzles.

`keyed-hash` seeds the picker with a hash of the date and the *salt*, a secret that makes the
schedule unguessable. Only a fingerprint of the salt is ever stored.

`universal-hash` is the method of the original Anagram Survival web game, for games that already go
by it. It turns the date into a place in the alphabetical list of starting words.
"""

import hashlib
import hmac
import os
from functools import cache
from typing import TYPE_CHECKING

from wordkiln._schedule.day import Day

if TYPE_CHECKING:
    from wordkiln._analysis.analysis import StoredBuild

SALT_VARIABLE = "WORDKILN_SALT"
UNIVERSAL_HASH = "universal-hash"
UNIVERSAL_GAME = "survival"
"""The only game that the universal hash schedules, and the stage that scores its words."""
UNIVERSAL_WORDS = 31
"""The modulus of the universal hash, and so the number of words that it can reach."""

# The fingerprint and the published days both test a guess, so both come from the stretched salt.
_ROUNDS = 600_000
_FINGERPRINT_DIGITS = 16


def keyed_seed(day: Day, game: str) -> int:
    digest = hmac.digest(_key(), f"{game} {day.date}".encode(), "sha256")
    return int.from_bytes(digest[:8], signed=True)


def salt_fingerprint() -> str | None:
    key = _key()
    return hmac.digest(key, b"fingerprint", "sha256").hex()[:_FINGERPRINT_DIGITS] if key else None


def _key() -> bytes:
    salt = os.environ.get(SALT_VARIABLE)
    return _stretched(salt) if salt else b""


@cache
def _stretched(salt: str) -> bytes:
    secret = salt.encode("utf-8", "surrogateescape")
    return hashlib.pbkdf2_hmac("sha256", secret, b"wordkiln schedule", _ROUNDS)


def universal_words(build: "StoredBuild") -> list[str]:
    """The `--top` best-scoring common words, sensitive chains or not, in alphabetical order."""
    common = build.table(UNIVERSAL_GAME, "scores.parquet").filter(build.lexicon.common)
    ranked = common.sort_by([("max_score", "descending"), ("word", "ascending")])
    return sorted(ranked["word"][: build.folder.setting(UNIVERSAL_GAME, "top")].to_pylist())


def universal_index(day: Day, size: int) -> int:
    """The place of a day's word among `size` starting words."""
    value = 0
    for character in str(day.start // day.hours):
        value = (13 * value + ord(character)) % UNIVERSAL_WORDS
    return 7 * value % UNIVERSAL_WORDS % size
