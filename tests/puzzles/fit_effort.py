"""Fit the weights of a ladder's effort: python tests/puzzles/fit_effort.py FOLDER

The folder holds games from the study that docs/games.md credits: `words.txt`, and `ladders.csv`
with the columns player, start, end, seconds and chain. It is not part of this project.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

import wordkiln
from wordkiln._games.ladder.effort import effort, measure

LEAST_GAMES = 5


def games_in(folder):
    """The finished games, with each player's mean taken from every figure."""
    games = pd.read_csv(folder / "ladders.csv", keep_default_na=False)
    games = games[(games.chain.str.split().str[-1] == games.end) & games.seconds.between(1, 599)]
    games = games[games.groupby("player").seconds.transform("size") >= LEAST_GAMES]
    words = wordkiln.from_words(
        (folder / "words.txt").read_text("utf-8").split(), moves="replace", no_blocklist=True
    )
    analysis, rows = words._analysis, []
    for route in map(words.route, games.start, games.end):
        numbers = analysis.lexicon.numbers(route.words)
        features, tier = measure(analysis, numbers, route.shortest_routes)
        rows.append([*features, route.par, float(effort(features, tier))])
    table = pd.DataFrame(rows, games.index, [0, 1, 2, 3, "par", "effort"])
    table["time"] = np.log(games.seconds)
    return (table - table.groupby(games.player).transform("mean")).assign(player=games.player)


def fit(games):
    return np.linalg.lstsq(games[[0, 1, 2, 3]], games.time)[0]


def correlations(games):
    """With people's times. `held out` rates each player's games by a fit to the others'."""
    held_out = pd.concat(
        own[[0, 1, 2, 3]] @ fit(games[games.player != player])
        for player, own in games.groupby("player")
    )
    figures = {"par": games.par, "held out": held_out, "as shipped": games.effort}
    return {name: games.time.rank().corr(each.rank()) for name, each in figures.items()}


if __name__ == "__main__":
    played = games_in(Path(sys.argv[1]))
    print(f"{len(played)} games of {played.player.nunique()} players")
    print("weights", fit(played).round(2))
    for name, figure in correlations(played).items():
        print(f"{name}: {figure:.3f}")
