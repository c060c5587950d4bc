"""English: its record, with the bundled word list beside it."""

from pathlib import Path

from wordkiln._languages.alphabets import ALPHABETS
from wordkiln._languages.profile import Profile

FOLDER = Path(__file__).parent

WORDS_PATH = FOLDER / "words.tsv"
"""Sorted lines of word, tab, SCOWL size. The smaller the size, the better known the word."""

COMMON_SIZE = 35
"""The largest size at which a word counts as common."""


PROFILE = Profile(
    ALPHABETS["en"],
    FOLDER,
    WORDS_PATH,
    FOLDER / "SCOWL-COPYRIGHT",
    f"{__name__}.forms",
    printed_credits=FOLDER / "SCOWL-NOTICES",
)
