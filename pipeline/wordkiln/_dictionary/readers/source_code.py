"""Lists kept in a program. Pygments finds the literals, and they are read as JSON's values are."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from wordkiln._base.arrays import Ints
from wordkiln._base.errors import InputError
from wordkiln._base.messages import log
from wordkiln._dictionary import limits
from wordkiln._dictionary.readers.entries import Choice, Entries, joined
from wordkiln._dictionary.readers.json_lists import is_word_array, read_value

SUFFIXES = re.compile(
    r"\.([cm]?[jt]s|[jt]sx|py|rb|php|lua|java|kt|scala|cs|go|rs|swift|dart|[ch](pp)?)"
)
# Without a known file ending, text counts as a program if it assigns or exports an array or a long
# string. A glossary's `cat = [noun] a pet` does not count.
_ASSIGNMENT = re.compile(
    r"""^(?:[\w. \t\[\]]{1,80}(?::[^=\n]{1,60})?=|export default)\s*(?:[\w. ]{1,30}\()?"""
    r"""(?:[\[{](?![^\]}"',\n]*[\]}])|`[^`\n]*$|"{3}|'{3}|\(\s*["'][^"'\n]*["'],|".*"\.split)""",
    re.MULTILINE,
)
_COMMENTS = re.compile(r"(?:\s*+(?:#|//|```).*+|\s*+/\*(?s:.*?)\*/)*+\s*+")
_OPENING = re.compile(r"""(import|from|export|const|let|var|type|interface) \S|"{3}|["']use """)
_JAVASCRIPT = re.compile(r"^\s*(//|/\*|(const|let|var|export) |module\.)", re.MULTILINE)
_HEAD = 20_000


def assigns_a_list(text: str) -> bool:
    """Whether a text begins with such an assignment, perhaps after lines such as imports."""
    head = _COMMENTS.sub("", text[:_HEAD], count=1)
    return bool(_ASSIGNMENT.search(head) if _OPENING.match(head) else _ASSIGNMENT.match(head))


def read_source(text: str, suffix: str, name: str, choice: Choice) -> Entries:
    """Every array of words; else an object keyed by word; else every string."""
    from wordkiln._dictionary.readers.literals import Literals, split_words

    limits.check_pieces(text.count(","), name)
    if not SUFFIXES.fullmatch(suffix):
        suffix = ".ts" if _JAVASCRIPT.search(text[:_HEAD]) else ".py"
    found = Literals(re.sub(r"(?m)^```\w*$", "", text), suffix, name)
    lists = [each for label, value in found.values for each in _lists_in(value, (label,))]
    if named := [(path, items) for path, items in lists if choice.words in path]:
        lists, choice = named, replace(choice, words=None)
    elif not lists or choice.words is not None:
        whole = [((label,), value) for label, value in found.values]
        keyed = [each for each in whole if choice.words or isinstance(each[1], dict)]
        loose = [word for each in found.strings for word in split_words(each)] or found.bare_names
        if not keyed and not loose:
            raise InputError(f"{name}: the code holds no strings. Check that it is the right file.")
        _check_column(choice.words, lists, name)
        lists = [max(keyed, key=lambda each: len(repr(each[1])))] if keyed else [(("",), loose)]
    labels = ", ".join(list(dict.fromkeys(filter(None, (path[-1] for path, _ in lists))))[:8])
    if len(lists) > 1 and "," in labels and not named:
        log.warning(f"{name}: several lists were read ({labels}). --column can name one.")
    parts = [read_value(items, name, choice) for _, items in lists]
    entries = joined(parts, f"{found.language} source{', words in ' * bool(labels)}{labels}", name)

    def lines_of(rows: Ints) -> Ints:
        texts = entries.texts.take(rows).to_pylist()
        return np.array([found.lines.get(each, 1) for each in texts], np.int64)

    return replace(entries, lines_of=lines_of)


def _lists_in(value: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Each array of words or of records, with the names that lead to it."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _lists_in(inner, (*path, key))
    elif isinstance(value, list):
        nested = [item for item in value if not isinstance(item, str)]
        if is_word_array(value) and (not nested or all(map(_is_record, nested[:20]))):
            yield path, value
            return
        if len(nested) < len(value) and is_word_array(value):
            yield path, [item for item in value if isinstance(item, str)]
        for item in nested:
            yield from _lists_in(item, path)


def _is_record(item: Any) -> bool:
    """Whether it describes one word, as `["cat", 9]` does and `["cat", "dog"]` does not."""
    return isinstance(item, dict) or not all(is_word_array([cell]) for cell in item)


def _check_column(column: str | None, lists: list[tuple[tuple[str, ...], Any]], name: str) -> None:
    """If the program has only plain arrays, --column must be the name of one of them."""
    if column in (None, "keys", "values") or not lists:
        return
    if all(isinstance(items[0], str) for _, items in lists):
        labels = ", ".join(dict.fromkeys(path[-1] for path, _ in lists[:8]))
        raise InputError(f"{name}: there is no list {column!r}. Give --column one of: {labels}.")
