"""From what the user names as a list (a catalogue name, an address, a path) to a local file."""

import hashlib
import re
from difflib import get_close_matches
from pathlib import Path
from urllib.parse import unquote, urlsplit

import platformdirs

from wordkiln._base.errors import InputError
from wordkiln._base.files import checksum
from wordkiln._base.settings import Settings
from wordkiln._dictionary.catalogue import BUNDLED, CATALOGUE, Listing, hunspell_listing
from wordkiln._dictionary.readers.unpacking import affix_file, lists_in
from wordkiln._languages import en as english

NAMES = (BUNDLED, *CATALOGUE)
ALL_COMMON = "all"


def is_url(source: str) -> bool:
    return re.match(r"[a-z][a-z0-9+]+://", source, re.IGNORECASE) is not None


def is_path(source: str) -> bool:
    """Whether a source names a file, and not a catalogue list, an address or standard input."""
    return source not in (*NAMES, "-") and not is_url(source)


def is_shadowed(source: str, folder: Path) -> bool:
    """Whether the user has a file called, say, `french`. It is read in place of the catalogue's."""
    return hunspell_listing(source) is not None and (folder / source).is_file()


def locate(source: str, settings: Settings) -> Path:
    """The local file of a source, downloaded first if need be."""
    if source == BUNDLED:
        return english.WORDS_PATH
    if source in CATALOGUE:
        listing = CATALOGUE[source]
        target = data_folder(settings) / listing.file_name
        for name, sha256 in listing.beside:
            _obtain(f"{listing.url.rpartition('/')[0]}/{name}", target.with_name(name), sha256)
        return _obtain(listing.url, target, listing.sha256)
    if is_url(source):
        target = data_folder(settings) / _file_name(source)
        return _obtain(source, target, _checksum_for(source, settings))
    path = Path(source).expanduser()
    if not path.exists() and path.name == source and not path.suffix:
        near = get_close_matches(source.lower(), NAMES, n=1)
        hint = f"Did you mean {near[0]}?" if near else f"The names are {', '.join(NAMES)}."
        raise InputError(f"{source}: there is no such file or catalogue list. {hint}")
    return _existing(path)


def input_files(settings: Settings) -> dict[str, Path]:
    """Every local file that the accepted words depend on, by the name that the user gave it."""
    sources = list(settings.dictionary)
    if settings.common not in (None, ALL_COMMON):
        sources.append(str(settings.common))
    files = {source: locate(source, settings) for source in sources}
    paths = (*settings.accept, *settings.block, *settings.sensitive, *settings.allow)
    files |= {str(path): _existing(path) for path in paths}
    for label in [label for label, path in files.items() if path.is_dir()]:
        files |= {str(Path(label, file.name)): file for file in lists_in(files.pop(label))}
    affixes = {label: affix_file(path) for label, path in files.items()}
    return files | {f"{label} (.aff)": path for label, path in affixes.items() if path}


def data_folder(settings: Settings) -> Path:
    """Where downloads go: `--data-dir`, else `data/` in a checkout, else the user's cache."""
    if settings.data_dir is not None:
        return settings.data_dir
    for folder in (Path.cwd(), *Path.cwd().parents):
        if (folder / "pipeline/wordkiln").is_dir() and (folder / "pyproject.toml").is_file():
            return folder / "data"
    return platformdirs.user_cache_path("wordkiln")


def name_in_messages(source: str) -> str:
    """The source's name, or "standard input" for the copy that a build keeps of a piped list."""
    return "standard input" if re.fullmatch("stdin-[0-9a-f]{12}", Path(source).name) else source


def listing_of(path: Path) -> Listing | None:
    """The catalogue list that a file is a copy of, if any. It is then treated as that list."""
    size = path.stat().st_size
    alike = (listing for listing in CATALOGUE.values() if listing.size == size)
    return next((listing for listing in alike if listing.sha256 == checksum(path)), None)


def _existing(path: Path) -> Path:
    if not path.exists():
        raise InputError(f"{path}: there is no such file. Check the path.")
    return path


def _obtain(url: str, target: Path, sha256: str | None) -> Path:
    try:
        if target.is_file() and sha256 in (None, checksum(target)):
            return target
    except OSError as error:
        raise InputError(f"{target}: {error.strerror}. Name another --data-dir.") from error
    from wordkiln._dictionary.fetching import fetch

    fetch(url, target, sha256)
    return target


def _file_name(url: str) -> str:
    """A safe name that differs for each address, as many lists are called `words.txt`."""
    try:
        parts = urlsplit(url)
    except ValueError as error:
        raise InputError(f"{url}: it is not a valid address ({error}). Check it.") from error
    if parts.scheme not in ("http", "https"):
        raise InputError(f"{url}: only http and https can be downloaded. Give the file's path.")
    name = re.sub(r"[^A-Za-z0-9.-]+", "_", unquote(parts.path).rpartition("/")[2])[-80:]
    return f"{hashlib.sha256(url.encode(errors='replace')).hexdigest()[:8]}-{name or 'list'}"


def _checksum_for(url: str, settings: Settings) -> str | None:
    """`--sha256` belongs to the dictionary's address, or without one to that of `--common`."""
    urls = set(filter(is_url, settings.dictionary)) or {url}
    if settings.sha256 is None or url not in urls:
        return None
    if len(urls) > 1:
        raise InputError(
            "--sha256 fits one address, but several were given. "
            "Fetch each with `wordkiln download URL --sha256 ...` first."
        )
    digits = settings.sha256.strip().lower().removeprefix("sha256:")
    if not re.fullmatch("[0-9a-f]{64}", digits):
        raise InputError(
            f"--sha256 {settings.sha256} is not a checksum. Give its 64 hexadecimal digits."
        )
    return digits
