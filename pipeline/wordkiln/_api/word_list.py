"""A word list as programs meet it, in memory or in a build."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, cast

import networkx as nx
import pyarrow as pa

from wordkiln._analysis import tables
from wordkiln._analysis.analysis import Analysis, InMemory, StoredBuild
from wordkiln._api import editing
from wordkiln._base.errors import InputError
from wordkiln._base.messages import counted
from wordkiln._base.settings import DICTIONARY, Settings, names_in
from wordkiln._base.workers import Workers, workers_with_bar
from wordkiln._dictionary.transcribed import TranscribedLexicon
from wordkiln._games.ladder import effort
from wordkiln._games.survival.key_letter import typed_letter, words_with
from wordkiln._games.survival.plan import best_plan, common_plan, score_table
from wordkiln._games.wordiff.solver import outcome_table
from wordkiln._languages.language import split_letters
from wordkiln._publish.export import PICTURES, format_for, save_data, save_picture
from wordkiln._runner.config import checked
from wordkiln._runner.folder import BuildFolder
from wordkiln._stages import GRAPH_STAGES, STAGES
from wordkiln._stages.building import run_build
from wordkiln._statistics.named_graphs import Part, anagram_graph, edit_graph

if TYPE_CHECKING:
    import pandas as pd

Word: TypeAlias = str | Sequence[str]
"""A word. A transcription may also be given as a tuple of symbols, or by its spelling."""


_TABLES: dict[str, Callable[[Analysis], pa.Table]] = {
    "dictionary/words": lambda of: of.lexicon.to_table(),
    "graph/edges": lambda of: tables.edge_table(of.lexicon, of.adjacency, of.rule),
    "graph/components": lambda of: tables.component_table(of.lexicon, of.adjacency, of.components),
    "anagrams/classes": lambda of: tables.class_table(of.classes),
    "anagrams/edges": lambda of: tables.arrow_table(of.classes, of.arrows),
    "survival/scores": lambda of: score_table(best_plan(of), common_plan(of)),
    "wordiff/outcomes": outcome_table,
}
"""The tables that follow from a word list alone, named like their files in a build."""


@dataclass(frozen=True)
class Route:
    """A ladder: `words` holds both ends, and `par` moves join them.

    `shortest_routes` counts all the routes that are as short. In a pronouncing dictionary,
    `words` are transcriptions and `spellings` has the spellings of each.
    """

    par: int
    words: tuple[str, ...]
    shortest_routes: int
    spellings: tuple[tuple[str, ...], ...] = field(default=(), repr=False)


@dataclass(frozen=True)
class Score:
    """Best play in Anagram Survival, with any word and with common words only.

    Each solution begins with the starting letters.
    """

    max_score: int
    solution: tuple[str, ...]
    common_score: int
    common_solution: tuple[str, ...]


def effort_of(analysis: Analysis, best_route: Sequence[str]) -> float:
    route = analysis.lexicon.numbers(best_route)
    count = analysis.routes(route[0], route[-1]).count()
    return float(effort.effort(*effort.measure(analysis, route, count)))


class WordList:
    """A word list with its graphs and games. Get one from `from_words`, `build` or `open_build`."""

    def __init__(self, _analysis: Analysis) -> None:
        self._analysis = _analysis

    def __len__(self) -> int:
        return len(self._analysis.lexicon)

    def __iter__(self) -> Iterator[str]:
        return iter(self._analysis.lexicon.words)

    def __repr__(self) -> str:
        return f"<WordList of {counted(len(self), 'word')}>"

    def __contains__(self, word: object) -> bool:
        lexicon = self._analysis.lexicon
        is_symbols = isinstance(word, tuple) and isinstance(lexicon, TranscribedLexicon)
        if not (isinstance(word, str) or is_symbols):
            return False
        return lexicon.find(self._analysis.fold(cast(Word, word))) is not None

    def route(self, start: Word, end: Word) -> Route:
        """The best route. Raises UnknownWordError or NoRouteError."""
        analysis = self._analysis
        routes = analysis.routes(analysis.number(start), analysis.number(end))
        lexicon, best = analysis.lexicon, routes.best(analysis.lexicon.rarity)
        spellings: tuple[tuple[str, ...], ...] = ()
        if isinstance(lexicon, TranscribedLexicon) and lexicon.has_spellings:
            spellings = tuple(map(lexicon.spellings_of, best))
        return Route(routes.par, self._spell(best), routes.count(), spellings)

    def all_routes(self, start: Word, end: Word, *, limit: int = 100) -> list[tuple[str, ...]]:
        """The first `limit` shortest routes, in alphabetical order."""
        if limit < 1:
            raise InputError(f"The limit must be 1 or more, not {limit}.")
        analysis = self._analysis
        routes = analysis.routes(analysis.number(start), analysis.number(end))
        return [self._spell(route) for route in islice(routes, limit)]

    def routes_to(self, end: Word) -> "pd.DataFrame":
        """A row for each `word` that can reach this one, with its `distance` and `next` word.

        `next` is the second word of `route(word, end)`, and is missing for `end` itself.
        """
        of = self._analysis
        steps = tables.step_table(of.lexicon, of.adjacency, of.number(end))
        frame: pd.DataFrame = steps.to_pandas()
        return frame

    def score(self, letters: str, *, key_letter: str | None = None) -> Score:
        """Best play in Anagram Survival from any letters, whether they are a word or not.

        With a `key_letter`, every word must hold it, and have three letters or more.
        """
        self._analysis.check_playable()
        start = self._analysis.lexicon.language.fold(letters)
        if not start or not all(letter[0].isalpha() for letter in split_letters(start)):
            raise InputError(f"{letters!r} cannot start a game. Give letters only.")
        analysis: Analysis | None = self._analysis
        if key_letter is not None:
            letter = typed_letter(key_letter, start, self._analysis.lexicon.language)
            analysis = words_with(self._analysis, letter, len(start))
        chain, common_chain = (
            tuple(plan(analysis).solve(start)) if analysis else (start,)
            for plan in (best_plan, common_plan)
        )
        return Score(len(chain) - 1, chain, len(common_chain) - 1, common_chain)

    def measure(
        self, words: Iterable[Word] | None = None, *, neighbours: bool = False
    ) -> "pd.DataFrame":
        """A row for each of these words or non-words, or else for every accepted word.

        It has the word's neighbours of each kind as counts, its OLD20, its clustering coefficient
        and frequencies. With `neighbours` it lists them too. No figure depends on the moves.
        """
        from wordkiln._statistics.neighbourhoods import measure

        texts = [words] if isinstance(words, str) else words
        with workers_with_bar("measure", self._analysis.workers.jobs) as workers:
            frame: pd.DataFrame = measure(self._analysis, texts, workers, neighbours).to_pandas()
        return frame

    def edit_graph(
        self,
        around: str | None = None,
        *,
        radius: int | None = None,
        component: int | str | None = None,
    ) -> "nx.Graph[str]":
        """The edit graph, the words within `radius` moves (1) of one, or a component.

        A component is given by its number, 0 for the largest, or by a word in it. Nodes have
        `length`, `common`, `sensitive` and `component`; edges have `move`. The whole graph is a
        read-only view, and its `copy()` is an ordinary graph. So is a part.
        """
        return edit_graph(self._analysis, Part(around, radius, component))

    def anagram_graph(
        self,
        around: str | None = None,
        *,
        radius: int | None = None,
        component: int | str | None = None,
    ) -> "nx.DiGraph[str]":
        """The anagram graph, the classes up to `radius` arrows (1) from a word's, or a component.

        Nodes are keys, and have `words`, `length`, `common`, `sensitive` and `max_score`. The whole
        graph is a read-only view.
        """
        return anagram_graph(self._analysis, Part(around, radius, component))

    def export(
        self,
        path: str | PathLike[str],
        graph: str = "edit",
        *,
        around: str | None = None,
        radius: int | None = None,
        component: int | str | None = None,
        format: str | None = None,
    ) -> "nx.Graph[str]":
        """Write the `"edit"` or `"anagram"` graph, or a part of it, and return what was written.

        The format is the file's ending unless given: graphml, gexf, csv, and for the part around a
        word also svg and png.
        """
        target, kind = Path(path), format_for(Path(path), format)
        makers = {"edit": edit_graph, "anagram": anagram_graph}
        if graph not in makers:
            raise InputError(f"{graph!r} is not a graph. They are: {', '.join(makers)}.")
        if kind in PICTURES and around is None:
            raise InputError("Only the part around a word can be drawn. Name one with --around.")
        made = makers[graph](self._analysis, Part(around, radius, component))
        if kind in PICTURES:
            word = self._analysis.fold(around or "")
            save_picture(made, word, self._analysis.lexicon, target, kind)
        else:
            save_data(made, target, kind)
        return made

    def table(self, name: str) -> "pd.DataFrame":
        """A table, named like its file in a build: `"graph/edges"`, `"survival/scores"`."""
        frame: pd.DataFrame = self._table(name.removesuffix(".parquet")).to_pandas()
        return frame

    def table_names(self) -> list[str]:
        """The names that `table` takes."""
        if isinstance(self._analysis.lexicon, TranscribedLexicon):
            return [name for name in _TABLES if name.startswith(GRAPH_STAGES)]
        return list(_TABLES)

    def _table(self, name: str) -> Any:
        self._check_table(name)
        return _TABLES[name](self._analysis)

    def _check_table(self, name: str) -> None:
        if name not in self.table_names():
            raise InputError(f"{name!r} is not a table. They are: {', '.join(self.table_names())}.")

    def _spell(self, words: list[int]) -> tuple[str, ...]:
        return tuple(map(self._analysis.lexicon.word, words))


class Build(WordList):
    """A build folder. It has the tables of its stages, and can work out those of a `WordList`."""

    def __init__(self, _folder: BuildFolder) -> None:
        self._stored = StoredBuild(_folder)
        super().__init__(self._stored)

    def __repr__(self) -> str:
        return f"<Build in {self.path}>"

    @property
    def path(self) -> Path:
        """The build folder."""
        return self._stored.folder.out

    def stats(self) -> dict[str, Any]:
        """The contents of `stats/stats.json`."""
        return dict(json.loads(self._stored.folder.file("stats", "stats.json").read_bytes()))

    def words(
        self,
        game: str = "survival",
        *,
        length: int | str | tuple[int, int] | None = None,
        score: int | str | tuple[int, int] | None = None,
        common_score: int | str | tuple[int, int] | None = None,
        winner: str | None = None,
        count: int | None = None,
        order: str = "score",
        seed: int = 0,
        varied: bool = False,
        key_letter: bool = False,
        with_uncommon: bool = False,
        with_sensitive: bool = False,
    ) -> "pd.DataFrame":
        """A list of starting words with their scores and solutions, as `wordkiln words` gives."""
        filters = {name: value for name, value in locals().items() if name not in ("self", "game")}
        frame: pd.DataFrame = editing.starting_words(self._stored, game, filters).to_pandas()
        return frame

    def pack(self, game: str, **settings: Any) -> list[dict[str, Any]]:
        """The puzzles of the build's pack; or, given settings of `wordkiln packs`, of a new one.

        Nothing is written.
        """
        return editing.pack(self._stored, game, settings)

    def days(
        self, start: date | str | None = None, count: int | None = None
    ) -> list[dict[str, Any]]:
        """The schedule's days from `start` on, or all, each as its solutions file has it."""
        return editing.days(self._stored, start, count)

    def table_names(self) -> list[str]:
        """The names that `table` takes: the Parquet files of the stages that are up to date."""
        manifest = self._stored.folder.manifest
        return [
            f"{stage}/{name.removesuffix('.parquet')}"
            for stage, record in manifest.stages.items()
            for name in record.files
            if name.endswith(".parquet") and manifest.is_current(stage)
        ]

    def _table(self, name: str) -> Any:
        stage, _, file = name.partition("/")
        if name in super().table_names() and stage not in self._stored.folder.manifest.stages:
            return _TABLES[name](self._stored)
        if stage in STAGES:
            self._stored.folder.record(stage)  # Says how to build a stage that is missing.
        self._check_table(name)
        return self._stored.table(stage, f"{file}.parquet")


