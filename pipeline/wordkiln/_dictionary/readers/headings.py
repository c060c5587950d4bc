"""The names that people give to columns, and which row of a table holds them."""

import re
from collections import Counter
from itertools import zip_longest

from wordkiln._dictionary.readers.entries import HALF, NEARLY_ALL, Measure, share
from wordkiln._dictionary.readers.figures import is_missing, is_number


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_WORD = _names(
    "word words wordform headword term terms spelling spellings vocabulary vocab token "
    "mot mots wort wörter palabra palabras palavra parola woord ord słowo слово kelime λέξη"
)
# These name the words only where no column has one of the names above.
_WORD_AT_A_PINCH = _names("lemma entry answer text name w")
_LANGUAGES = _names(
    "english french german spanish italian portuguese dutch swedish polish russian turkish greek "
    "latin en fr de es it pt nl sv pl ru français deutsch español"
)
_OTHER = _names(
    "no nr number id index level grade week unit year length letters definition definitions "
    "meaning translation clue hint example sentence pos type category topic theme note notes "
    "comment difficulty source tags description"
)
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


def word_columns(header: list[str], at_a_pinch: bool = False) -> list[int]:
    """The columns whose heading says most plainly that they hold the words."""
    names = [plain_name(cell) for cell in header]
    tiers = [
        [name in ("word", "words") for name in names],
        [name in _WORD for name in names],
        [name.endswith((" word", " words", "word list", "wordlist")) for name in names],
        [at_a_pinch and name in _WORD_AT_A_PINCH for name in names],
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

    Any heading may also be a word of the list, so one alone proves nothing. It takes text on top
    of a column of numbers, two headings side by side, or a heading in the first full row.
    """
    numeric = [index for index, cells in enumerate(columns_of(sample)) if is_numeric(cells)]
    widths = Counter(sum(map(bool, row)) for row in sample if row)
    width = max(widths, key=lambda each: (widths[each], each), default=0)
    full = [number for number, row in enumerate(head) if sum(map(bool, row)) >= width]
    above_numbers = None
    for number, row in enumerate(head):
        if any(map(is_number, row)):
            if (above_numbers is not None or number in full) and _looks_like_data(head, number):
                break
        elif _tops_numbers(row, numeric):
            above_numbers = number if number in full or word_columns(row) else above_numbers
            if word_columns(row) and number in full:
                return number
        elif not numeric and _names_columns(row, sample, is_first=[number] == full[:1]):
            return number
    return above_numbers


def _tops_numbers(row: list[str], numeric: list[int]) -> bool:
    cells = [row[index] for index in numeric if index < len(row)]
    return any(map(_could_be_heading, cells)) or (
        bool(word_columns(row)) and any(" " in cell for cell in cells)
    )


def _could_be_heading(cell: str) -> bool:
    """Not a gap or a spoilt number, such as `n/a`, `#DIV/0!` or `50 approx`."""
    is_spoilt = re.search(r"\d|^#[A-Z]", cell) is not None and measure_named(cell) is None
    return not is_missing(cell) and not is_spoilt


def _looks_like_data(head: list[list[str]], number: int) -> bool:
    """Not so for `Rows;120` among the details that some exports put above the header."""
    return not any(_is_all_headings(row) for row in head[number + 1 : number + 6])


def _is_all_headings(row: list[str]) -> bool:
    return sum(map(is_heading, row)) >= 2 and not any(map(is_number, row))


def _names_columns(row: list[str], sample: list[list[str]], is_first: bool) -> bool:
    """In a table without numbers. A heading does not come again in its column, as `noun` would."""
    repeats = (
        sum(other[index : index + 1] == [cell] for other in sample) > 1
        for index, cell in enumerate(row)
        if cell and index not in word_columns(row)
    )
    if len(row) < 2 or any(repeats):
        return False
    if _is_all_headings(row):
        return is_first or bool(word_columns(row))
    is_short = all(len(cell.split()) <= 2 and not re.search(r"\d", cell) for cell in row)
    has_heading = bool(word_columns(row)) or any(map(is_heading, row[1:]))
    starts = [other[0] for other in sample if other and other != row]
    stands_out = (
        all(cell[:1].isupper() for cell in row) and share(str.islower, starts) >= NEARLY_ALL
    )
    return is_first and is_short and (has_heading or stands_out) and sum(map(bool, row)) > 1


def names_languages(row: list[str]) -> bool:
    return sum(plain_name(cell) in _LANGUAGES for cell in row) >= 2
