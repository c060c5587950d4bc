"""A pack of puzzles for each game."""

from wordkiln._analysis.analysis import StoredBuild
from wordkiln._analysis.job import Job
from wordkiln._base.settings import Settings
from wordkiln._games.draws.named_puzzles import read_veto
from wordkiln._games.packs.choosing import Avoided
from wordkiln._games.packs.writing import write_packs
from wordkiln._stages.exclusions import excluded, scheduled


def run(job: Job) -> None:
    write_packs(job.build, job.settings, job.output, avoided_in(job.build, job.settings))


def avoided_in(build: StoredBuild, settings: Settings) -> Avoided:
    veto = read_veto(settings.veto, build.lexicon)
    return Avoided(veto, excluded(settings), scheduled(build.folder))
