"""Spanish: its record, with its lists beside it."""

from pathlib import Path

from wordkiln._languages.alphabets import ALPHABETS
from wordkiln._languages.profile import Profile

FOLDER = Path(__file__).parent

_PLURAL = r"(.+) \1e?s|(.+)z \2ces"

PROFILE = Profile(ALPHABETS["es"], FOLDER, credits=FOLDER / "credits.txt", plural=_PLURAL)
