"""A word list with everything that follows from it, each part made when it is first needed.

Kernel modules are imported inside functions, because loading Numba would double the time that a
query on a stored build takes.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar, cast

import networkx as nx
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wordkiln._base.arrays import Ints
from wordkiln._base.errors import NO_GAMES, InputError, NoRouteError, UnknownWordError
from wordkiln._base.messages import counted
from wordkiln._base.settings import LONGEST_WORD, Settings
from wordkiln._base.workers import Workers
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._dictionary.transcribed import TranscribedLexicon
from wordkiln._graphs.adjacency import Adjacency
from wordkiln._graphs.letter_classes import LetterClasses
from wordkiln._graphs.moves import MoveRule, rule_named
from wordkiln._graphs.routes import ShortestRoutes
from wordkiln._graphs.views import graph_view, label_components
from wordkiln._languages.symbols import Notation, language_of
from wordkiln._runner.folder import BuildFolder, NotBuiltError
from wordkiln._runner.output import Output, read_table

T = TypeVar("T")

_MOST_SUGGESTIONS = 5


@dataclass(frozen=True)
class Derived(Generic[T]):
    """Something that follows from a list: how to work it out, and how to read it from a build.

    Call it with an analysis: an `InMemory` works it out, and a `StoredBuild` reads it.
    """

    work_out: Callable[["Analysis"], T]
    read: Callable[["StoredBuild"], T]

    def __call__(self, analysis: "Analysis") -> T:
        if self not in analysis.known:
            analysis.known[self] = analysis.obtain(self)
        return cast(T, analysis.known[self])


class Analysis(ABC):
    """The graphs of one list. Words are their numbers in `lexicon`."""

    def __init__(self, workers: Workers) -> None:
        self.workers = workers
        self.known: dict[Derived[Any], Any] = {}

    @property
    @abstractmethod
    def lexicon(self) -> Lexicon: ...

    @property
    @abstractmethod
    def rule(self) -> MoveRule: ...

    @property
    @abstractmethod
    def blocked_words(self) -> int | None:
        """How many words blocking took out of the list. None if an old build does not say."""

    @abstractmethod
    def obtain(self, derived: Derived[T]) -> T: ...

    @cached_property
    def adjacency(self) -> Adjacency:
        """The edit graph, as arrays."""
        return self.obtain(_ADJACENCY)

    @cached_property
    def graph(self) -> "nx.Graph[int]":
        """The edit graph, as a networkx view of the same arrays."""
        return graph_view(self.adjacency)

    @cached_property
    def components(self) -> Ints:
        """Each word's component; 0 is the largest."""
        return self.obtain(_COMPONENTS)

    @cached_property
    def classes(self) -> LetterClasses:
        return self.obtain(_CLASSES)

    @cached_property
    def arrows(self) -> Adjacency:
        """The anagram graph, over the numbers of `classes`."""
        return self.obtain(_ARROWS)

    def check_playable(self) -> None:
        if isinstance(self.lexicon, TranscribedLexicon):
            raise InputError(NO_GAMES)

    def fold(self, text: str | Sequence[str]) -> str:
        """Typed text as the list writes it. In a list of transcriptions, a spelling will do too."""
        if isinstance(self.lexicon, TranscribedLexicon):
            return self.lexicon.transcribe([text])[0]
        return self.lexicon.language.fold(cast(str, text))

    def number(self, text: str | Sequence[str]) -> int:
        """The number of a word as someone typed it. Raises UnknownWordError, with near words."""
        word = self.fold(text)
        number = self.lexicon.find(word)
        if number is None:
            raise UnknownWordError(word, _near_words(self.lexicon, word))
        return number

    def routes(self, start: int, end: int) -> ShortestRoutes:
        """The shortest ladders between two words. Raises NoRouteError, saying why."""
        if self.components[start] != self.components[end]:
            one, other = self.lexicon.word(start), self.lexicon.word(end)
            sizes = [int((self.components == self.components[at]).sum()) for at in (start, end)]
            raise NoRouteError(
                f"No route joins {one!r} and {other!r}: {one!r} is in a component of "
                f"{counted(sizes[0], 'word')}, and {other!r} in another of {sizes[1]:,}."
            )
        return ShortestRoutes.between(self.graph, start, end)


class InMemory(Analysis):
    """An analysis that computes each part from the word list, and reads no build."""

    def __init__(self, lexicon: Lexicon, moves: str, workers: Workers, blocked: int = 0) -> None:
        super().__init__(workers)
        self._lexicon, self._rule, self._blocked = lexicon, rule_named(moves), blocked

    @property
    def blocked_words(self) -> int:
        return self._blocked

    @property
    def lexicon(self) -> Lexicon:
        return self._lexicon

    @property
    def rule(self) -> MoveRule:
        return self._rule

    def obtain(self, derived: Derived[T]) -> T:
        return derived.work_out(self)


