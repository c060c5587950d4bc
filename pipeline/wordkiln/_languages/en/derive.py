"""Derive `words.tsv` from Debian's `scowl` package and `corrections.txt`.

Run `python -m wordkiln._languages.en.derive [SCOWL_FOLDER]` after changing either.
"""

import argparse
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from wordkiln._languages.en import COMMON_SIZE, FOLDER, WORDS_PATH
from wordkiln._languages.profile import data_lines

SCOWL_FOLDER = Path("/usr/share/dict/scowl")
CORRECTIONS_PATH = FOLDER / "corrections.txt"

SIZES = (10, 20, 35, 40, 50, 55, 60, 70)
MAIN_SPELLINGS = ("english", "american")
OTHER_SPELLINGS = ("british", "variant_1", "variant_2")

UNCOMMON_SIZE = 40
"""The size given to another spelling, or an obscure word, that SCOWL would make common."""

_ADDED_SIZES = {"add-common": COMMON_SIZE, "add-uncommon": UNCOMMON_SIZE}

_PLAIN_WORD = re.compile("[a-z]{2,}")


def derive(scowl: Path, corrections: Path) -> dict[str, int]:
    """Each word with its size. A word in several of SCOWL's lists gets the smallest."""
    sizes: dict[str, int] = {}
    for spelling in MAIN_SPELLINGS + OTHER_SPELLINGS:
        floor = UNCOMMON_SIZE if spelling in OTHER_SPELLINGS else 0
        for size in SIZES:
            for word in _plain_words(scowl / f"{spelling}-words.{size}"):
                sizes[word] = min(max(size, floor), sizes.get(word, SIZES[-1]))
    _correct(sizes, corrections)
    return sizes


def as_table(sizes: dict[str, int]) -> bytes:
    """The bytes of `words.tsv`."""
    return "".join(f"{word}\t{size}\n" for word, size in sorted(sizes.items())).encode()


def _plain_words(path: Path) -> Iterator[str]:
    """The lower-case words of one list. Accents go, as players type `cafe` for `café`."""
    for entry in path.read_text(encoding="utf-8").split():
        characters = unicodedata.normalize("NFD", entry)
        word = "".join(each for each in characters if not unicodedata.combining(each))
        if _PLAIN_WORD.fullmatch(word):
            yield word


def _correct(sizes: dict[str, int], corrections: Path) -> None:
    """Apply each correction. One that changes nothing is a slip of the pen, so it is refused."""
    for action, *words in data_lines(corrections):
        for word in words:
            if action == "remove" and word in sizes:
                del sizes[word]
            elif action == "uncommon" and sizes.get(word, UNCOMMON_SIZE) <= COMMON_SIZE:
                sizes[word] = UNCOMMON_SIZE
            elif action == "common" and sizes.get(word, COMMON_SIZE) > COMMON_SIZE:
                sizes[word] = COMMON_SIZE
            elif action in _ADDED_SIZES and word not in sizes and _PLAIN_WORD.fullmatch(word):
                sizes[word] = _ADDED_SIZES[action]
            else:
                raise ValueError(
                    f"{corrections}: '{action} {word}' changes nothing. 'remove' takes words "
                    "of the list, 'uncommon' takes common ones, 'common' takes uncommon ones, "
                    "'add-common' and 'add-uncommon' take new words of two or more letters a-z, "
                    "and each word is named once."
                )


def main() -> None:
    """Rewrite `words.tsv`."""
    parser = argparse.ArgumentParser(description="Derive the bundled word list from SCOWL.")
    parser.add_argument("scowl", nargs="?", type=Path, default=SCOWL_FOLDER)
    scowl = parser.parse_args().scowl
    try:
        sizes = derive(scowl, CORRECTIONS_PATH)
    except FileNotFoundError as error:
        parser.error(f"{error.filename} is missing. Install Debian's scowl, or name its folder.")
    except ValueError as error:
        parser.error(str(error))
    WORDS_PATH.write_bytes(as_table(sizes))
    print(f"{WORDS_PATH}: {len(sizes):,} words")


if __name__ == "__main__":
    main()
