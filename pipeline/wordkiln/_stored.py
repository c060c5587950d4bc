"""A finished build, read back as an Analysis."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wordkiln._analysis import Analysis
from wordkiln._base.arrays import Flags, Ints
from wordkiln._base.workers import Workers
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._games.survival import SurvivalPlan
from wordkiln._graphs.adjacency import Adjacency
from wordkiln._graphs.letter_classes import LetterClasses
from wordkiln._languages.language import Language
from wordkiln._runner.folder import BuildFolder
from wordkiln._runner.output import read_table

P = TypeVar("P")


class StoredBuild(Analysis):
    """Each part is loaded from its stage's files, where an Analysis would work it out."""

    def __init__(self, folder: BuildFolder, workers: Workers | None = None) -> None:
        self.folder = folder
        self.workers = workers or Workers()
        self._pools: dict[object, Any] = {}

    def pool(self, kind: Callable[["StoredBuild"], P]) -> P:
        """The build's one pool of a kind, so that the stages of a run share what it has read."""
        if kind not in self._pools:
            self._pools[kind] = kind(self)
        return cast(P, self._pools[kind])

    def table(self, stage: str, name: str) -> pa.Table:
        return read_table(self.folder.file(stage, name))

    def array(self, stage: str, name: str) -> NDArray[Any]:
        return np.asarray(np.load(self.folder.file(stage, f"arrays/{name}.npy")))

    @cached_property
    def lexicon(self) -> Lexicon:  # type: ignore[override]
        rules = (self.folder.setting("dictionary", name) for name in ("language", "fold_accents"))
        return Lexicon.from_table(self.table("dictionary", "words.parquet"), Language(*rules))

    @cached_property
    def moves(self) -> str:  # type: ignore[override]
        return str(self.folder.setting("graph", "moves"))

    @cached_property
    def blocked(self) -> frozenset[str]:
        """Every word that the build's settings block, whether the list held it or not."""
        return frozenset(self.table("dictionary", "blocked.parquet")["word"].to_pylist())

    @cached_property
    def adjacency(self) -> Adjacency:
        return Adjacency(self.array("graph", "offsets"), self.array("graph", "targets"))

    @cached_property
    def components(self) -> Ints:
        return self.array("graph", "components")

    @cached_property
    def classes(self) -> LetterClasses:
        return LetterClasses(self.lexicon, self.array("anagrams", "class_of"))

    @property
    def has_arrows(self) -> bool:
        """False for a very large list built without --arrows; `arrows` then works them out."""
        return "edges.parquet" in self.folder.record("anagrams").files

    @cached_property
    def arrows(self) -> Adjacency:
        if not self.has_arrows:
            return super().arrows
        return Adjacency(self.array("anagrams", "offsets"), self.array("anagrams", "targets"))

    def _plan(self, playable: Flags) -> SurvivalPlan:
        prefix = "" if playable.all() else "common_"
        parts = (self.array("survival", prefix + name) for name in ("best", "comfort", "follow"))
        return SurvivalPlan(self.classes, playable, *parts)
