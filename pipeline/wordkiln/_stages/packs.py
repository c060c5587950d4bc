"""A pack of puzzles for each game."""

from wordkiln._analysis.job import Job
from wordkiln._games.packs.writing import write_packs


def run(job: Job) -> None:
    write_packs(job.build, job.settings, job.output)
