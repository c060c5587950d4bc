"""The two ways, named by `--method`, in which a date chooses its puzzles.

`keyed-hash` seeds the picker with a hash of the date and the *salt*, an optional secret. Without a
salt, anyone who has the word list can work out future days. Only its fingerprint is ever stored.

`universal-hash` is the method of the original Anagram Survival web game, for sites that already
use it. It turns the date into an index in the alphabetical list of starting words.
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
UNIVERSAL_MODULUS = 31
"""The modulus of the universal hash, and so the number of words that it can reach."""

# An attacker could check a guessed salt against the fingerprint or against published days. So both
# come from a key that takes this many rounds of PBKDF2 to derive, which makes each guess slow.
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
    """The `--top` best-scoring common words, in alphabetical order.

    Like the original game, it keeps a word whose best chain holds a sensitive word.
    """
    common = build.table(UNIVERSAL_GAME, "scores.parquet").filter(build.lexicon.common)
    ranked = common.sort_by([("max_score", "descending"), ("word", "ascending")])
    return sorted(ranked["word"][: build.folder.setting(UNIVERSAL_GAME, "top")].to_pylist())


def universal_index(day: Day, size: int) -> int:
    """The index of a day's word among `size` starting words. The formula is the original game's."""
    value = 0
    for character in str(day.start // day.hours):
        value = (13 * value + ord(character)) % UNIVERSAL_MODULUS
    return 7 * value % UNIVERSAL_MODULUS % size
