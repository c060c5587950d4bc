"""The public classes and functions. `wordkiln/__init__.py` names them."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import networkx as nx

from wordkiln import _tables
from wordkiln._analysis import Analysis
from wordkiln._building import run_build
from wordkiln._config import checked
from wordkiln._dictionary.letters import split_letters
from wordkiln._errors import InputError
from wordkiln._named_graphs import anagram_graph, edit_graph
from wordkiln._runner.folder import BuildFolder
from wordkiln._settings import DICTIONARY, Settings, names_in
from wordkiln._stored import StoredBuild
from wordkiln._workers import Workers

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Route:
    """A ladder: `words` holds both ends, and `par` moves join them.

    `shortest_routes` counts all the routes that are as short.
    """

    par: int
    words: tuple[str, ...]
    shortest_routes: int


@dataclass(frozen=True)
class Score:
    """Best play in Anagram Survival, with any word and with common words only.

    Each solution begins with the starting letters.
    """

    max_score: int
    solution: tuple[str, ...]
    common_score: int
    common_solution: tuple[str, ...]


class WordList:
    """A word list with its graphs and games. Get one from `from_words`, `build` or `open_build`."""

    def __init__(self, _analysis: Analysis) -> None:
        self._analysis = _analysis

    def __len__(self) -> int:
        return len(self._analysis.lexicon)

    def __contains__(self, word: str) -> bool:
        lexicon = self._analysis.lexicon
        return lexicon.find(lexicon.language.fold(word)) is not None

    def route(self, start: str, end: str) -> Route:
        """The best route. Raises UnknownWordError or NoRouteError."""
        analysis = self._analysis
        routes = analysis.routes(analysis.number(start), analysis.number(end))
        return Route(routes.par, self._spell(routes.best(analysis.lexicon.rarity)), routes.count())

    def all_routes(self, start: str, end: str, *, limit: int = 100) -> list[tuple[str, ...]]:
        """The first `limit` shortest routes, in alphabetical order."""
        analysis = self._analysis
        routes = analysis.routes(analysis.number(start), analysis.number(end))
        return [self._spell(route) for route in islice(routes, limit)]

    def score(self, letters: str) -> Score:
        """Best play in Anagram Survival from any letters, whether they are a word or not."""
        start = self._analysis.lexicon.language.fold(letters)
        if not start or not all(letter[0].isalpha() for letter in split_letters(start)):
            raise InputError(f"{letters!r} cannot start a game. Give letters only.")
        chain = tuple(self._analysis.survival.solve(start))
        common_chain = tuple(self._analysis.common_survival.solve(start))
        return Score(len(chain) - 1, chain, len(common_chain) - 1, common_chain)

    def edit_graph(self, around: str | None = None, *, radius: int = 1) -> "nx.Graph[str]":
        """The edit graph, or the part within `radius` moves of a word.

        Nodes have `length`, `common`, `sensitive` and `component`; edges have `move`. The whole
        graph is a read-only view, and its `copy()` is an ordinary graph. So is a part.
        """
        return edit_graph(self._analysis, around, radius)

    def anagram_graph(self, around: str | None = None, *, radius: int = 1) -> "nx.DiGraph[str]":
        """The anagram graph, or the classes up to `radius` arrows above and below a word's.

        Nodes are keys, and have `words`, `length`, `common` and `max_score`. The whole graph is a
        read-only view.
        """
        return anagram_graph(self._analysis, around, radius)

    def table(self, name: str) -> "pd.DataFrame":
        """A table, named like its file in a build: `"graph/edges"`, `"survival/scores"`."""
        if name not in self.table_names():
            raise InputError(f"{name!r} is not a table. They are: {', '.join(self.table_names())}.")
        frame: pd.DataFrame = self._table(name).to_pandas()
        return frame

    def table_names(self) -> list[str]:
        return list(_tables.BY_NAME)

    def _table(self, name: str) -> Any:
        return _tables.BY_NAME[name](self._analysis)

    def _spell(self, words: list[int]) -> tuple[str, ...]:
        return tuple(map(self._analysis.lexicon.word, words))


class Build(WordList):
    """A build folder. It has the tables of every stage that was run."""

    def __init__(self, _folder: BuildFolder) -> None:
        self._stored = StoredBuild(_folder)
        super().__init__(self._stored)

    @property
    def path(self) -> Path:
        return self._stored.folder.out

    def table_names(self) -> list[str]:
        return [
            f"{stage}/{name.removesuffix('.parquet')}"
            for stage, record in self._stored.folder.manifest.stages.items()
            for name in record.files
            if name.endswith(".parquet")
        ]

    def _table(self, name: str) -> Any:
        stage, file = name.split("/", 1)
        return self._stored.table(stage, f"{file}.parquet")


def build(*stages: str, **settings: Any) -> Build:
    """Run these stages, or all. Settings are the flags of `wordkiln build`, with `_` for `-`."""
    outcome = run_build(stages, settings)
    return Build(BuildFolder.open(outcome.folder.out))


def open_build(path: str | PathLike[str] = "outputs") -> Build:
    """Open a finished build. Files are read, and checked, when they are first needed."""
    return Build(BuildFolder.open(Path(path)))


def from_words(words: Iterable[str], **settings: Any) -> WordList:
    """Start from words in memory, cleaned as a file's would be. Nothing is written.

    Takes the settings that clean a list, and `moves` and `jobs`.
    """
    from wordkiln._dictionary.loading import load_words

    if isinstance(words, str | bytes):
        raise InputError("from_words takes a collection of words, not one string.")
    values = checked({name: value for name, value in settings.items() if value is not None})
    usable = {*names_in(DICTIONARY), "moves", "jobs"} - {"dictionary"}
    if unusable := values.keys() - usable:
        raise InputError(f"{min(unusable)!r} has no effect on words in memory. Pass it to build().")
    chosen = Settings(**values)
    return WordList(Analysis(load_words(words, chosen).lexicon, chosen.moves, Workers(chosen.jobs)))
