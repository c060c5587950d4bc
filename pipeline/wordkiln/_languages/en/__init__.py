"""English: its record, with the bundled word list beside it."""

from pathlib import Path
from typing import TYPE_CHECKING

from wordkiln._languages.alphabets import ALPHABETS
from wordkiln._languages.profile import Profile

if TYPE_CHECKING:
    import pyarrow as pa

    from wordkiln._languages.forms import Forms
    from wordkiln._languages.language import Language

FOLDER = Path(__file__).parent

WORDS_PATH = FOLDER / "words.tsv"
"""Sorted lines of word, tab, SCOWL size. The smaller the size, the better known the word."""

COMMON_SIZE = 35
"""The largest size at which a word counts as common."""


def _forms(words: "pa.Array", _: "Language") -> "Forms":
    from wordkiln._languages.en.forms import EnglishForms

    return EnglishForms(words)


PROFILE = Profile(
    ALPHABETS["en"],
    FOLDER,
    WORDS_PATH,
    FOLDER / "SCOWL-COPYRIGHT",
    _forms,
    printed_credits=FOLDER / "SCOWL-NOTICES",
)
