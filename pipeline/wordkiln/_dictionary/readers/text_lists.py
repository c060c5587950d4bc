"""Lists in plain text, and how to tell their forms apart."""

import re
from dataclasses import replace
from statistics import mode

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._base.errors import InputError
from wordkiln._base.messages import log
from wordkiln._dictionary import limits
from wordkiln._dictionary.readers.columns import every_cell, read_table
from wordkiln._dictionary.readers.entries import (
    HALF,
    MOST,
    NEARLY_ALL,
    SOME,
    Choice,
    Entries,
    Figures,
    Lines,
    flags,
    is_wordlike,
    share,
    trimmed,
    unquoted,
)
from wordkiln._dictionary.readers.figures import NUMBER, is_number, parse_numbers, vary
from wordkiln._dictionary.readers.tables import Table, find_separator, split_at_spaces, split_cells

# A bullet, or a label of several numbers, such as the throws of dice: `1-2-3`.
_BULLET = r"^\s*(?:[-*+•–]|[0-9]+(?:-[0-9]+)+[.:)]?) +"
_WITH_NUMBER = re.compile(rf"[^,;|\t]*[^,;|\s] +{NUMBER}|{NUMBER}(?<!,) +[^,;|\t]+")
# Such as `cat: 9`, `cat = 9`, `cat - 9` and `cat (9)`.
_MARKED_NUMBER = rf"^([^,;|\t]+?)(?: *[:=] *| +[-–—] +| +\()({NUMBER})\s*$"
# A dash, colon, equals sign or bracket that parts a word from what is said about it.
_GLOSS = r"(?: +[-–—=]+ |: | +[(\[]| *=)"
_MARKED_WORD = re.compile(rf"[^\s,;|]+?{_GLOSS}")
_LISTING = re.compile(r": \w+(?:, \w+){2,}$")
_LEADING_WORD = re.compile(r"([^\s,;|]+) +([^\t]+)")
_KEYBOARD_LINE = re.compile(r"\s*(dictionary|word|bigram|ngram|shortcut)=[^=]*,\s*\w+=")
# Such as `K AE T` and `cat K AE1 T`.
_SPACED_SYMBOLS = re.compile(r"\S+\s+[^\s\d]{1,2}\d?( [^\s\d]{1,2}\d?)+\s*")
_LONGEST_PHRASE = 4
_LITTLE_WORDS = frozenset({"a", "an", "the", "of", "to", "or", "and", "in", "that", "with", "is"})


def read_text(lines: Lines, name: str, choice: Choice, is_table: bool) -> Entries:
    """Find the form of a list from a sample of its lines. `is_table` is what its name suggests."""
    if choice.words is None and share(_SPACED_SYMBOLS.fullmatch, lines.sample()) >= MOST:
        log.warning(f"{name} seems to hold transcriptions. To read them, pass --symbols spaces.")
    if share(re.compile(_BULLET).match, lines.sample()) >= HALF:
        lines = replace(lines, texts=pc.replace_substring_regex(lines.texts, _BULLET, ""))
    sample = [line.strip() for line in lines.sample()]
    if share(re.compile(_MARKED_NUMBER).match, sample) >= MOST:
        texts = pc.replace_substring_regex(lines.texts, _MARKED_NUMBER, "\\1\t\\2")
        table = split_cells(replace(lines, texts=texts), "\t", name)
        return read_table(replace(table, kind="words with numbers"), name, choice)
    if share(_is_counted, sample) >= HALF:
        return read_counted(lines, name, choice)
    is_capitalised = len(lines) > 1 and share(_has_word_in_capitals, sample) >= MOST
    if choice.words is None and (is_capitalised or share(_MARKED_WORD.match, sample) >= MOST):
        if share(_LISTING.search, sample) >= HALF:
            firsts = [line.split()[0] for line in sample if line]
            _warn_of_guess(name, "only the first word of each line", firsts, "separated")
        return read_definitions(lines)
    lines, separator = find_separator(lines)
    is_table = is_table or _starts_with_heading(sample)
    if separator and choice.words is None and not is_table and _is_punctuation(separator, sample):
        separator = None
    if separator and len(lines) == 1 and choice.words is None and not is_table:
        return read_separated(lines, name)
    spaced = [line.split() for line in sample if _has_spaces(line)]
    is_spaced = 2 * len(spaced) > len(sample) or (len(sample) == 2 and _is_long(spaced))
    if separator or (is_table and not is_spaced):
        return read_table(split_cells(lines, separator or ",", name), name, choice)
    return _read_spaced(lines, spaced, name, choice) if is_spaced else read_plain(lines)