def build(*stages: str, **settings: Any) -> Build:
    """Run these stages, or all. Settings are the flags of `wordkiln build`, with `_` for `-`."""
    outcome = run_build(stages, settings)
    return Build(BuildFolder.open(outcome.folder.out))


def open_build(path: str | PathLike[str] = "outputs") -> Build:
    """Open a finished build. Files are read, and checked, when they are first needed."""
    return Build(BuildFolder.open(Path(path)))


def from_words(words: "Iterable[Any] | pd.DataFrame", **settings: Any) -> WordList:
    """Start from words in memory, cleaned as a file's would be. Nothing is written.

    A DataFrame, or a mapping from words to counts, is read as that table in a file would be.
    Tuples of symbols, such as `("K", "AE", "T")`, are transcriptions. A mapping from spellings to
    transcriptions, with `symbols=`, is a pronouncing dictionary.
    Takes the settings that clean a list, and `moves` and `jobs`.
    """
    from wordkiln._dictionary.transcribed_loading import load_any

    if isinstance(words, str | bytes):
        raise InputError("from_words takes a collection of words, not one string.")
    values = checked({name: value for name, value in settings.items() if value is not None})
    usable = {*names_in(DICTIONARY), "moves", "jobs"} - {"dictionary"}
    if unusable := values.keys() - usable:
        raise InputError(f"{min(unusable)!r} has no effect on words in memory. Pass it to build().")
    if "symbols" not in values and not hasattr(words, "columns"):
        first = list(islice(words.values() if isinstance(words, dict) else words, 1))
        words = chain(first, words) if isinstance(words, Iterator) else words
        if (
            first
            and isinstance(first[0], tuple)
            and all(isinstance(x, str | list) for x in first[0])
        ):
            values["symbols"] = "spaces"
    chosen = Settings(**values)
    loaded, workers = load_any(chosen, words), Workers(chosen.jobs)
    return WordList(InMemory(loaded.lexicon, chosen.moves, workers, len(loaded.taken_out)))
