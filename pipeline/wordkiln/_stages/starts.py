"""The pools of Anagram Survival and Wordiff: starting words that are fit to publish, rated."""

import pyarrow as pa

from wordkiln._base.messages import counted
from wordkiln._games.wordiff import common_replies
from wordkiln._puzzles.chance import POOL_SEED
from wordkiln._puzzles.order import Order, by_difficulty, thirds
from wordkiln._puzzles.rejections import FILE_NAME, Rejections, rejection_file, rejection_notes
from wordkiln._puzzles.survival import choice
from wordkiln._puzzles.survival import pool as survival
from wordkiln._puzzles.wordiff import pool as wordiff
from wordkiln._stages.job import Job

_UNFILTERED = Order(choice.POOL_SHARE, POOL_SEED)


def run(job: Job) -> None:
    by_game = {"survival": Rejections(), "wordiff": Rejections()}
    for game, gather in (("survival", _survival), ("wordiff", _wordiff)):
        table = gather(job, by_game[game])
        job.output.table(f"{game}.parquet", table)
        detail = by_difficulty(table["difficulty"].to_pylist())
        if not len(table):
            detail = by_game[game].dry_note()
        job.output.notes.append(f"{counted(len(table), f'{game} start')}: {detail}")
        job.output.details += rejection_notes(game, by_game[game].counts())
    job.output.json(FILE_NAME, rejection_file(by_game))


def _survival(job: Job, rejections: Rejections) -> pa.Table:
    words = choice.playable_starts(job.build, _UNFILTERED, rejections)
    words = choice.pool_worthy(job.build, words, rejections)
    starts = choice.rate_starts(job.build, words, choice.POOL_SHARE, choice.POOL_ALIKE, rejections)
    cuts = choice.difficulty_cuts(job.build.lexicon, starts)
    arrays = {**starts._asdict(), "cuts": cuts}
    job.output.arrays(**{f"survival_{name}": array for name, array in arrays.items()})
    return survival.start_table(job.build, starts, cuts)


def _wordiff(job: Job, rejections: Rejections) -> pa.Table:
    words = wordiff.fit_starts(job.build, _UNFILTERED, rejections)
    cuts = thirds(-common_replies(job.build, words))
    job.output.arrays(wordiff_cuts=cuts)
    return wordiff.start_table(job.build, words, cuts)
