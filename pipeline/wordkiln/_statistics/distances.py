"""Distances in the largest component: their distribution, and their extremes."""

from collections import Counter
from functools import partial

import numpy as np
import pyarrow as pa

from wordkiln._analysis.results import SEED, Results, draw_sample, ratio
from wordkiln._base.messages import counted
from wordkiln._base.workers import Workers
from wordkiln._graphs.routes import ShortestRoutes
from wordkiln._statistics.bounding import Bounds, FarPair, search
from wordkiln._statistics.component import Component

WORK_BUDGET = 3_000_000_000
"""The steps that all searches together may take. It is no clock, so every machine agrees."""

STEPS_FOR_A_WORD = 8
"""What a search spends on each word, where following an edge one way is one step."""

_FEWEST_SEARCHES = 16
_SAMPLE_SIZE = 200
_ALL_PAIRS_UP_TO = 1_000


def measure_distances(component: Component, workers: Workers, results: Results) -> int:
    """Returns the steps that it took."""
    graph = component.graph
    cost = len(graph.targets) + STEPS_FOR_A_WORD * len(graph)
    most_searches = max(WORK_BUDGET // cost, _FEWEST_SEARCHES)
    bounds = Bounds(graph)
    _sample(component, bounds, most_searches // 4, workers, results)
    workers.begin("bounding the diameter", most_searches - bounds.searches)
    bounds.tighten(most_searches, workers)

    spent = f"The work budget ran out after {counted(bounds.searches, 'search', 'searches')}."
    for name, (least, most) in (("diameter", bounds.diameter), ("radius", bounds.radius)):
        results.figures[name] = least if least == most else None
        results.figures[f"{name}_bounds"] = [least, most]
        if least < most:
            results.left_out[name] = f"{spent} The {name} is between {least} and {most}."
    if not bounds.longest_are_proven:
        results.sampled["longest_ladders"] = f"{spent} The ladders are the longest that they met."
    _add_ladders(component, bounds.longest, workers, results)
    return cost * bounds.searches


def _sample(
    component: Component, bounds: Bounds, most_searches: int, workers: Workers, results: Results
) -> None:
    """Tally the distances from some words to all others. The bounds learn from each search."""
    size = len(component.graph)
    wanted = size if size <= _ALL_PAIRS_UP_TO else _SAMPLE_SIZE
    sources = draw_sample(size, min(wanted, most_searches))
    pairs: Counter[int] = Counter()
    workers.begin("sampling distances", len(sources))
    for found in workers.map(partial(search, component.graph), sources.tolist()):
        bounds.learn(found)
        pairs.update(dict(enumerate(np.bincount(found.distance)[1:].tolist(), start=1)))

    distances, counts = np.array(sorted(pairs.items()), np.int64).reshape(-1, 2).T
    is_sample = len(sources) < size
    results.tables["distances"] = pa.table(
        {"distance": distances, "pairs": counts, "sampled": np.full(len(counts), is_sample)}
    )
    results.figures["mean_distance"] = ratio((distances * counts).sum(), counts.sum())
    results.figures["distance_sample"] = None
    if is_sample:
        words = component.spell(sources).to_pylist()
        results.figures["distance_sample"] = {"seed": SEED, "sources": words}
        results.sampled["distances"] = (
            f"Distances are measured from {counted(len(sources), 'word')}, drawn with seed {SEED}, "
            "to every other word of the largest component."
        )


def _add_ladders(
    component: Component, ladders: list[FarPair], workers: Workers, results: Results
) -> None:
    routes = best_routes(component, ladders, workers)
    results.add_ranking(
        "longest_ladders",
        start=component.spell([ladder.start for ladder in ladders]),
        end=component.spell([ladder.end for ladder in ladders]),
        par=pa.array([ladder.par for ladder in ladders], pa.int32()),
        route=pa.array(routes, pa.list_(pa.string())),
    )


def best_routes(component: Component, ladders: list[FarPair], workers: Workers) -> list[list[str]]:
    workers.begin("spelling out the longest ladders", len(ladders))
    return list(workers.map(partial(_best_route, component), ladders))


def _best_route(component: Component, ladder: FarPair) -> list[str]:
    """Walk down one compiled search: between such ends, networkx would visit every word."""
    left = search(component.graph, ladder.end).distance
    steps: dict[int, list[int]] = {}
    layer = {ladder.start}
    while layer:
        for node in layer:
            neighbours = component.graph[node]
            steps[node] = neighbours[left[neighbours] < left[node]].tolist()
        layer = {step for node in layer for step in steps[node]}
    routes = ShortestRoutes(ladder.start, ladder.end, ladder.par, dict(reversed(steps.items())))
    return list(component.spell(routes.best(component.rarity)).to_pylist())
