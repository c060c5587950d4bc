"""Every word's Anagram Survival score, and the best starting words with their chains."""

from functools import cache

from wordkiln._analysis import Analysis
from wordkiln._games.survival import starting_words
from wordkiln._stages.job import Job
from wordkiln._tables import score_table


def run(job: Job) -> None:
    lexicon, output = job.build.lexicon, job.output
    analysis = Analysis(lexicon, job.settings.moves, job.build.workers)
    analysis.classes = job.build.classes
    output.table("scores.parquet", score_table(analysis))
    plan, common = analysis.survival, analysis.common_survival
    output.arrays(best=plan.best, comfort=plan.comfort, follow=plan.follow)
    if common is not plan:
        output.arrays(
            common_best=common.best, common_comfort=common.comfort, common_follow=common.follow
        )

    capitals = cache(lambda word: lexicon.language.upper(lexicon.word(word)))
    starts = starting_words(lexicon, plan.scores, job.settings.top)
    chains = [list(map(capitals, plan.chain(start))) for start in starts]
    output.lines("starting_words.txt", (f"{chain[0]} {len(chain) - 1}" for chain in chains))
    output.lines("solutions.txt", (f"{chain[0]} {','.join(chain)}" for chain in chains))
    output.notes.append(
        f"top score {len(chains[0]) - 1}, from {chains[0][0]}" if chains else "no common word"
    )