def read_plain(lines: Lines) -> Entries:
    texts = lines.texts
    if pc.any(pc.match_substring(texts, "#")).as_py():
        texts = pc.replace_substring_regex(texts, r"\s+#.*", "")
    return lines.entries(unquoted(trimmed(texts)), "one word a line")


def read_separated(lines: Lines, name: str) -> Entries:
    """Words parted by commas and the like, so that `ice cream` stays one entry; else by spaces."""
    texts = pc.utf8_trim(trimmed(lines.texts), "[]{}()")
    sample = lines.sample()
    marks = [
        mark for mark in ",;|\t、，" if share(re.compile(re.escape(mark)).search, sample) >= SOME
    ]
    for mark in marks[1:]:
        texts = pc.replace_substring(texts, mark, marks[0])
    breaks = pc.count_substring(texts, marks[0] if marks else " ")
    limits.check_words(pc.sum(breaks).as_py() or 0, name)
    rows = pc.split_pattern(texts, marks[0]) if marks else pc.utf8_split_whitespace(texts)
    description = f"words separated by {repr(marks[0]) if marks else 'spaces'}"
    return every_cell(Table(rows, lines.numbers, description))


def is_keyboard_list(lines: Lines) -> bool:
    return share(_KEYBOARD_LINE.match, lines.sample()) >= MOST


def read_keyboard_list(lines: Lines, choice: Choice) -> Entries:
    """Android's `word=cat,f=120`. Its other lines hold a header, pairs of words or shortcuts."""
    is_word = flags(pc.match_substring_regex(lines.texts, r"^\s*word="))
    lines = Lines(lines.texts.filter(is_word), lines.numbers[is_word])

    def field(key: str) -> pa.Array:
        found = pc.extract_regex(lines.texts, rf"(?:^|,)\s*{key}=(?P<value>[^,]*)")
        return trimmed(pc.struct_field(found, "value").fill_null(""))

    key = "originalFreq" if choice.counts == "originalFreq" else "f"
    # The frequencies are on a logarithmic scale, so those of `The` and `the` must not be added.
    values = parse_numbers(field(key))
    figures = Figures(values, "scores", choice.counts == key) if vary(values) else None
    entries = lines.entries(field("word"), f"Android word list, scores in {key}")
    return replace(entries, figures=figures, bound=flags(pc.equal(field("not_a_word"), "true")))


def read_counted(lines: Lines, name: str, choice: Choice) -> Entries:
    """Columns parted by spaces. A line of another width, such as `ice cream 50`, is kept whole."""
    table = split_at_spaces(lines, name)
    widths = pc.list_value_length(table.rows).to_numpy()
    head = zip(widths, table.head(1000), strict=False)
    fits = widths == mode(
        [width for width, row in head if any(map(is_number, row))] or [*widths[:1], 0]
    )
    entries = read_table(
        Table(table.rows.filter(fits), table.lines[fits], table.kind), name, choice
    )
    return _with_misfits(entries, Lines(lines.texts.filter(~fits), lines.numbers[~fits]))


def _with_misfits(entries: Entries, misfits: Lines) -> Entries:
    numbers = np.concatenate([entries.lines_of(np.arange(len(entries.texts))), misfits.numbers])
    order = np.argsort(numbers, kind="stable")
    texts = pa.concat_arrays([entries.texts, trimmed(misfits.texts)]).take(order)
    figures = entries.figures
    if figures is not None:
        values = np.concatenate([figures.values, np.full(len(misfits), np.nan)])
        figures = replace(figures, values=values[order])
    return Entries(texts, numbers[order].take, entries.description, figures)


