"""Figures on the games: who wins Wordiff, and how many puzzles there are."""

from collections import Counter

import pandas as pd

from wordkiln._base.settings import DIFFICULTIES, GAMES, Settings
from wordkiln._games import wordiff
from wordkiln._puzzles.pools import open_pool
from wordkiln._stats.results import Results
from wordkiln._stored import StoredBuild

_WEEK = Counter(Settings.pattern.split(","))
"""The days a week of each difficulty by default. No schedule's settings bear on the statistics."""


def measure_games(build: StoredBuild, results: Results) -> None:
    _count_winners(build, results)
    results.add_frame("puzzles", pd.DataFrame(_supply(build, game) for game in GAMES))
    ladders = build.table("ladders", "routes.parquet").select(["par", "difficulty"]).to_pandas()
    kinds = pd.DataFrame({name: ladders["difficulty"] == name for name in DIFFICULTIES})
    results.add_frame("ladders_by_par", kinds.groupby(ladders["par"]).sum().reset_index())


def _count_winners(build: StoredBuild, results: Results) -> None:
    lexicon, wins = build.lexicon, build.array("wordiff", "wins")
    playable, starts = wordiff.playable(lexicon), wordiff.may_start(lexicon)
    results.figures["wordiff"] = {
        "words": int(playable.sum()),
        "first_player_wins": int(wins.sum()),
        "starts": int(starts.sum()),
        "starts_first_player_wins": int(wins[starts].sum()),
    }
    words = pd.DataFrame(
        {"length": lexicon.lengths, "first_player_wins": wins, "second_player_wins": ~wins}
    )
    results.add_frame("wordiff_by_length", words[playable].groupby("length").sum().reset_index())


def _supply(build: StoredBuild, game: str) -> dict[str, str | int]:
    counts = Counter(candidate.difficulty for candidate in open_pool(build, game).candidates)
    weeks = min(counts[name] // days for name, days in _WEEK.items())
    return {
        "game": game,
        **{name: counts[name] for name in DIFFICULTIES},
        "days": counts.total(),
        "days_in_pattern": weeks * _WEEK.total(),
    }
