"""The secret that makes a schedule unguessable. Only a fingerprint of it is ever stored."""

import hashlib
import hmac
import os
from functools import cache

VARIABLE = "WORDKILN_SALT"

# The fingerprint and the published days both test a guess, so both come from the stretched key.
_ROUNDS = 600_000
_FINGERPRINT_DIGITS = 16


def hash_key() -> bytes:
    """The key of the hash that draws puzzles; empty without a salt."""
    salt = os.environ.get(VARIABLE)
    return _stretched(salt) if salt else b""


def fingerprint() -> str | None:
    key = hash_key()
    return hmac.digest(key, b"fingerprint", "sha256").hex()[:_FINGERPRINT_DIGITS] if key else None


@cache
def _stretched(salt: str) -> bytes:
    secret = salt.encode("utf-8", "surrogateescape")
    return hashlib.pbkdf2_hmac("sha256", secret, b"wordkiln schedule", _ROUNDS)
