"""The code of every stage that gathers a pool of puzzles."""

from wordkiln._analysis.job import Job
from wordkiln._games.draws.rejections import write_rejections
from wordkiln._games.registry import all_games


def run(job: Job) -> None:
    games = [game for game in all_games() if game.pool_stage.name == job.stage]
    by_game = {game.name: game.open_pool(job.build).gather(job) for game in games}
    write_rejections(by_game, job.output)