def read_definitions(lines: Lines) -> Entries:
    """The word that starts each line. Where a mark ends it, `ice cream: a treat` stays whole."""
    sample = [line.strip() for line in lines.sample()]
    is_marked = share(_MARKED_WORD.match, sample) >= MOST
    ending = rf"(?:{_GLOSS}|\t).*" if is_marked else r"[:,;]?\s.*"
    texts = pc.replace_substring_regex(trimmed(lines.texts), ending, "")
    if not is_marked:
        # A title has capitals only at the start of its words, where the list has them throughout.
        in_capitals = share(lambda line: line.split()[0].isupper(), list(filter(None, sample)))
        if in_capitals >= MOST:
            texts = pc.if_else(pc.equal(pc.utf8_upper(texts), texts), texts, trimmed(lines.texts))
    return lines.entries(unquoted(trimmed(texts)), "a word and its definition on each line")


def _has_spaces(line: str) -> bool:
    return len(line.partition(" #")[0].split()) > 1


def _is_counted(line: str) -> bool:
    return _WITH_NUMBER.fullmatch(line) is not None and len(line.split()) <= _LONGEST_PHRASE


def _is_punctuation(separator: str, sample: list[str]) -> bool:
    """Whether it stands inside definitions, as in `cat a small pet; a feline`."""
    after_phrase = re.compile(r"(?:[^\s,;]+ +){2}[^,;]+[,;] ")
    return separator in ",;" and len(sample) > 1 and share(after_phrase.match, sample) >= HALF


def _starts_with_heading(sample: list[str]) -> bool:
    """A table of one column. The word `word` would be in the same case as the others."""
    return len(sample) > 1 and sample[0] in ("Word", "Words") and not sample[1].istitle()


def _is_long(rows: list[list[str]]) -> bool:
    return any(len(row) > _LONGEST_PHRASE for row in rows)


def _has_word_in_capitals(line: str) -> bool:
    """Whether a line's first word stands out from the rest, as in `CAT a small pet`."""
    parts = _LEADING_WORD.fullmatch(line)
    return parts is not None and parts[1].isupper() and parts[2] != parts[2].upper()


def _is_title(first: list[str], second: list[str]) -> bool:
    """A short line in sentence or title case, above a long one that is not."""
    return 2 * len(first) < len(second) and first[0].istitle() and not second[0].istitle()


def _read_spaced(lines: Lines, rows: list[list[str]], name: str, choice: Choice) -> Entries:
    """Several tokens a line: columns, a run of words, words with definitions, phrases or prose."""
    tokens = [token for row in rows for token in row]
    if choice.words is not None or (len(lines) > 1 and share(is_number, tokens) >= SOME):
        return read_counted(lines, name, choice)
    if len(rows) == 1:
        return read_separated(lines, name)
    if rows[0] == lines.texts[0].as_py().split() and _is_title(rows[0], rows[1]):
        title = Lines(lines.texts[:1], lines.numbers[:1])
        return _with_misfits(_read_spaced(lines.after(1), rows[1:], name, choice), title)
    rests = [token.lower() for row in rows for token in row[1:]]
    is_varied = (
        len(set(rests)) >= NEARLY_ALL * len(rests) and share(is_wordlike, tokens) >= NEARLY_ALL
    )
    is_prose = sum(not _LITTLE_WORDS.isdisjoint(row[1:]) for row in rows) >= HALF * len(rows)
    firsts = [row[0] for row in rows]
    if is_varied and not is_prose and len(tokens) > 2.5 * len(rows):
        _warn_of_guess(name, "every word on each line", tokens, "definitions")
        return read_separated(lines, name)
    if (is_prose or not is_varied) and len(set(firsts)) >= NEARLY_ALL * len(firsts):
        _warn_of_guess(name, "only the first word of each line", firsts, "separated")
        return read_definitions(lines)
    raise InputError(
        f"{name}, line {lines.numbers[0]}: lines such as {' '.join(rows[0])[:40]!r} can be read in "
        "more than one way. Pass --format separated for every word, --format definitions for the "
        "first of each line, or --format plain for whole lines."
    )


def _warn_of_guess(name: str, reading: str, words: list[str], other: str) -> None:
    shown = ", ".join(word[:30] for word in words[:5])
    log.warning(f"{name}: {reading} was read ({shown}). If that is wrong, pass --format {other}.")
