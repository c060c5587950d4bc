"""Ladders: every par is searched for again."""

import re
from collections.abc import Iterator
from itertools import pairwise

import networkx as nx

from wordkiln._games.contract import Puzzle
from wordkiln._verify.plain_graph import edit_distance
from wordkiln._verify.published import BuildFiles, Fault
from wordkiln._verify.puzzles import (
    check_claims,
    check_pool,
    differences,
)


def common_words(puzzle: Puzzle) -> list[str]:
    return list(puzzle["solution"])


def flaws(build: BuildFiles, puzzle: Puzzle) -> Iterator[str]:
    start, end, route = puzzle["start"], puzzle["end"], puzzle.get("solution")
    par, routes = build.shortest(start, end)
    if not par:
        yield f"no route joins {start!r} and {end!r}" if par is None else "its ends are one word"
        return
    detour = par - edit_distance(build.letters[start], build.letters[end], build.moves)
    yield from differences(puzzle, par=par, shortest_routes=routes, detour=detour)
    if route is None:
        return
    if route[:1] + route[-1:] != [start, end]:
        yield f"the route does not lead from {start!r} to {end!r}"
    for one, other in pairwise(route):
        if other not in build.neighbours[one]:
            yield f"{one!r} to {other!r} is not a move"
    if len(route) - 1 != par:
        yield f"the route has {len(route) - 1} moves, but the shortest has {par}"
    if rarest := puzzle.get("rarest_word"):
        rungs = route[1:-1]
        if rarest not in rungs:
            yield f"the rarest word {rarest!r} is not on the route"
        elif build.rarity[rarest] < build.rarity[truth := max(rungs, key=build.rarity.__getitem__)]:
            yield f"rarest_word is {rarest!r}, but {truth!r} is less well known"
    if longer := puzzle.get("common_solution"):
        common = build.graph.subgraph(build.common | {start, end})
        if [longer[0], longer[-1]] != [start, end] or not nx.is_path(common, longer):
            yield "common_solution is not a route on common words"
        elif len(longer) - 1 != (least := nx.shortest_path_length(common, start, end)):
            yield f"common_solution has {len(longer) - 1} moves, but the shortest has {least}"
    if puzzle.get("unique_ends") and (
        words := build.topics.get(str(puzzle.get("topic")).casefold())
    ):
        fitting = {w for rung in route[1:2] + route[-2:-1] for w in build.neighbours[rung]} & words
        if fitting - set(route[1:-1]) != {start, end}:
            yield f"unique_ends is true, but the topic's words that fit are {sorted(fitting)}"
    if puzzle.get("clues") is not None:
        yield from _clue_flaws(build, route[1:-1], puzzle["clues"])


def _clue_flaws(build: BuildFiles, rungs: list[str], clues: list[str]) -> Iterator[str]:
    if len(clues) != len(rungs):
        yield f"there are {len(clues)} clues, but {len(rungs)} rungs between the ends"
        return
    for word, clue in zip(rungs, clues, strict=True):
        if word in re.findall(r"[^\W\d_]+", build.language.fold(clue)):
            yield f"the clue for {word!r} holds the word itself"


def _check_pool(build: BuildFiles) -> Iterator[Fault]:
    name = "ladders/routes.parquet"
    return check_pool(build, "ladder", name, map(_as_puzzle, build.rows(name)))


def _check_stats(build: BuildFiles) -> Iterator[Fault]:
    name = "stats/stats.json"
    ladders = map(_as_puzzle, build.json(name).get("longest_ladders") or ())
    return check_claims(build, "ladder", name, ladders)


def _as_puzzle(row: Puzzle) -> Puzzle:
    return {**row, "solution": row.get("route")}


STAGES = {"ladders": _check_pool, "stats": _check_stats}
NEEDS = ()
