"""Lists in JSON: arrays, objects keyed by word, records, JSON Lines, and wrappers of these."""

import json
import re
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa

from wordkiln._base.arrays import Ints
from wordkiln._base.errors import InputError
from wordkiln._dictionary import limits
from wordkiln._dictionary.readers import headings
from wordkiln._dictionary.readers.columns import read_columns, read_table
from wordkiln._dictionary.readers.entries import (
    HALF,
    Choice,
    Entries,
    Lines,
    is_wordlike,
    share,
    trimmed,
)
from wordkiln._dictionary.readers.figures import plain_decimal
from wordkiln._dictionary.readers.tables import Table
from wordkiln._dictionary.readers.text_lists import read_separated

# Comments or a chat's code fence may come before the data. A `[Heading]` above a list is no data.
_PREAMBLE = re.compile(
    r'(?:\s*+(?://|#|```)[^\n]*+)*+\s*+(?=[\[{])(?!\[[^\]\[{"\n,]+\][^\n]*\n\s*[^\s`])'
)
_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*+"')
_WRAPPERS = ("words", "wordlist", "word list", "dictionary", "entries", "items", "data", "list")
_GROUPS = {"short", "medium", "long"}
_ERROR_FIELDS = {"error", "message", "detail", "status", "code", "documentation_url"}
# An object with no more keys than this may be a wrapper or a record, and not a list.
_FEW = 12
_SAMPLE = 600
_MOST_FIELDS = 50
# Numbers stay text, as in any table. Constants get brackets, so `<NaN>` is never a word.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=plain_decimal, parse_constant="<{}>".format)


def is_bracketed(text: str) -> bool:
    return _PREAMBLE.match(text) is not None


def read_json(text: str, name: str, choice: Choice, is_strict: bool) -> Entries:
    """JSON, or unless `is_strict` the looser `[CAT, 'cot',]` that people type."""
    if preamble := _PREAMBLE.match(text):
        text = "\n" * preamble[0].count("\n") + text[preamble.end() :]
    text = text.rstrip().removesuffix("```").rstrip().removesuffix(";")
    brackets = text.count("{") + text.count("[")
    is_loose = '"' not in text or re.search(r",\s*\]$|^\s*\{", text)
    if brackets == 1 and ":" not in text and text[-1] in "]}" and is_loose and not is_strict:
        return read_separated(Lines.of(text, name), name)
    (limits.check_words if brackets <= 2 else limits.check_pieces)(text.count(","), name)
    limits.check_words(brackets - 2, name)
    try:
        entries = read_value(_parse(text, name), name, choice)
    except RecursionError as error:
        cause = "the JSON is nested too deeply to be a word list. Give an array of words"
        raise InputError(f"{name}: {cause}.") from error
    except UnicodeEncodeError as error:
        cause = f"{error.object[:40]!r} holds half of a \\u escape pair. Mend that entry"
        raise InputError(f"{name}: {cause}.") from error
    return replace(entries, lines_of=partial(_find_lines, text, entries.texts))


