"""Every word's Anagram Survival score, and the best starting words with their chains."""

from functools import cache

from wordkiln._analysis.job import Job
from wordkiln._games.survival.plan import (
    STORED_AS,
    best_plan,
    common_plan,
    score_table,
    starting_words,
)


def run(job: Job) -> None:
    lexicon, output = job.build.lexicon, job.output
    plans = {"": best_plan.work_out(job.build)}
    if not lexicon.common.all():
        plans["common_"] = common_plan.work_out(job.build)
    for prefix, each in plans.items():
        arrays = zip(STORED_AS, (each.best, each.familiarity, each.follow), strict=True)
        output.arrays(**{prefix + name: array for name, array in arrays})
    plan = plans[""]
    output.table("scores.parquet", score_table(plan, plans.get("common_", plan)))

    capitals = cache(lambda word: lexicon.language.upper(lexicon.word(word)))
    starts = starting_words(lexicon, plan.scores, job.settings.top)
    chains = [list(map(capitals, plan.chain(start))) for start in starts]
    output.lines("starting_words.txt", (f"{chain[0]} {len(chain) - 1}" for chain in chains))
    output.lines("solutions.txt", (f"{chain[0]} {','.join(chain)}" for chain in chains))
    output.notes.append(
        f"top score {len(chains[0]) - 1}, from {chains[0][0]}" if chains else "no common word"
    )
