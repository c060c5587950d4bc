"""Figures on the anagram graph, and on each game and its supply of puzzles."""

from collections import Counter

import pandas as pd

from wordkiln._analysis.analysis import StoredBuild
from wordkiln._analysis.results import Results
from wordkiln._base.settings import DIFFICULTIES, Settings
from wordkiln._games.contract import Game
from wordkiln._games.registry import all_games

_WEEK = Counter(Settings.pattern.split(","))
"""The days a week of each difficulty by default. No schedule's settings bear on the statistics."""


def count_anagram_graph(build: StoredBuild, results: Results) -> None:
    sizes = build.classes.members.degrees
    results.figures.update(
        classes=len(sizes),
        arrows=len(build.arrows.targets) if build.has_arrows else None,
        words_with_anagrams=int(sizes[sizes > 1].sum()),
    )
    if not build.has_arrows:
        results.left_out["arrows"] = (
            "The anagram graph's arrows are not counted: a list this long needs --arrows for that."
        )
    results.add_tally("class_sizes", "size", "classes", sizes)


def measure_games(build: StoredBuild, results: Results) -> None:
    """Best play first, then the supply, then the games that have nothing but a pool."""
    for game in all_games():
        if game.solver_stage:
            game.open_pool(build).measure(results)
    results.add_frame("puzzles", pd.DataFrame(_supply(build, game) for game in all_games()))
    for game in all_games():
        if not game.solver_stage:
            game.open_pool(build).measure(results)


def _supply(build: StoredBuild, game: Game) -> dict[str, str | int]:
    counts = Counter(game.open_pool(build).table["difficulty"].to_pylist())
    weeks = min(counts[name] // days for name, days in _WEEK.items())
    return {
        "game": game.name,
        **{name: counts[name] for name in DIFFICULTIES},
        "days": counts.total(),
        "days_in_pattern": weeks * _WEEK.total(),
    }
