"""The arrays, objects and strings that a program spells out. None of its code is run."""

import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from typing import Any

from pygments.lexers import get_lexer_for_filename
from pygments.token import Comment, Keyword, Name, Number, String, Text

from wordkiln._base.errors import InputError
from wordkiln._dictionary.readers.entries import HALF, share

_QUOTED = re.compile(r"""(?s)[@r]?#?("{3}|'{3}|["'`])(.*)\1#?|%[wW].(.*).""")
_SIGN = re.compile(r"=>|:=|<-|[=!<>+]=|\S")
_IMPORTS = ("import", "require")
_DEEPEST = 100
_IGNORED = (Comment, Text, String.Doc, String.Affix, String.Regex, String.Delimiter)
_KINDS = (
    *((token, "") for token in _IGNORED),
    *((token, "name") for token in (Name, String.Symbol)),
    (String, "string"),
    (Number, "number"),
    (Keyword, "keyword"),
)


@dataclass
class _Group:
    """What stands between two brackets. A block holds statements, and any other group data."""

    bracket: str
    is_block: bool = False
    fewest: int = 1
    """With fewer values than this it is no array, but a call, a subscript or the like."""
    items: list[Any] = field(default_factory=list)
    fields: dict[str, Any] = field(default_factory=dict)
    key: str = ""
    """The name that the next value will have."""
    is_import: bool = False

    def value(self) -> Any:
        if self.fields:
            return self.fields | ({"": self.items} if self.items else {})
        is_array = len(self.items) >= self.fewest or not all(type(x) is str for x in self.items)
        if self.bracket == "(" and len(self.items) == 1 and is_array:
            return self.items[0]
        return self.items if is_array else None


class Literals:
    """A program's data, without its imports, comments and docstrings.

    `values` are its outermost arrays and objects, each with the name that it is given. `strings`
    are all but the keys, and `lines` tells where each text first stands.
    """

    def __init__(self, text: str, suffix: str, name: str) -> None:
        lexer = get_lexer_for_filename(f"list{suffix}", stripnl=False)
        self.language: str = lexer.name
        self.values: list[tuple[str, Any]] = []
        self.strings: list[str] = []
        self.bare_names: list[str] = []
        self.lines: dict[str, int] = {}
        self._open = [_Group("", is_block=True)]
        self._last_name = ""
        tokens = [("", "", 0), *_tokens(lexer.get_tokens(text)), ("", "", 0), ("", "", 0)]
        for at in range(1, len(tokens) - 2):
            self._take(tokens[at - 1], tokens[at], tokens[at + 1][1], tokens[at + 2][1])
            if len(self._open) > _DEEPEST:
                raise InputError(f"{name}: the code is nested too deeply. Give an array of words.")
        if len(self._open) > 1 or tokens[-3][0] == "unclosed":
            raise InputError(
                f"{name}: the code ends early, inside a bracket or string. Copy it again."
            )

    def _take(
        self, before: tuple[str, str, int], token: tuple[str, str, int], after: str, then: str
    ) -> None:
        (kind, text, line), group = token, self._open[-1]
        if line > before[2] and kind in ("name", "keyword") and group.is_block:
            group.key, group.is_import = "", False
        if kind == "sign":
            self._take_sign(text, *before[:2])
        elif after in (":", "=>") and not (group.is_block and group.key):
            group.key = text
            self.lines.setdefault(text, line)
            if not group.is_block:
                group.fields.setdefault(text, None)
        elif kind == "number":
            self._add(text)
        elif kind == "string" and not any(each.is_import for each in self._open):
            self._take_string(text, line, is_split=(after, then) == (".", "split"))
        elif kind != "string":
            self._last_name = text
            group.is_import |= text in _IMPORTS and group.is_block
            if group.bracket == "[" and group.fewest == 1:
                self.bare_names.append(text)

    def _take_string(self, text: str, line: int, is_split: bool) -> None:
        self.strings.append(text)
        words = split_words(text) if is_split or _is_column(text) else [text.strip()]
        for offset, part in enumerate(text.split("\n")):
            for word in split_words(part) if len(words) > 1 else words:
                self.lines.setdefault(word, line + offset)
        self._add(words if len(words) > 1 else text)

    def _take_sign(self, sign: str, kind_before: str, before: str) -> None:
        group = self._open[-1]
        if sign in ("(", "[", "{"):
            is_block = sign == "{" and before in (")", "=>") and kind_before == "sign"
            is_applied = kind_before == "name" or before in (")", "]")
            fewest = 3 if is_applied and sign != "{" else 2 if sign == "(" else 1
            self._open.append(_Group(sign, is_block, fewest))
        elif sign in (")", "]", "}") and len(self._open) > 1:
            if value := self._open.pop().value():
                self._add(value)
        elif sign in ("=", ":=", "<-"):
            group.key = group.key or self._last_name
        elif sign == ";" or (sign == "," and not group.is_block):
            group.key, group.is_import = "", False

    def _add(self, value: Any) -> None:
        group = self._open[-1]
        if group.is_block:
            # Python's `__all__` lists names.
            if not isinstance(value, str) and not group.key.startswith("__"):
                self.values.append((group.key, value))
        elif group.key and group.fields.get(group.key) is None:
            group.fields[group.key] = value
        else:
            group.items.append(value)
        group.key = ""


def split_words(text: str) -> list[str]:
    """The words of one string. If commas or lines part them, `ice cream` stays one entry."""
    breaks = r"[,;|\n]" if re.search("[,;|]", text) or _is_column(text) else r"\s"
    return [word.strip() for word in re.split(breaks, text) if word.strip()]


def _is_column(text: str) -> bool:
    """Whether a string has a word on each of its lines."""
    lines = text.strip().split("\n")
    return len(lines) > 1 and share(lambda line: len(line.split()) == 1, lines) > HALF


def _tokens(lexed: Iterator[tuple[Any, str]]) -> Iterator[tuple[str, str, int]]:
    """The kind, text and line of each token that matters. Lexers give a string in pieces."""
    line = 1
    for kind, pieces in groupby(lexed, lambda piece: _kind(piece[0])):
        texts = [text for _, text in pieces]
        whole = "".join(texts)
        if kind == "string":
            quoted = _QUOTED.fullmatch(whole)
            text = _unescaped(quoted[2] or quoted[3] or "" if quoted else whole)
            yield ("unclosed" if not quoted and whole[:1] in "\"'`" else kind), text, line
        elif kind == "sign":
            yield from ((kind, sign, line) for sign in _SIGN.findall(whole))
        elif kind:
            yield kind, whole, line
        line += whole.count("\n")


@cache
def _kind(token: Any) -> str:
    return next((kind for each, kind in _KINDS if token in each), "sign")


def _unescaped(text: str) -> str:
    if "\\" not in text:
        return text
    with warnings.catch_warnings(action="ignore"):  # An escape that Python lacks stays as it is.
        text = text.encode("latin-1", "backslashreplace").decode("unicode_escape", "replace")
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
