"""A pack of puzzles for each game."""

from wordkiln._puzzles.packs import write_packs
from wordkiln._stages.job import Job


def run(job: Job) -> None:
    write_packs(job.build, job.settings, job.output)