class StoredBuild(Analysis):
    """Reads everything from the files of the stages. Each stage of a run has one to itself."""

    def __init__(self, folder: BuildFolder, workers: Workers | None = None) -> None:
        super().__init__(workers or Workers())
        self.folder = folder

    @cached_property
    def lexicon(self) -> Lexicon:
        language = language_of(self.folder.record("dictionary").made_from["settings"])
        kind = TranscribedLexicon if isinstance(language, Notation) else Lexicon
        return kind.from_table(self.table("dictionary", "words.parquet"), language)

    @property
    def blocked_words(self) -> int | None:
        table = self.table("dictionary", "blocked.parquet")
        return sum(table["listed"].to_pylist()) if "listed" in table.column_names else None

    @cached_property
    def rule(self) -> MoveRule:
        """A build for Anagram Survival alone has no edit graph, but still remembers --moves."""
        if "graph" not in self.folder.manifest.stages:
            return rule_named(self.folder.settings.moves)
        return rule_named(self.folder.setting("graph", "moves"))

    def obtain(self, derived: Derived[T]) -> T:
        """What was never built is worked out, so `score` answers after a schedule of ladders."""
        try:
            return derived.read(self)
        except NotBuiltError:
            return derived.work_out(self)

    def table(self, stage: str, name: str) -> pa.Table:
        return read_table(self.folder.file(stage, name))

    def array(self, stage: str, name: str) -> NDArray[Any]:
        return np.asarray(np.load(self.folder.file(stage, f"arrays/{name}.npy")))

    @cached_property
    def blocked(self) -> frozenset[str]:
        """Every word that the build's settings block, whether the list held it or not."""
        return frozenset(self.table("dictionary", "blocked.parquet")["word"].to_pylist())

    @property
    def credits(self) -> str:
        """The notices that were stored with the words. An older build has none."""
        if "credits.txt" not in self.folder.record("dictionary").files:
            return ""
        return self.folder.file("dictionary", "credits.txt").read_text("utf-8")

    @property
    def has_arrows(self) -> bool:
        """False for a very large list built without --arrows; `arrows` then works them out."""
        return "edges.parquet" in self.folder.record("anagrams").files


@dataclass(frozen=True)
class Job:
    """What a stage is handed: its name, the settings, the build so far, its inputs and output."""

    stage: str
    settings: Settings
    build: StoredBuild
    inputs: dict[str, str]
    output: Output


def _read_graph(build: StoredBuild, stage: str) -> Adjacency:
    return Adjacency(build.array(stage, "offsets"), build.array(stage, "targets"))


def _find_arrows(analysis: Analysis) -> Adjacency:
    from wordkiln._graphs.fits import find_arrows

    return find_arrows(analysis.classes.keys, analysis.workers)


_ADJACENCY = Derived(
    lambda analysis: analysis.rule.find_edges(analysis.lexicon, analysis.workers),
    lambda build: _read_graph(build, "graph"),
)
_COMPONENTS = Derived(
    lambda analysis: label_components(analysis.adjacency, analysis.workers),
    lambda build: build.array("graph", "components"),
)
_CLASSES = Derived(
    lambda analysis: LetterClasses.of(analysis.lexicon),
    lambda build: LetterClasses(build.lexicon, build.array("anagrams", "class_of")),
)
_ARROWS = Derived(_find_arrows, lambda build: _read_graph(build, "anagrams"))


def _near_words(lexicon: Lexicon, word: str) -> list[str]:
    """The best-known words that one or two typing mistakes could have turned into `word`."""
    if len(word) > LONGEST_WORD or not word.isprintable():
        return []
    places = [(word[:cut], word[cut:]) for cut in range(len(word) + 1)]
    one_slip = [f"{re.escape(head)}.?{re.escape(tail[1:])}" for head, tail in places]
    one_slip += [f"{re.escape(head)}.{re.escape(tail)}" for head, tail in places]
    one_slip += [re.escape(head + tail[:2][::-1] + tail[2:]) for head, tail in places]
    two_slips = [f"{re.escape(head)}.{{0,3}}{re.escape(tail[2:])}" for head, tail in places]
    for patterns in (one_slip, two_slips):
        matches = pc.match_substring_regex(lexicon.column, f"^(?:{'|'.join(patterns)})$")
        near = np.flatnonzero(matches.to_numpy(zero_copy_only=False) & ~lexicon.sensitive)
        if len(near):
            near = near[np.argsort(lexicon.rarity[near], kind="stable")]
            return [lexicon.word(each) for each in near[:_MOST_SUGGESTIONS]]
    return []
