"""French: its record, with its lists beside it."""

from pathlib import Path

from wordkiln._languages.alphabets import ALPHABETS
from wordkiln._languages.profile import Profile

FOLDER = Path(__file__).parent

_PLURAL = r"(.+) \1[sx]|(.+)ai?l \2aux"

PROFILE = Profile(ALPHABETS["fr"], FOLDER, credits=FOLDER / "credits.txt", plural=_PLURAL)
