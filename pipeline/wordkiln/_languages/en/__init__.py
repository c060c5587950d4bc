"""The bundled English data: the word list, and the words that are blocked or sensitive."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent

WORDS_PATH = FOLDER / "words.tsv"
"""Sorted lines of word, tab, SCOWL size. The smaller the size, the better known the word."""

COMMON_SIZE = 35
"""The largest size at which a word counts as common."""


@cache
def blocked_words() -> frozenset[str]:
    """Slurs and obscenities in lower case, every form spelt out. Match whole words only."""
    return _listed_words("blocked.txt")


@cache
def sensitive_words() -> frozenset[str]:
    """Words that are fair to play but unpleasant to be shown. None of them is blocked."""
    return _listed_words("sensitive.txt")


def data_lines(path: Path) -> list[list[str]]:
    """The words on each line of a data file, without `#` comments and blank lines."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return [words for line in lines if (words := line.partition("#")[0].split())]


def _listed_words(name: str) -> frozenset[str]:
    return frozenset(word for family in data_lines(FOLDER / name) for word in family)
