"""The names that people give to columns, and which row of a table holds them."""

import re
from itertools import zip_longest
from statistics import multimode

from wordkiln._dictionary.readers.entries import HALF, NEARLY_ALL, Measure, share
from wordkiln._dictionary.readers.figures import is_missing, is_number


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_WORD = _names(
    "word words wordform headword term terms spelling spellings vocabulary vocab token "
    "mot mots wort wörter palabra palabras palavra parola woord ord słowo слово kelime λέξη"
)
# These name the words only where no column has one of the names above.
_PERHAPS_WORD = _names("lemma entry answer text name w")
_LANGUAGES = _names(
    "english french german spanish italian portuguese dutch swedish polish russian turkish greek "
    "latin en fr de es it pt nl sv pl ru français deutsch español"
)
_OTHER = _names(
    "no nr number id index level grade week unit year length letters definition definitions "
    "meaning translation clue hint example sentence pos type category topic theme note notes "
    "comment difficulty source tags description"
)
VARIANTS = _names(
    "match matches variant variants variations forms inflections plural alias aliases alternatives"
)
"""Headings of a column that holds other spellings of the row's word."""

_HEADINGS = _WORD | _LANGUAGES | _OTHER | {"lemma"}
_MEASURES: dict[Measure, re.Pattern[str]] = {
    "ranks": re.compile(r"\b(rank|ranking|rang)\b"),
    "counts": re.compile(r"(?<!letter )(?<!syllable )count\b|freq|fréq|frec|occur|häufig|^[nf]$"),
    "scores": re.compile(r"\b(score|zipf|weight|popularity|probability)\b"),
}
HEAD_ROWS = 30


def plain_name(cell: str) -> str:
    """A heading without its case and punctuation: `word count` for `Word_Count:`."""
    return re.sub(r"[\W_]+", " ", cell[:100].casefold()).strip()


def word_columns(header: list[str], loosely: bool = False) -> list[int]:
    """The columns whose heading says most plainly that they hold the words."""
    names = [plain_name(cell) for cell in header]
    tiers = [
        [name in ("word", "words") for name in names],
        [name in _WORD for name in names],
        [name.endswith((" word", " words", "word list", "wordlist")) for name in names],
        [loosely and name in _PERHAPS_WORD for name in names],
    ]
    best = next(filter(any, tiers), [])
    return [index for index, is_named in enumerate(best) if is_named]


def measure_named(cell: str) -> Measure | None:
    name = plain_name(cell)
    return next((measure for measure, pattern in _MEASURES.items() if pattern.search(name)), None)


def is_heading(cell: str) -> bool:
    name = plain_name(cell)
    is_measure = len(name) > 1 and len(name.split()) <= 2 and measure_named(cell) is not None
    return is_measure or name in _HEADINGS or cell == "#"


def columns_of(rows: list[list[str]]) -> list[tuple[str, ...]]:
    return list(zip_longest(*rows, fillvalue=""))


def is_numeric(cells: tuple[str, ...]) -> bool:
    return share(is_number, [cell for cell in cells if not is_missing(cell)]) >= HALF


def find_header(head: list[list[str]], sample: list[list[str]]) -> int | None:
    """The row that names the columns, if there is one. Rows above it are titles.

    Any heading may also be a word of the list, so one alone proves nothing. It takes two headings
    side by side, text on top of a column of numbers, or a heading in the first full row.
    """
    numeric = [index for index, cells in enumerate(columns_of(sample)) if is_numeric(cells)]
    width = max(multimode(sum(map(bool, row)) for row in sample if row), default=0)
    full = [number for number, row in enumerate(head) if sum(map(bool, row)) >= width]
    for number, row in enumerate(head):
        is_named = sum(map(is_heading, row)) >= 2 and not any(map(is_number, row))
        is_placed = _tops(row, numeric) if numeric else word_columns(row) or [number] == full[:1]
        if is_named and is_placed and _is_unique(row, sample):
            return number
    if not numeric:
        return full[0] if full and _stands_out(head[full[0]], sample) else None
    data = next((number for number in full if any(map(is_number, head[number]))), len(head))
    above = [number for number in range(data) if number in full or word_columns(head[number])]
    return max((number for number in above if _tops(head[number], numeric)), default=None)


def _tops(row: list[str], numeric: list[int]) -> bool:
    """Whether a row has no number, and has a heading where other rows have theirs."""
    cells = [row[index] for index in numeric if index < len(row)]
    is_named = bool(word_columns(row)) and any(" " in cell for cell in cells)
    return not any(map(is_number, row)) and (is_named or any(map(_could_be_heading, cells)))


def _could_be_heading(cell: str) -> bool:
    """Not a gap or a spoilt number, such as `n/a`, `#DIV/0!` or `50 approx`."""
    is_spoilt = re.search(r"\d|^#[A-Z]", cell) is not None and measure_named(cell) is None
    return not is_missing(cell) and not is_spoilt


def _is_unique(row: list[str], sample: list[list[str]]) -> bool:
    """A heading does not come again in its column, as `noun` would. `word` may."""
    cells = enumerate(zip(row, columns_of(sample), strict=False))
    named = word_columns(row)
    return all(
        not cell or index in named or column.count(cell) < 2 for index, (cell, column) in cells
    )


def _stands_out(row: list[str], sample: list[list[str]]) -> bool:
    """Whether a first row has a known heading, or is the only row with capitals."""
    is_short = all(len(cell.split()) <= 2 and not re.search(r"\d", cell) for cell in row)
    has_heading = bool(word_columns(row)) or any(map(is_heading, row[1:]))
    starts = [other[0] for other in sample if other and other != row]
    has_capitals = (
        all(cell[:1].isupper() for cell in row) and share(str.islower, starts) >= NEARLY_ALL
    )
    is_likely = is_short and (has_heading or has_capitals) and sum(map(bool, row)) > 1
    return is_likely and _is_unique(row, sample)


def names_languages(row: list[str]) -> bool:
    return sum(plain_name(cell) in _LANGUAGES for cell in row) >= 2
