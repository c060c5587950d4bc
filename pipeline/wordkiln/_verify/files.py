"""The checks that every file gets: its checksum, and that it shows no blocked word."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from functools import cache
from html.parser import HTMLParser
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._dictionary import blocking
from wordkiln._languages.language import Language
from wordkiln._languages.symbols import Notation
from wordkiln._runner.output import read_table
from wordkiln._verify.published import BuildFiles, Fault

_ABOUT_BLOCKING = ("dictionary/blocked.parquet", "dictionary/rejected.tsv")
"""Files for the maker, whose job is to name what was left out."""
_CLASS_KEYS = "anagrams/edges.parquet"
_NOTICES = "dictionary/credits.txt"
"""Other people's text, which must go out as it is."""
_LABELS = frozenset(
    {"difficulty", "ending", "game", "id", "language", "letters", "move", "moves", "size"}
    | {"written"}
)
"""Fields that hold the format's own terms, sorted letters, or respellings of other fields."""
# Not \w, which would cut words at their combining marks. A clue stays in one piece.
_TOKEN = re.compile(r"[^\s\x00-@\[-^`{-\xa9\u2010-\u2027]+")


def check_checksums(build: BuildFiles, stage: str) -> Iterator[Fault]:
    for name, entry in build.manifest.stages[stage].files.items():
        try:
            with (build.out / stage / name).open("rb") as file:
                found = hashlib.file_digest(file, "sha256").hexdigest()
        except OSError as error:
            yield Fault(f"{stage}/{name}", f"it is missing or unreadable: {error.strerror}")
        else:
            if found != entry.get("sha256"):
                yield Fault(f"{stage}/{name}", "its checksum is not the one in manifest.json")


def check_blocked(build: BuildFiles, name: str) -> Iterator[Fault]:
    if build.blocked and name not in (*_ABOUT_BLOCKING, _CLASS_KEYS, _NOTICES):
        for word in sorted(build.blocked.intersection(_shown(build, name))):
            yield Fault(name, f"it shows the blocked word {word!r}")


def _shown(build: BuildFiles, name: str) -> Iterable[str]:
    path = build.out / name
    if isinstance(build.language, Notation):
        # Spellings are what is blocked, and an innocent transcription may look like one.
        rows = build.rows(name) if name == "dictionary/words.parquet" else []
        return [each for row in rows for each in row["spellings"] or [row["word"]]]
    if name == "dictionary/words.txt":
        return build.lines(name)
    if path.suffix == ".parquet":
        return _table_words(read_table(path))
    if path.suffix == ".json":
        texts = list(_json_texts(build.json(name)))
        return [*texts, *_prose_words(build.language, " ".join(texts))]
    if path.suffix == ".html":
        return _prose_words(build.language, _VisibleText.of(path.read_text("utf-8")))
    if path.suffix == ".txt":
        return _prose_words(build.language, path.read_text("utf-8"))
    return ()


def _table_words(table: pa.Table) -> Iterator[str]:
    table = table.flatten()  # Each field of a record, such as a goal, becomes a column.
    for name in set(table.column_names) - _LABELS:
        column = table[name]
        while pa.types.is_list(column.type) or pa.types.is_large_list(column.type):
            column = pc.list_flatten(column)
        yield from (each for each in pc.unique(column).to_pylist() if isinstance(each, str))


def _json_texts(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        value = [each for field, each in value.items() if field not in _LABELS]
    if isinstance(value, list):
        for each in value:
            yield from _json_texts(each)
    elif isinstance(value, str):
        yield value


def _prose_words(language: Language, text: str) -> Iterator[str]:
    """The list's words are printed in capitals; the rest is our own English.

    So a maker who blocks "target" hears nothing of the rules, but a slur counts in any case.
    """
    for token in set(_TOKEN.findall(text)):
        word = language.fold(token)
        if word in _never_ours() or (token == language.upper(word) and token != "A"):
            yield word


@cache
def _never_ours() -> frozenset[str]:
    return frozenset(blocking.decide(Language(), True, set(), set(), set()).blocked)


class _VisibleText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self._texts: list[str] = []

    @classmethod
    def of(cls, page: str) -> str:
        parser = cls()
        parser.feed(page)
        parser.close()
        return " ".join(parser._texts)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._texts += [
            text or "" for name, text in attrs if name in ("alt", "title", "aria-label")
        ]

    def handle_data(self, data: str) -> None:
        self._texts.append(data)
