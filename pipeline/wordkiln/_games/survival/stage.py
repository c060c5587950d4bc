"""Every word's Anagram Survival score, and the best starting words with their chains."""

from functools import cache

from wordkiln._analysis.job import Job
from wordkiln._base.messages import counted
from wordkiln._games.survival.plan import (
    STORED_AS,
    best_plan,
    common_plan,
    ranked_starts,
    score_table,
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
    ranked, top = ranked_starts(lexicon, plan.scores), job.settings.top
    is_unclean = plan.meets(ranked, lexicon.sensitive)
    # A game that goes by the universal hash counts its place in the list, so no word may leave it.
    keeps_all = job.settings.with_sensitive or "universal_hash" in job.inputs
    starts = (ranked if keeps_all else ranked[~is_unclean])[:top]
    chains = [list(map(capitals, plan.chain(start))) for start in starts]
    output.lines("starting_words.txt", (f"{chain[0]} {len(chain) - 1}" for chain in chains))
    output.lines("solutions.txt", (f"{chain[0]} {','.join(chain)}" for chain in chains))
    output.notes.append(
        f"top score {len(chains[0]) - 1}, from {chains[0][0]}" if chains else "no starting word"
    )
    if unclean := int(is_unclean[:top].sum()):
        some = f"{counted(unclean, 'start')} with a sensitive word in the best chain"
        output.notes.append(
            f"solutions.txt has {some}"
            if keeps_all
            else f"left out {some} (--with-sensitive keeps them)"
        )
