"""A build as its readers see it, and the answers that follow from its words."""

import json
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import networkx as nx

from wordkiln._languages.language import Language
from wordkiln._languages.symbols import language_of
from wordkiln._languages.translation import CATALOGUE, ENGLISH, Translation
from wordkiln._runner.folder import BuildFolder
from wordkiln._runner.output import read_table
from wordkiln._verify import plain_graph
from wordkiln._verify.plain_scores import Classes, Scores


class Fault(NamedTuple):
    """Something wrong, and the file, or the part of one, that it is in."""

    where: str
    what: str


def faults_at(where: str, flaws: Iterable[str]) -> Iterator[Fault]:
    return (Fault(where, flaw) for flaw in flaws)


class BuildFiles:
    """Files are named from the top of the build, and are read even if their checksum is wrong."""

    def __init__(self, out: Path) -> None:
        self.out, self.manifest = out, BuildFolder.open(out).manifest
        self._routes: dict[tuple[str, str], tuple[int | None, int]] = {}

    def files(self, stage: str) -> list[str]:
        return [f"{stage}/{name}" for name in self.manifest.stages[stage].files]

    def setting(self, stage: str, name: str) -> Any:
        return self.manifest.stages[stage].made_from["settings"][name]

    def rows(self, name: str) -> list[dict[str, Any]]:
        return list(read_table(self.out / name).to_pylist(maps_as_pydicts="strict"))

    def columns(self, name: str, *columns: str) -> list[list[Any]]:
        table = read_table(self.out / name)
        return [table[column].to_pylist() for column in columns]

    def lines(self, name: str) -> list[str]:
        return (self.out / name).read_text("utf-8").splitlines()

    def json(self, name: str) -> Any:
        return json.loads((self.out / name).read_bytes())

    @cached_property
    def language(self) -> Language:
        return language_of(self.manifest.stages["dictionary"].made_from["settings"])

    @cached_property
    def translation(self) -> Translation:
        """What the packs' text was written with."""
        if (name := f"packs/{CATALOGUE}") not in self.files("packs"):
            return ENGLISH
        from wordkiln._languages.translation import read_translation

        is_shipped = not self.setting("packs", "messages")
        return read_translation(self.out / name, self.language, is_shipped)

    @cached_property
    def moves(self) -> str:
        built = "graph" in self.manifest.stages
        return str(self.setting("graph", "moves") if built else self.manifest.settings["moves"])

    @cached_property
    def letters(self) -> dict[str, plain_graph.Letters]:
        """Each accepted word, in the dictionary's order, with its letters."""
        (words,) = self.columns("dictionary/words.parquet", "word")
        return {word: tuple(self.language.split(word)) for word in words}

    @cached_property
    def common(self) -> set[str]:
        return self._marked("common")

    @cached_property
    def sensitive(self) -> set[str]:
        return self._marked("sensitive")

    @cached_property
    def rarity(self) -> dict[str, int]:
        return dict(zip(*self.columns("dictionary/words.parquet", "word", "rarity"), strict=True))

    @cached_property
    def topics(self) -> dict[str, set[str]]:
        """The words under each title, which is in lower case."""
        topics: dict[str, set[str]] = {}
        if "ladders" in self.manifest.stages and "ladders/topics.parquet" in self.files("ladders"):
            for row in self.rows("ladders/topics.parquet"):
                topics.setdefault(row["topic"].casefold(), set()).update(row["words"])
        return topics

    def _marked(self, column: str) -> set[str]:
        words, marks = self.columns("dictionary/words.parquet", "word", column)
        return {word for word, marked in zip(words, marks, strict=True) if marked}

    @cached_property
    def blocked(self) -> set[str]:
        return set(*self.columns("dictionary/blocked.parquet", "word"))

    @cached_property
    def graph(self) -> "nx.Graph[str]":
        return plain_graph.edit_graph(self.letters, self.moves)

    @cached_property
    def neighbours(self) -> plain_graph.Neighbours:
        return {word: set(near) for word, near in self.graph.adjacency()}

    def shortest(self, start: str, end: str) -> tuple[int | None, int]:
        """The par, and the number of shortest routes."""
        if (start, end) not in self._routes:
            self._routes[start, end] = plain_graph.shortest(self.neighbours, start, end)
        return self._routes[start, end]

    @cached_property
    def classes(self) -> Classes:
        return Classes(self.letters)

    @cached_property
    def scores(self) -> Scores:
        return Scores(self.classes, self.letters)

    @cached_property
    def common_scores(self) -> Scores:
        all_common = len(self.common) == len(self.letters)
        return self.scores if all_common else Scores(self.classes, self.common)
