"""Topics and clues that a user wrote: `--topic-file`, `--clue-file`, and what they may say."""

import re
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean

from wordkiln._analysis.analysis import StoredBuild
from wordkiln._base.errors import InputError
from wordkiln._base.messages import counted, log
from wordkiln._base.settings import DIFFICULTIES
from wordkiln._dictionary.readers.records import Record, Sheet, read_sheet
from wordkiln._games.fields import words_in
from wordkiln._games.ladder import CLUE_LEVELS, PLAIN
from wordkiln._languages.language import Language

_LONGEST_TEXT = 120
_EXAMPLES = 5
_WORD = ("word", "words", "answer", "solution", "entry")
_TOPIC_HEADINGS = {"topic": ("topic", "topics", "category", "theme"), "word": _WORD}
_CLUE_HEADINGS = {"clue": ("clue", "clues", "hint"), "word": _WORD, "level": ("level", "levels")}
_LEVELS = dict.fromkeys(DIFFICULTIES[:2], PLAIN) | {each: each for each in ("", *CLUE_LEVELS)}


class _UnprintableError(InputError):
    """A text that is well formed, but must not be shown."""


def words_of(text: str, language: Language) -> list[str]:
    return re.findall(r"[^\W_]+", language.fold_lines(text))


def checked_text(text: str, build: StoredBuild, answer: str = "") -> str:
    """A topic, or the clue for an answer. Raises InputError if it cannot be printed."""
    if len(text) > _LONGEST_TEXT:
        raise InputError(f"Keep a topic or clue to {_LONGEST_TEXT} characters.")
    words = words_of(text, build.lexicon.language)
    if not build.blocked.isdisjoint(words):
        raise _UnprintableError(f"{text!r} holds a blocked word. Reword it, or --allow the word.")
    if answer in words:
        raise _UnprintableError(f"The clue {text!r} holds its own answer, {answer!r}. Reword it.")
    return text


def read_clues(path: Path, build: StoredBuild) -> list[tuple[str, str, str]]:
    """Each word, its clue and its level, with those that have no level first."""
    sheet = read_sheet(path, _CLUE_HEADINGS, {"word", "clue"}.issubset)
    clues, unknown = [], []

    def add(record: Record) -> None:
        cells = record.named or _clue_cells(record)
        word = " ".join(words_in(build.lexicon.language.fold(cells["word"])))
        if not word or not cells["clue"]:
            raise InputError("A row needs two cells, a word and a clue.")
        if (level := _LEVELS.get(cells.get("level", "").lower())) is None:
            raise InputError(
                f"{cells['level']!r} is no level. Write {', '.join(CLUE_LEVELS)} or nothing, and "
                "put quotation marks round a clue that holds a comma."
            )
        if build.lexicon.find(word) is None:
            unknown.append(word)
        elif _is_printable(sheet, record, cells["clue"], build, word):
            clues.append((word, cells["clue"], level))

    _warn_if_empty(path, sheet.each(add), "a word and a clue")
    _warn_of(path, unknown, "not in the dictionary")
    return sorted(clues, key=lambda row: bool(row[2]))


def _clue_cells(record: Record) -> dict[str, str]:
    """With no headings, the word comes first and the rest is its clue, but for a last level."""
    clue, _, level = record.rest(1).rpartition(record.separator)
    if not clue or level not in _LEVELS or record.separator == " ":
        clue, level = record.rest(1), ""
    return {"word": record.cells[0], "clue": clue, "level": level}


def read_topics(path: Path, build: StoredBuild) -> list[tuple[str, list[str]]]:
    """Each title with its common words. A topic has rows of its own, or a column."""
    sheet = _in_rows(read_sheet(path, _TOPIC_HEADINGS, {"topic", "word"}.issubset))
    lexicon, unusable = build.lexicon, list[str]()
    topics: dict[str, tuple[str, list[str]]] = {}

    def add(record: Record) -> None:
        cells = record.named or {"topic": record.cells[0], "word": record.rest(1)}
        if not cells["topic"] or not cells["word"]:
            raise InputError("A row needs two cells, a topic and a word.")
        if not _is_printable(sheet, record, cells["topic"], build):
            return
        _, words = topics.setdefault(cells["topic"].casefold(), (cells["topic"], []))
        for word in words_in(lexicon.language.fold(cells["word"])):
            number = lexicon.find(word)
            (unusable if number is None or not lexicon.common[number] else words).append(word)

    _warn_if_empty(path, sheet.each(add), "a topic and a word")
    _warn_of(path, unusable, "uncommon or not in the dictionary")
    return list(topics.values())


def _in_rows(sheet: Sheet) -> Sheet:
    """A table with a column for each topic, turned. Titles are told from words by their case."""
    if not sheet.records or sheet.records[0].columns:
        return sheet
    top, *below = sheet.records
    if below and _are_titles(top.cells[1:]) and not _are_titles(r.cells[0] for r in below):
        log.info(f"Taking each column of {sheet.path} as a topic, with its title on {top.place}.")
        titles = top.cells + [""] * max(len(row.cells) for row in below)
        pairs = ((row, pair) for row in below for pair in zip(titles, row.cells, strict=False))
        return Sheet(sheet.path, [Record(r.number, r.place, [*two]) for r, two in pairs if two[1]])
    wide = [row for row in sheet.records if len(row.cells) > 2 and row.separator != " "]
    if wide and (
        _are_titles(c for row in wide for c in row.cells[1:])
        or not _are_titles(row.cells[0] for row in wide)
    ):
        raise InputError(
            f"{sheet.path}, {wide[0].place}: it is not clear which cells are titles. Give the "
            "titles, and not the words, a capital letter; or head two columns topic and word."
        )
    return sheet


def _are_titles(cells: Iterable[str]) -> bool:
    """Whether most have both capital and small letters."""
    return fmean([cell.upper() != cell != cell.lower() for cell in cells if cell] or [0]) > 0.5


def _is_printable(
    sheet: Sheet, record: Record, text: str, build: StoredBuild, answer: str = ""
) -> bool:
    try:
        checked_text(text, build, answer)
    except _UnprintableError as reason:
        sheet.warn(record, f"left out{f' the clue for {answer!r}' * bool(answer)}. {reason}")
        return False
    return True


def _warn_if_empty(path: Path, rows: list[None], wanted: str) -> None:
    if not rows:
        log.warning(f"{path} holds no row of {wanted}.")


def _warn_of(path: Path, words: list[str], why: str) -> None:
    if words:
        shown = ", ".join(words[:_EXAMPLES]) + ("..." if len(words) > _EXAMPLES else ".")
        log.warning(f"{path}: left out {counted(len(words), 'word')} {why}: {shown}")
