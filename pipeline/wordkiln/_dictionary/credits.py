"""The notices and licences that go with a build's words wherever they are published."""

from collections.abc import Iterable
from pathlib import Path

from wordkiln._base.settings import Settings
from wordkiln._dictionary import sources
from wordkiln._dictionary.catalogue import BUNDLED, BUNDLED_LANGUAGE, CATALOGUE, Listing
from wordkiln._languages.language import Language

_NOTICES = Path(__file__).with_name("notices")
_TITLE = "Credits for the word list"
_NOTHING_KNOWN = "The list is its publisher's choice, and wordkiln knows of no notice for it."


def credits_text(settings: Settings) -> str:
    """The credits for the lists that these settings name. A copy of a catalogue list counts too."""
    files = sources.input_files(settings)
    return _text(filter(None, map(sources.listing_of, files.values())), settings)


def renewed_credits(stored: str, settings: Settings) -> str:
    """The same for a stored build, whose lists may be gone.

    `stored` is the build's own credits.txt. An older build's lacks the licences, or is empty.
    """
    named = (*settings.dictionary, settings.common)
    listings = [each for name, each in CATALOGUE.items() if name in named or each.credit in stored]
    return _text(listings, settings)


def catalogue_credits(text: str) -> list[str]:
    """The credits of the catalogue lists that a build's `credits_text` names."""
    return [listing.credit for listing in CATALOGUE.values() if listing.credit in text]


def _text(found: Iterable[Listing], settings: Settings) -> str:
    """Each list's credit and address, the notices of the language's data, then each list's own."""
    listings, is_bundled = list(found), BUNDLED in (*settings.dictionary, settings.common)
    codes = [settings.language, *[BUNDLED_LANGUAGE] * is_bundled]
    notices = [
        *filter(None, (Language(code).profile.credits for code in codes)),
        *(_NOTICES / name for listing in listings for name in listing.notices),
    ]
    parts = [
        *(f"{listing.credit}.\n{listing.url}" for listing in listings),
        *[_NOTHING_KNOWN] * (not listings and not is_bundled),
        *(notice.read_text("utf-8").replace("\f", "").strip("\n") for notice in notices),
    ]
    return f"\n\n{'-' * 78}\n\n".join([_TITLE, *dict.fromkeys(parts)]) + "\n"
