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
    SAMPLE_SIZE,
    Entries,
    is_wordlike,
    share,
    trimmed,
)
from wordkiln._dictionary.readers.tables import Table

# What comes before the data in a script or a chat: comments, a code fence, `const words =`.
_PREAMBLE = re.compile(
    r"(?:\s*+(?://|#|```)[^\n]*+)*+\s*+(?:export default |[\w. ]{1,60}(?::[\w\[\] ]{1,30})?=\s*)?"
    r"(?=[\[{])"
)
_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*+"')
_WRAPPERS = ("words", "wordlist", "word list", "dictionary", "entries", "items", "data", "list")
_ERROR_FIELDS = {"error", "message", "detail", "status", "code", "documentation_url"}
# An object with no more keys than this may be a wrapper or a record, and not a list.
_FEW = 12
_MOST_FIELDS = 50
# Numbers stay text, as in any table. What is neither gets brackets, so `null` is never a word.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant="<{}>".format)


def bracketed_part(text: str) -> str | None:
    """The text from its opening bracket on, with its line numbers kept; None if it has none."""
    if not (preamble := _PREAMBLE.match(text)):
        return None
    body = text[preamble.end() :].rstrip().removesuffix("```").rstrip().removesuffix(";")
    return "\n" * preamble[0].count("\n") + body


def read_json(text: str, name: str, column: str | None) -> Entries:
    is_flat = text.count("{") + text.count("[") <= 2
    (limits.check_words if is_flat else limits.check_pieces)(text.count(","), name)
    limits.check_words(text.count("{") + text.count("[") - 2, name)
    try:
        entries = _read_value(_parse(text, name), name, column)
    except RecursionError as error:
        raise InputError(
            f"{name}: the JSON is nested too deeply to be a word list. Give an array of words."
        ) from error
    except UnicodeEncodeError as error:
        raise InputError(
            f"{name}: {error.object[:40]!r} holds half of a \\u escape pair. Mend that entry."
        ) from error
    return replace(entries, lines_of=partial(_find_lines, text, entries.texts))


