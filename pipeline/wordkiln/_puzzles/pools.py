"""The way in to each game's pool."""

from collections.abc import Callable

from wordkiln._puzzles.contract import Pool
from wordkiln._puzzles.ladders.pool import LadderPool
from wordkiln._puzzles.survival.pool import SurvivalPool
from wordkiln._puzzles.wordiff.pool import WordiffPool
from wordkiln._stored import StoredBuild

_POOLS: dict[str, Callable[[StoredBuild], Pool]] = {
    "ladder": LadderPool,
    "survival": SurvivalPool,
    "wordiff": WordiffPool,
}


def open_pool(build: StoredBuild, game: str) -> Pool:
    """The pool that the `ladders` or `starts` stage stored. Its files are read on first use."""
    return build.pool(_POOLS[game])
