"""Who wins Wordiff from every word, and the words that make good starts."""

from wordkiln._analysis.job import Job
from wordkiln._base.messages import counted
from wordkiln._games.wordiff import solver as wordiff


def run(job: Job) -> None:
    build, output = job.build, job.output
    lexicon, solution = build.lexicon, wordiff.solve_wordiff(build)
    output.table("outcomes.parquet", wordiff.outcome_table(build, solution))
    output.arrays(mate=solution.mate, wins=solution.wins, barrier=solution.barrier)
    good = wordiff.starting_words(build)
    output.lines("starting_words.txt", (lexicon.language.upper(lexicon.word(at)) for at in good))

    starts = solution.wins[wordiff.may_start(lexicon)]
    if not len(starts):
        output.notes.append("no word of 3 or 4 letters to start from")
        return
    output.notes += [
        f"the first player wins from {starts.sum():,} of {counted(len(starts), 'start')}",
        f"{counted(len(good), 'common start')} with {wordiff.MIN_COMMON_REPLIES} common replies "
        f"or more; the first player wins from {solution.wins[good].sum():,}",
    ]
