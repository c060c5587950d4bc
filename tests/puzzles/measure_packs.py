"""Print the tables of docs/games.md for a build: python tests/puzzles/measure_packs.py outputs"""

import sys
from pathlib import Path

import numpy as np
import pyarrow.compute as pc

from wordkiln._analysis.analysis import StoredBuild
from wordkiln._base.settings import DIFFICULTIES
from wordkiln._games.ladder.finder import LadderFinder
from wordkiln._games.ladder.pool import LadderPool
from wordkiln._games.survival.inside import WordsInside
from wordkiln._runner.folder import BuildFolder

SEED = 2027
"""No rating was made with it."""


def ladder_table(build):
    pool = LadderPool(build)
    yield "| Difficulty | In the pool | On a topic | Mean par | Solved, in 10 tries at each |"
    yield "| --- | ---: | ---: | ---: | ---: |"
    for difficulty in DIFFICULTIES:
        alike = pool.table.filter(pc.field("difficulty") == difficulty)
        topical, par = len(alike["topic"].drop_null()), np.mean(alike["par"])
        solved = LadderFinder(build, (), build.lexicon.common).success(alike, 10, SEED)
        yield f"| {difficulty} | {len(alike):,} | {topical:,} | {par:.1f} | {solved:.0%} |"


def survival_table(build):
    pool = build.table("starts", "survival.parquet").to_pandas()
    scores = WordsInside(build).simulate(np.array([*map(build.number, pool.start)]), SEED)
    pool["score"] = scores.mean(axis=1)
    yield "| Difficulty | In the pool | Of rank 0 | Mean target | The player's mean score |"
    yield "| --- | ---: | ---: | ---: | ---: |"
    for difficulty in DIFFICULTIES:
        alike = pool[pool.difficulty == difficulty]
        counts = f"{len(alike):,} | {(alike['rank'] == 0).sum():,}"
        means = f"{alike.common_score.mean():.1f} | {alike.score.mean():.1f}"
        yield f"| {difficulty} | {counts} | {means} |"


if __name__ == "__main__":
    stored = StoredBuild(BuildFolder.open(Path(sys.argv[1])))
    print(*ladder_table(stored), "", *survival_table(stored), sep="\n")
