"""From what the user names as a list (a catalogue name, an address, a path) to a local file."""

from pathlib import Path

from wordkiln._errors import InputError
from wordkiln._settings import Settings


def is_path(source: str) -> bool:
    return source not in ("english", "popular", "enable", "unixdict", "dwyl", "-") and (
        "://" not in source
    )


def locate(source: str, settings: Settings) -> Path:
    if source == "english":
        from wordkiln._dictionary import english

        return english.WORDS_PATH
    if not Path(source).is_file():
        raise InputError(f"{source}: there is no such file. Check the path.")
    return Path(source)


def input_files(settings: Settings) -> dict[str, Path]:
    names = [*settings.dictionary, *map(str, settings.block + settings.allow)]
    if settings.common not in (None, "all"):
        names.append(str(settings.common))
    return {name: locate(name, settings) for name in names}
