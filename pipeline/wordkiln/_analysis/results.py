"""What the measurements are gathered in."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from wordkiln._base.arrays import Ints
from wordkiln._dictionary.lexicon import Lexicon

FORMAT_VERSION = 1
SEED = 0
RANKING_ROWS = 100
HEAD_ROWS = 10
DECIMALS = 6


class Chart(NamedTuple):
    """How to draw a table. `legend` names the columns to plot against its first."""

    style: str
    x_label: str
    y_label: str
    legend: dict[str, str]


@dataclass
class Results:
    """Single figures and tables by name, and a sentence on each that is not exact or not there."""

    figures: dict[str, Any] = field(default_factory=dict)
    tables: dict[str, pa.Table] = field(default_factory=dict)
    charts: dict[str, Chart] = field(default_factory=dict)
    sampled: dict[str, str] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)

    def add_frame(self, name: str, frame: pd.DataFrame) -> None:
        """Keep a small table, both as a file and among the figures."""
        self.tables[name] = pa.Table.from_pandas(frame.round(DECIMALS), preserve_index=False)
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
    """The places of the highest values above 0; of equal ones, the first."""
    top = np.argsort(-values, kind="stable")[:rows]
    return top[values[top] > 0]


def best_by_length(lexicon: Lexicon, values: Ints) -> list[str]:
    """For each length in rising order, a word of the highest value; of those, the best known."""
    words = pd.DataFrame({"length": lexicon.lengths, "value": values, "rarity": lexicon.rarity})
    best = words[words["value"] == words.groupby("length")["value"].transform("max")]
    return [lexicon.word(word) for word in best.groupby("length")["rarity"].idxmin()]


def draw_sample(population: int, size: int) -> Ints:
    """Sorted places, all different: every one, if there are no more than `size`."""
    generator = np.random.default_rng(SEED)
    return np.sort(generator.choice(population, min(size, population), replace=False))


def ratio(part: float, whole: float) -> float:
    return round(float(part / whole), DECIMALS) if whole else 0.0
