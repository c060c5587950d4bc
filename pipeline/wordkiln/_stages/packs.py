"""A pack of puzzles for each game."""

from wordkiln._analysis.job import Job
from wordkiln._games.draws.listing import read_veto
from wordkiln._games.packs.choosing import Avoided
from wordkiln._games.packs.writing import write_packs
from wordkiln._stages.exclusions import excluded, scheduled


def run(job: Job) -> None:
    settings, build = job.settings, job.build
    avoided = Avoided(
        read_veto(settings.veto, build.lexicon), excluded(settings), scheduled(build.folder)
    )
    write_packs(build, settings, job.output, avoided)
