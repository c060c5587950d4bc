"""A pool of ladders that are fit to publish, each with its exact par and best route."""

from wordkiln._analysis.job import Job
from wordkiln._base.settings import DIFFICULTIES
from wordkiln._games.draws.rejections import Rejections, supply_note
from wordkiln._games.ladder.finder import LadderFinder
from wordkiln._games.ladder.ladder import Ladder, to_table
from wordkiln._games.ladder.search import gather_pool

_SAMPLE, _TRIES = 500, 4


def write_pool(job: Job) -> Rejections:
    selection, finder = gather_pool(job.build)
    ladders, output = selection.ladders, job.output
    output.table("routes.parquet", to_table(sorted(ladders)))
    difficulties = [ladder.difficulty for ladder in ladders]
    output.notes.append(supply_note("ladder", difficulties, selection.rejections))
    if ladders:
        output.notes.append(_success(finder, ladders))
    return selection.rejections


def _success(finder: LadderFinder, ladders: list[Ladder]) -> str:
    rates = []
    for difficulty in DIFFICULTIES:
        if alike := [ladder for ladder in ladders if ladder.difficulty == difficulty]:
            sample = alike[:: 1 + len(alike) // _SAMPLE]
            rates.append(f"{finder.success(sample, _TRIES, seed=0):.0%} of {difficulty}")
    return f"a simulated player solves {', '.join(rates)}"
