"""`Results` collects the figures and tables of the `stats` stage, from the graphs and each game."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from wordkiln._base.arrays import Flags, Floats, Ints
from wordkiln._dictionary.lexicon import Lexicon

FORMAT_VERSION = 1
SEED = 0
RANKING_ROWS = 100
HEAD_ROWS = 10
DECIMALS = 6


class Chart(NamedTuple):
    """How to draw a table. `legend` maps the columns to plot, against its first, to their labels.

    `style` is bars, shares, lines or log_dots.
    """

    style: str
    x_label: str
    y_label: str
    legend: dict[str, str]


@dataclass
class Results:
    """Figures and tables by name. `sampled` and `left_out` explain estimates and gaps."""

    figures: dict[str, Any] = field(default_factory=dict)
    tables: dict[str, pa.Table] = field(default_factory=dict)
    charts: dict[str, Chart] = field(default_factory=dict)
    sampled: dict[str, str] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)

    def add_summary(self, name: str, **columns: Any) -> None:
        """Keep a small table, with all of its rows among the figures."""
        self.tables[name] = pa.table(columns)
        self.figures[name] = self.tables[name].to_pylist()

    def add_ranking(self, name: str, **columns: Any) -> None:
        """Keep a sorted table, with its first rows among the figures."""
        self.tables[name] = pa.table(columns)
        self.figures[name] = self.tables[name].slice(0, HEAD_ROWS).to_pylist()

    def add_tally(self, name: str, value: str, count: str, values: Ints) -> None:
        """Keep a table of how often each value occurs."""
        counts = np.bincount(values)
        seen = np.flatnonzero(counts)
        self.tables[name] = pa.table({value: seen, count: counts[seen]})

    def to_json(self) -> dict[str, Any]:
        """Single figures and caveats first, so that the top of the file can be read by eye."""
        every = {**self.figures, "sampled": self.sampled, "left_out": self.left_out}
        bulky = {*self.tables, "distance_sample"}
        ordered = sorted(every.items(), key=lambda item: item[0] in bulky)
        return {"format_version": FORMAT_VERSION, **dict(ordered)}


def highest(values: Ints, rows: int = RANKING_ROWS) -> Ints:
    """The indices of the highest values above 0, highest first. Ties keep their order."""
    top = np.argsort(-values, kind="stable")[:rows]
    return top[values[top] > 0]


class Groups:
    """Rows grouped by a small whole number, such as words by their length.

    `keys` has the numbers that occur, in rising order. Each method gives one value for each key.
    """

    def __init__(self, numbers: Ints) -> None:
        counts = np.bincount(numbers)
        self.keys = np.flatnonzero(counts).astype(np.int32)
        self.sizes = counts[self.keys]
        self._order = np.argsort(numbers.astype(np.uint16), kind="stable")
        self._starts = np.cumsum(self.sizes) - self.sizes

    def sum(self, values: Ints | Flags) -> Ints:
        return np.add.reduceat(values[self._order], self._starts, dtype=np.int64)

    def mean(self, values: Ints) -> Floats:
        return np.round(self.sum(values) / self.sizes, DECIMALS)

    def max(self, values: Ints) -> Ints:
        return np.maximum.reduceat(values[self._order], self._starts)

    def split(self, values: Ints) -> list[Ints]:
        return np.split(values[self._order], self._starts[1:])

    def top_words(self, lexicon: Lexicon, values: Ints) -> list[str]:
        """The word with the highest value; of several, the best known. Rows must be words."""
        groups = zip(self.split(np.arange(len(values))), self.max(values), strict=True)
        tied = (words[values[words] == top] for words, top in groups)
        return [lexicon.word(words[lexicon.rarity[words].argmin()]) for words in tied]


def draw_sample(population: int, size: int) -> Ints:
    """Up to `size` different indices below `population`, sorted. Always the same ones."""
    generator = np.random.default_rng(SEED)
    return np.sort(generator.choice(population, min(size, population), replace=False))


def ratio(part: float, whole: float) -> float:
    return round(float(part / whole), DECIMALS) if whole else 0.0
