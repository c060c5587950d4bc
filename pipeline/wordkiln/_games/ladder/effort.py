"""How hard a ladder is, by a model that was fitted to people's solving times.

One more point of effort means about e (2.7) times as long. tests/puzzles/fit_effort.py fits the
weights, and docs/games.md credits the study.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from wordkiln._analysis.analysis import Analysis
from wordkiln._base.arrays import Floats, Ints
from wordkiln._games.word_quality import tiers_of
from wordkiln._graphs.moves import MoveRule

WEIGHTS = (1.3, 0.56, -0.1, -0.1)
"""For each of `features`."""
_FOR_EACH_TIER = 0.1
"""For the rarest rung. This is a judgement: the study's players had only three-letter words."""
_BASE = 1
_MEDIUM, _HARD = 2.75, 3.5
_LONGEST_EASY = 5


def features(par: ArrayLike, detour: ArrayLike, routes: ArrayLike, end_degree: ArrayLike) -> Floats:
    """`routes` counts the shortest routes, and `end_degree` the end's neighbours."""
    return np.array([np.log(par), detour, np.log(np.asarray(routes, float)), np.log(end_degree)])


def effort(measured: Floats, tier: ArrayLike) -> Floats:
    """`tier` is that of the rarest rung, on the shortest route whose words are best known."""
    fitted = sum(weight * each for weight, each in zip(WEIGHTS, measured, strict=True))
    return np.asarray(np.round(_BASE + fitted + _FOR_EACH_TIER * np.asarray(tier), 2))


def grades(efforts: Floats, pars: Ints) -> Ints:
    """0 for easy, 1 for medium and 2 for hard."""
    return np.where(efforts >= _HARD, 2, (efforts >= _MEDIUM) | (pars > _LONGEST_EASY))


def measure(analysis: Analysis, route: Sequence[int], routes: int) -> tuple[Floats, int]:
    """The arguments of `effort` for one ladder, from its best-known shortest route."""
    lexicon, par = analysis.lexicon, len(route) - 1
    start, end = (lexicon.language.split(lexicon.word(word)) for word in (route[0], route[-1]))
    detour = par - fewest_moves(start, end, analysis.rule)
    tier = tiers_of(lexicon)[list(route[1:-1])].max(initial=0)
    return features(par, detour, routes, len(analysis.adjacency[route[-1]])), int(tier)


def fewest_moves(one: Sequence[str], other: Sequence[str], rule: MoveRule) -> int:
    """As `kernels.distance`, for a single question that should not wait for Numba to load."""
    row = list(range(len(other) + 1))
    for place, letter in enumerate(one, 1):
        above, row = row, [place]
        for column, theirs in enumerate(other):
            row.append(min(above[column] + (letter != theirs), above[column + 1] + 1, row[-1] + 1))
    in_order = (
        sum(a != b for a, b in zip(one, other, strict=False)) if rule.keeps_length else row[-1]
    )
    rearranged = 1 + max(len(one), len(other)) - (Counter(one) & Counter(other)).total()
    return min(in_order, rearranged) if rule.rearranges else in_order