def _parse(text: str, name: str) -> Any:
    """One value, or the array of several that follow each other, as in JSON Lines."""
    values, place = [], 0
    try:
        while start := re.compile(r"\S").search(text, place):
            value, place = _DECODER.raw_decode(text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        is_open = text.lstrip().startswith(("[", "{")) and not re.search(
            r"[\]}]", text[error.pos :]
        )
        if is_open or error.msg.startswith("Unterminated"):
            cause = "the JSON ends early. Download or export it again"
        else:
            cause = f"the JSON is not valid at column {error.colno} ({error.msg}). Mend it there"
        raise InputError(f"{name}, line {error.lineno}: {cause}.") from error
    return values[0] if len(values) == 1 else values


def _read_value(value: Any, name: str, column: str | None) -> Entries:
    if isinstance(value, dict):
        return _read_object(value, name, column)
    items = value if isinstance(value, list) else [value]
    limits.check_words(len(items), name)
    sample = items[:SAMPLE_SIZE]
    if 2 * sum(isinstance(item, dict) for item in sample) > len(sample):
        return _read_records(items, name, column)
    if 2 * sum(isinstance(item, list) for item in sample) > len(sample):
        rows = [list(map(_text, item if isinstance(item, list) else [item])) for item in items]
        return read_table(_table(rows, "JSON rows"), name, column)
    texts = trimmed(pa.array(map(_text, items), pa.string()))
    return Entries(texts, np.ones_like, "JSON array")


def _read_records(items: list[Any], name: str, column: str | None) -> Entries:
    records = [_flattened(item) if isinstance(item, dict) else {} for item in items]
    fields = list(dict.fromkeys(key for record in records[:SAMPLE_SIZE] for key in record))
    if len(fields) == len(records[:SAMPLE_SIZE]) > 1 and all(len(each) == 1 for each in records):
        return _read_keys({key: each[key] for each in records for key in each}, name)
    fields = fields[:_MOST_FIELDS]
    rows = [[_cell(record.get(field)) for field in fields] for record in records]
    return read_columns(_table(rows, "JSON records"), fields, name, column)


def _flattened(record: dict[str, Any]) -> dict[str, Any]:
    inner = [each for each in record.values() if isinstance(each, dict)]
    return {key: value for each in (*inner, record) for key, value in each.items()}


def _read_object(mapping: dict[str, Any], name: str, column: str | None) -> Entries:
    """The words are its keys, or lie under one key, or lie in groups under several."""
    if column == "keys":
        return _read_keys(mapping, name)
    if column == "values":
        return _read_value(_joined_values(mapping), name, None)
    if column is not None and isinstance(mapping.get(column), list | dict):
        return _read_value(mapping[column], name, None)
    first = dict(islice(mapping.items(), SAMPLE_SIZE))
    lists = [key for key in first if _holds_words(key, first)]
    if (key := _wrapper_key(first, lists)) is not None:
        entries = _read_value(mapping[key], name, column)
        return replace(entries, description=f"{entries.description}, under {key[:40]!r}")
    are_labels = share(lambda key: len(key) > 1 and is_wordlike(key), list(first)) < HALF
    if are_labels and _is_word_array(items := _joined_values(mapping)):
        return _read_value(items, name, column)
    if lists and (2 * len(lists) > len(first) or len(first) <= _FEW):
        raise InputError(
            f"{name}: the words could be the keys or the lists under them; name one list with "
            f"--column ({', '.join(key[:30] for key in lists[:5])}), or pass --column keys or "
            "--column values."
        )
    texts = {key: value for key, value in first.items() if isinstance(value, str)}
    if texts.keys() & {"error", "message", "detail"} and first.keys() <= _ERROR_FIELDS:
        raise InputError(f"{name}: it is a server's error message. Download the list again.")
    if len(mapping) == 1 and re.search("[ ,]", texts.get("words", "")):
        raise InputError(f"{name}: its words are one string. Give them as a JSON array.")
    if is_wordlike(texts.get("word", "")) and all(map(headings.is_heading, first)):
        return _read_records([mapping], name, column)
    return _read_keys(mapping, name)


def _wrapper_key(mapping: dict[str, Any], lists: list[str]) -> str | None:
    """The key of the list in `{"words": [...]}` or `{"title": "Pets", "animals": [...]}`."""
    if len(mapping) > _FEW:
        return None
    named = [key for key in lists if headings.plain_name(key) in _WRAPPERS]
    if len(named) == 1:
        return named[0]
    alike = [each for each in mapping.values() if lists and type(each) is type(mapping[lists[0]])]
    return (
        lists[0] if len(lists) == 1 and (len(alike) == 1 or len(mapping[lists[0]]) > _FEW) else None
    )


def _joined_values(mapping: dict[str, Any]) -> list[Any]:
    groups = (each if isinstance(each, list) else [each] for each in mapping.values())
    return [item for group in groups for item in group]


def _holds_words(key: str, mapping: dict[str, Any]) -> bool:
    """Whether a key has a list of words under it, and not the meanings or details of one."""
    value = mapping[key]
    is_named = headings.plain_name(key) in _WRAPPERS
    if not isinstance(value, dict):
        is_empty = is_named and value == [] and list(mapping.values()).count([]) == 1
        return isinstance(value, list) and (is_empty or _is_word_array(value))
    if len(value) > _FEW:
        return True
    others = (each for other, each in mapping.items() if other != key and isinstance(each, dict))
    if not value or any(each.keys() & value.keys() for each in others):
        return False
    is_alone = len(mapping) == 1 and not any(map(headings.is_heading, value))
    return is_alone or is_named


def _is_word_array(items: list[Any]) -> bool:
    first = items[:20]
    if records := [item for item in first if isinstance(item, dict)]:
        return bool(headings.word_columns(list(records[0]), at_a_pinch=True)) or len(items) > _FEW
    texts = [_text(item[0] if isinstance(item, list) and item else item) for item in first]
    return share(is_wordlike, texts) >= HALF


def _read_keys(mapping: dict[str, Any], name: str) -> Entries:
    first = next(iter(mapping.values()), None)
    fields = (
        [key for key in first if headings.measure_named(key)] if isinstance(first, dict) else []
    )
    if fields:
        values = [
            each.get(fields[0]) if isinstance(each, dict) else "" for each in mapping.values()
        ]
    else:
        values = list(mapping.values())
    rows = [[key, _cell(value)] for key, value in zip(mapping, values, strict=True)]
    header = ["word", fields[0]] if fields else []
    entries = read_columns(_table(rows, "JSON object"), header, name, "1")
    measured = f" with {entries.figures.measure}" if entries.figures else ""
    return replace(entries, description=f"JSON object, words as keys{measured}")


def _table(rows: list[list[str]], kind: str) -> Table:
    return Table.of(rows, range(1, len(rows) + 1), kind)


def _cell(value: Any) -> str:
    return "" if value is None else _text(value)


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    return f"<{json.dumps(value, ensure_ascii=False)[:60]}>"


def _find_lines(text: str, entries: pa.Array, rows: Ints) -> Ints:
    """The first line that holds each of these entries. The parser keeps no places, so search."""
    wanted = entries.take(rows).to_pylist()
    first = len(text) - len(text.lstrip("\n")) + 1
    lines = dict.fromkeys(wanted, 0)
    if wanted and text.count("\n") >= first:
        for number, line in enumerate(text.split("\n"), 1):
            for token in _STRING.findall(line):
                entry = (json.loads(token) if "\\" in token else token[1:-1]).strip()
                if lines.get(entry) == 0:
                    lines[entry] = number
    return np.array([lines[entry] or first for entry in wanted], np.int64)
