"""The notices that go with a build's words wherever they are published."""

from wordkiln._base.settings import Settings
from wordkiln._dictionary import sources
from wordkiln._dictionary.catalogue import BUNDLED, BUNDLED_LANGUAGE, CATALOGUE
from wordkiln._languages.language import Language

_TITLE = "Credits for the word list, words.txt"
_NOTHING_KNOWN = "The list is its publisher's choice, and wordkiln knows of no notice for it."


def credits_text(settings: Settings) -> str:
    """Each catalogue list's credit, then the notice of each language's data. It names no path."""
    files = sources.input_files(settings)
    listings = filter(None, map(sources.listing_of, files.values()))
    codes = [settings.language, *([BUNDLED_LANGUAGE] if BUNDLED in files else [])]
    notices = filter(None, (Language(code).profile.credits for code in codes))
    parts = [
        *(f"{listing.credit}.\n{listing.url}" for listing in listings),
        *(notice.read_text("utf-8").strip() for notice in notices),
    ]
    return "\n\n".join([_TITLE, *dict.fromkeys(parts or [_NOTHING_KNOWN])]) + "\n"


def catalogue_credits(text: str) -> list[str]:
    """The credits of the catalogue lists that a build's `credits_text` names."""
    return [listing.credit for listing in CATALOGUE.values() if listing.credit in text]
