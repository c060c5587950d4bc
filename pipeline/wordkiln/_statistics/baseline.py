"""The same figures for random lexicons, to show which owe something to the real words.

Word lengths and letter frequencies alone give a graph much of its structure (Gruenenfelder and
Pisoni, 2009). So each random lexicon keeps both exactly, and shuffles everything else.
"""

import random
from collections import deque
from collections.abc import Iterator
from itertools import pairwise
from statistics import fmean, stdev
from typing import Any

import numpy as np
import pyarrow as pa

from wordkiln._analysis.analysis import Analysis, InMemory
from wordkiln._analysis.results import DECIMALS, SEED, Results
from wordkiln._base.workers import Workers
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._dictionary.spelling import Spelling
from wordkiln._languages.language import Language
from wordkiln._statistics.counts import count_anagram_graph, count_edit_graph
from wordkiln._statistics.distances import measure_distances
from wordkiln._statistics.structure import Component, measure_structure

FIGURES = {
    "words": "Words",
    "edges": "Edges",
    "mean_degree": "Mean neighbours",
    "max_degree": "Most neighbours",
    "isolated": "Isolated words",
    "components": "Components",
    "largest_component": "Words in the largest",
    "largest_component_edges": "Edges in the largest",
    "mean_distance": "Mean distance",
    "diameter": "Diameter",
    "radius": "Radius",
    "average_clustering": "Average clustering",
    "transitivity": "Transitivity",
    "assortativity": "Assortativity",
    "max_core": "Highest core number",
    "max_core_words": "Words in that core",
    "bridges": "Bridges",
    "cut_words": "Cut words",
    "classes": "Letter classes",
    "arrows": "Arrows",
    "words_with_anagrams": "Words with anagrams",
}
"""The figures that are compared, with their titles in the report."""

_FIRST_STAND_IN = 0x20000
"""Each letter becomes one code point from here on, where none is a mark or has a case."""
_SWAPS_A_WORD, _FEWEST_SWAPS = 10, 20_000


def add_baseline(analysis: Analysis, lexicons: int, results: Results) -> None:
    """Measure this many random lexicons, and set each figure of `results` beside theirs."""
    with_arrows = results.figures["arrows"] is not None
    analysis.workers.begin("measuring random lexicons", lexicons)
    measured = []
    for number in range(lexicons):
        words = shuffled_words(analysis.lexicon.spelling, SEED + number)
        quiet = Workers(analysis.workers.jobs)
        measured.append(_measure(InMemory(_lexicon(words), analysis.rule.name, quiet), with_arrows))
        analysis.workers.advance()

    values = {name: [each[name] for each in measured] for name in FIGURES}
    figures = {name: _compared(results.figures[name], values[name]) for name in FIGURES}
    results.figures["baseline"] = {"lexicons": lexicons, "seed": SEED, "figures": figures}
    types = dict.fromkeys(figures["words"], pa.float64()) | {"lexicons": pa.int32()}
    rows = [{"figure": name, **compared} for name, compared in figures.items()]
    results.tables["baseline"] = pa.Table.from_pylist(
        rows, pa.schema({"figure": pa.string()} | types)
    )
    results.tables["baseline_lexicons"] = pa.table(
        {name: pa.array(column, pa.float64()) for name, column in values.items()}
    )
    if (fewest := min(values["words"])) < len(analysis.lexicon):
        results.sampled["baseline"] = (
            "The list uses up so many of the strings that its letters allow that shuffling left "
            f"repeats. They were dropped, so a random lexicon has as few as {fewest:,} words."
        )


def baseline_lines(results: Results) -> Iterator[str]:
    """The comparison as a table for the terminal."""
    yield f"{'':<24}{'this list':>11}{'random':>11}{'sd':>10}"
    for name, row in results.figures["baseline"]["figures"].items():
        observed, mean, spread = (short_figure(row[key]) for key in ("observed", "mean", "sd"))
        yield f"{name:<24}{observed:>11}{mean:>11}{spread:>10}"


def short_figure(value: float | None) -> str:
    if value is None:
        return "-"
    is_whole = value == int(value) or abs(value) >= 100
    return f"{value:,.{0 if is_whole else 1 if abs(value) >= 10 else 3}f}"


def shuffled_words(spelling: Spelling, seed: int) -> list[str]:
    """Deal all the letters of a list out again at random, into distinct words of the same lengths.

    A word that comes out twice swaps letters with random others until it is new. No swap is made
    that would turn the other word into a repeat. Repeats are dropped if the swaps run out.
    """
    codes = np.random.default_rng(seed).permutation(spelling.codes) + _FIRST_STAND_IN
    text = codes.astype("<u4").tobytes().decode("utf-32-le")
    dealt = [text[start:end] for start, end in pairwise(spelling.offsets.tolist())]
    taken: set[str] = set()
    words: list[str] = []
    repeats: deque[str] = deque()
    for word in dealt:
        (repeats if word in taken else words).append(word)
        taken.add(word)

    dice = random.Random(seed)
    for _ in range(_FEWEST_SWAPS + _SWAPS_A_WORD * len(dealt)):
        if not repeats:
            break
        word, partner = repeats.popleft(), dice.randrange(len(words))
        other = words[partner]
        here, there = dice.randrange(len(word)), dice.randrange(len(other))
        if (changed := other[:there] + word[here] + other[there + 1 :]) not in taken:
            word = word[:here] + other[there] + word[here + 1 :]
            taken.remove(other)
            taken.add(changed)
            words[partner] = changed
        (repeats if word in taken else words).append(word)
        taken.add(word)
    return sorted(words)


def _lexicon(words: list[str]) -> Lexicon:
    lengths, zeros = np.array(list(map(len, words)), np.int32), np.zeros(len(words), np.int32)
    return Lexicon(pa.array(words, pa.string()), lengths, zeros, zeros == 0, zeros > 0, Language())


def _measure(analysis: Analysis, with_arrows: bool) -> dict[str, Any]:
    results, largest = Results(), Component.largest(analysis)
    count_edit_graph(analysis, results)
    measure_distances(largest, analysis.workers, results)
    measure_structure(largest, analysis.workers, results)
    count_anagram_graph(analysis, with_arrows, results)
    return results.figures


def _compared(observed: float | None, values: list[float | None]) -> dict[str, Any]:
    """`lexicons` counts those that have the figure. `z` is how many deviations the list is off."""
    known = [value for value in values if value is not None]
    mean, spread = fmean(known) if known else None, stdev(known) if len(known) > 1 else None
    z = (observed - mean) / spread if spread and observed is not None and mean is not None else None
    numbers = {"observed": observed, "mean": mean, "sd": spread, "z": z}
    numbers |= {"min": min(known, default=None), "max": max(known, default=None)}
    rounded = {name: value and round(value, DECIMALS) for name, value in numbers.items()}
    return rounded | {"lexicons": len(known)}