def _parse(text: str, name: str) -> Any:
    """One value, or the array of several that follow each other, as in JSON Lines."""
    values, place = [], 0
    try:
        while start := re.compile(r"\S").search(text, place):
            value, place = _DECODER.raw_decode(text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        cause = f"the JSON is not valid at column {error.colno} ({error.msg}). Mend it there"
        if is_bracketed(text) and not re.search(r"[\]}]", text[error.pos :]):
            cause = "the JSON ends early. Download or export it again"
        raise InputError(f"{name}, line {error.lineno}: {cause}.") from error
    return values[0] if len(values) == 1 else values


def read_value(value: Any, name: str, choice: Choice) -> Entries:
    if isinstance(value, dict):
        return _read_object(value, name, choice)
    items = _as_list(value)
    limits.check_words(len(items), name)
    if share(lambda item: isinstance(item, dict), items[:_SAMPLE]) > HALF:
        return _read_records(items, name, choice)
    if share(lambda item: isinstance(item, list), items[:_SAMPLE]) > HALF:
        rows = [list(map(_text, _as_list(item))) for item in items]
        return read_table(Table.of(rows, "JSON rows"), name, choice)
    return Entries(trimmed(pa.array(map(_text, items), pa.string())), np.ones_like, "JSON array")


def _read_records(items: list[Any], name: str, choice: Choice) -> Entries:
    records = [_flattened(item) if isinstance(item, dict) else {} for item in items]
    fields = list(dict.fromkeys(key for record in records[:_SAMPLE] for key in record))
    if len(fields) == len(records[:_SAMPLE]) > 1 and all(len(each) == 1 for each in records):
        return _read_keys({key: each[key] for each in records for key in each}, name, choice)
    del fields[_MOST_FIELDS:]
    cell = _listing_cell if choice.is_set else _cell
    rows = [[cell(record, field) for field in fields] for record in records]
    return read_columns(Table.of(rows, "JSON records"), fields, name, choice)


def _flattened(record: dict[str, Any]) -> dict[str, Any]:
    inner = [each for each in record.values() if isinstance(each, dict)]
    return {key: value for each in (*inner, record) for key, value in each.items()}


def _read_object(mapping: dict[str, Any], name: str, choice: Choice) -> Entries:
    """The words are its keys, or lie under one key, or lie in groups under several."""
    column, within = choice.words, replace(choice, words=None)
    first = dict(islice(mapping.items(), _SAMPLE))
    lists = [key for key in first if _holds_words(key, first)]
    key = _wrapper_key(first, lists)
    # In {"words": {"a": [...], "b": [...]}}, `keys` and `values` mean those of the inner object.
    inner = {} if key is None else mapping[key]
    is_deeper = isinstance(inner, dict) and any(isinstance(v, list | dict) for v in inner.values())
    if column == "keys" and not is_deeper:
        return _read_keys(mapping, name, choice)
    if column == "values" and not is_deeper:
        return read_value(_values_of(mapping, lists), name, within)
    if column not in (None, "keys", "values") and isinstance(mapping.get(column), list | dict):
        return read_value(mapping[column], name, within)
    if key is not None:
        entries = read_value(mapping[key], name, choice)
        return replace(entries, description=f"{entries.description}, under {key[:40]!r}")
    are_labels = share(lambda key: len(key) > 1 and is_wordlike(key), list(first)) < HALF
    are_labels |= set(map(headings.plain_name, first)) <= _GROUPS and len(lists) == len(first) > 1
    if are_labels and is_word_array(items := _joined_values(mapping)):
        return read_value(items, name, choice)
    if lists and (2 * len(lists) > len(first) or len(first) <= _FEW):
        raise InputError(
            f"{name}: the words could be the keys or the lists under them; name one list with "
            f"--column ({', '.join(key[:80] for key in lists[:5])}), or pass --column keys or "
            "--column values."
        )
    texts = {key: value for key, value in first.items() if isinstance(value, str)}
    if texts.keys() & {"error", "message", "detail"} and first.keys() <= _ERROR_FIELDS:
        raise InputError(f"{name}: it is a server's error message. Download the list again.")
    if len(mapping) == 1 and re.search("[ ,]", texts.get("words", "")):
        raise InputError(f"{name}: its words are one string. Give them as a JSON array.")
    if is_wordlike(texts.get("word", "")) and all(map(headings.is_heading, first)):
        return _read_records([mapping], name, choice)
    return _read_keys(mapping, name, choice)


def _wrapper_key(mapping: dict[str, Any], lists: list[str]) -> str | None:
    """The key of the list in `{"words": [...]}` or `{"title": "Pets", "animals": [...]}`."""
    named = [key for key in lists if headings.plain_name(key) in _WRAPPERS]
    if len(mapping) > _FEW or len(named or lists) != 1:
        return None
    key = (named or lists)[0]
    alike = sum(type(each) is type(mapping[key]) for each in mapping.values())
    return key if named or alike == 1 or len(mapping[key]) > _FEW else None


def _holds_words(key: str, mapping: dict[str, Any]) -> bool:
    """Whether a key has a list of words under it, and not the meanings or details of one."""
    value, is_named = mapping[key], headings.plain_name(key) in _WRAPPERS
    if not isinstance(value, dict):
        is_empty = is_named and value == [] and list(mapping.values()).count([]) == 1
        return isinstance(value, list) and (is_empty or is_word_array(value))
    alike = (each for each in mapping.values() if isinstance(each, dict) and each.keys() & value)
    is_alone = len(mapping) == 1 and not any(map(headings.is_heading, value))
    return len(value) > _FEW or ((is_alone or is_named) and len(list(alike)) == 1)


def is_word_array(items: list[Any]) -> bool:
    if records := [item for item in items[:20] if isinstance(item, dict)]:
        return bool(headings.word_columns(list(records[0]), loosely=True)) or len(items) > _FEW
    texts = [_text(item[0] if isinstance(item, list) and item else item) for item in items[:20]]
    return share(is_wordlike, texts) >= HALF


def _read_keys(mapping: dict[str, Any], name: str, choice: Choice) -> Entries:
    """Each value may be the word's count, or a record with fields for such figures."""
    first = next(iter(mapping.values()), None)
    keys = first if isinstance(first, dict) else ()
    fields = [key for key in keys if headings.measure_named(key) or key == choice.counts]
    rows = [
        [key, *(_cell(value, field) for field in fields)]
        if isinstance(value, dict)
        else [key, _cell(mapping, key)]
        for key, value in mapping.items()
    ]
    header = ["word", *fields] if fields else []
    entries = read_columns(Table.of(rows, "JSON"), header, name, replace(choice, words="1"))
    measured = f" with {entries.figures.measure}" if entries.figures else ""
    return replace(entries, description=f"JSON object, words as keys{measured}")


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _joined_values(mapping: dict[str, Any]) -> list[Any]:
    return [item for value in mapping.values() for item in _as_list(value)]


def _values_of(mapping: dict[str, Any], lists: list[str]) -> list[Any] | dict[str, Any]:
    """The words under all the keys. Beside `lists` of words, a title or a number is none."""
    if not lists:
        return _joined_values(mapping)
    kind = type(mapping[lists[0]])
    groups = {key: value for key, value in mapping.items() if isinstance(value, kind)}
    if kind is dict:
        return {word: about for group in groups.values() for word, about in group.items()}
    return _joined_values(groups)


def _listing_cell(record: dict[str, Any], field: str) -> str:
    """A cell that lists the words of an array, as `dang|dangit` does."""
    value = record.get(field)
    return "|".join(map(_text, value)) if isinstance(value, list) else _cell(record, field)


def _cell(record: dict[str, Any], field: str) -> str:
    return "" if record.get(field) is None else _text(record[field])


def _text(value: Any) -> str:
    return value if isinstance(value, str) else f"<{json.dumps(value, ensure_ascii=False)[:60]}>"


def _find_lines(text: str, entries: pa.Array, rows: Ints) -> Ints:
    """The first line that holds each of these entries. The parser keeps no places, so search."""
    wanted = entries.take(rows).to_pylist()
    first = len(text) - len(text.lstrip("\n")) + 1
    lines = dict.fromkeys(wanted, 0)
    if wanted and text.count("\n") >= first:
        for number, line in enumerate(text.split("\n"), 1):
            for token in _STRING.findall(line):
                string = json.loads(token) if "\\" in token else token[1:-1]
                for entry in map(str.strip, (string, *string.split("|"))):
                    if lines.get(entry) == 0:
                        lines[entry] = number
    return np.array([lines[entry] or first for entry in wanted], np.int64)
