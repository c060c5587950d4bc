"""A pool of ladders that are fit to publish, each with its exact par and best route."""

from wordkiln._base.messages import counted
from wordkiln._base.settings import DIFFICULTIES
from wordkiln._puzzles import rejections
from wordkiln._puzzles.ladders.board import LadderBoard
from wordkiln._puzzles.ladders.ladder import Ladder, to_table
from wordkiln._puzzles.ladders.search import gather_pool
from wordkiln._puzzles.order import by_difficulty
from wordkiln._stages.job import Job

_SAMPLE, _TRIES = 500, 4


def run(job: Job) -> None:
    selection, board = gather_pool(job.build)
    ladders, output = selection.ladders, job.output
    output.table("routes.parquet", to_table(sorted(ladders)))
    output.json(rejections.FILE_NAME, rejections.rejection_file({"ladder": selection.rejections}))
    if ladders:
        split = by_difficulty(ladder.difficulty for ladder in ladders)
        output.notes += [f"{counted(len(ladders), 'ladder')}: {split}", _success(board, ladders)]
    else:
        output.notes.append(f"no ladder: {selection.rejections.dry_note()}")
    output.details += rejections.rejection_notes("ladder", selection.rejections.counts())


def _success(board: LadderBoard, ladders: list[Ladder]) -> str:
    rates = []
    for difficulty in DIFFICULTIES:
        if alike := [ladder for ladder in ladders if ladder.difficulty == difficulty]:
            sample = alike[:: 1 + len(alike) // _SAMPLE]
            rates.append(f"{board.success(sample, _TRIES, seed=0):.0%} of {difficulty}")
    return f"a simulated player solves {', '.join(rates)}"
