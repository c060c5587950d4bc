"""Print the figures of docs/packs.md for a build: python tests/puzzles/measure_packs.py outputs"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

from wordkiln._analysis.analysis import StoredBuild
from wordkiln._base.settings import DIFFICULTIES, SIZES
from wordkiln._games.ladder.finder import LadderFinder
from wordkiln._games.ladder.pool import LadderPool
from wordkiln._games.survival.inside import WordsInside
from wordkiln._games.survival.plan import common_plan, starting_words
from wordkiln._games.survival.starts import endings_of
from wordkiln._runner.folder import BuildFolder

SEED = 2027
"""No rating was made with it."""


def ladder_figures(build):
    finder, pool = LadderFinder(build), list(LadderPool(build).ladders.values())
    for difficulty in DIFFICULTIES:
        alike = [ladder for ladder in pool if ladder.difficulty == difficulty]
        par = np.mean([ladder.par for ladder in alike])
        print(f"{difficulty}: {len(alike)}, par {par:.1f}, {finder.success(alike, 10, SEED):.0%}")
    for stage, name in (("ladders", "routes.parquet"), ("packs", "ladder.parquet")):
        table = build.table(stage, name).to_pandas()
        lengths = pd.concat([table["start"], table["end"]]).str.len()
        print(stage, "ends:", lengths.value_counts(normalize=True).sort_index().round(2).to_dict())


def survival_figures(build):
    pool, pack = (
        build.table(stage, "survival.parquet").to_pandas() for stage in ("starts", "packs")
    )
    pooled, packed = (np.array([*map(build.number, each["start"])]) for each in (pool, pack))
    pool["short"] = WordsInside(build).shortfalls(pooled, SEED)
    by_kind = pool.pivot_table("short", "size", "difficulty", margins=True).round()
    print(by_kind.loc[[*SIZES, "All"], list(DIFFICULTIES)], pool["difficulty"].value_counts())

    plan, eat = common_plan(build), build.lexicon.find("eat")
    top = starting_words(build.lexicon, plan.scores, len(packed))
    for name, words in (("top scorers", top), ("pool", pooled), ("pack", packed)):
        counts = np.unique(endings_of(build, words), return_counts=True)[1]
        through = np.mean([eat in plan.chain(word) for word in words])
        print(
            f"{name}: {len(counts)} endings, the commonest {counts.max() / len(words):.0%}, "
            f"through EAT {through:.0%}, mean score {plan.scores[words].mean():.1f}"
        )


if __name__ == "__main__":
    stored = StoredBuild(BuildFolder.open(Path(sys.argv[1])))
    ladder_figures(stored)
    survival_figures(stored)
