"""German: its record, with its lists beside it."""

from pathlib import Path

from wordkiln._languages.alphabets import ALPHABETS
from wordkiln._languages.profile import Profile

FOLDER = Path(__file__).parent

# Only nouns have a capital. After a consonant, -s is mostly a genitive.
_PLURAL = r"(?=[A-Z])(?i:(.+) \1(?:e|e?n|er|nen|se)?|(.+[aiouy]) \2s)"

PROFILE = Profile(ALPHABETS["de"], FOLDER, credits=FOLDER / "credits.txt", plural=_PLURAL)
