"""Figures on the largest component's structure: clustering, cores, bridges and cut words."""

import networkx as nx
import numpy as np

from wordkiln._analysis.results import SEED, Results, draw_sample, highest, ratio
from wordkiln._base.messages import counted
from wordkiln._base.workers import Workers
from wordkiln._graphs.structure import Structure, find_structure
from wordkiln._graphs.views import graph_view
from wordkiln._statistics.component import Component

MOST_EDGES = 1_500_000
"""Above this, a networkx copy of the component takes over a gigabyte, and its passes minutes."""

_CLUSTERING_SAMPLE = 2_000
_NEED_EVERY_EDGE = ("transitivity", "max_core", "max_core_words", "bridges", "cut_words")


def measure_structure(component: Component, workers: Workers, results: Results) -> None:
    results.figures["largest_component_edges"] = component.edges
    workers.begin("measuring the structure", 1)
    if component.edges > MOST_EDGES:
        _estimate(component, results)
    else:
        _record(find_structure(component.graph), component, results)


def _estimate(component: Component, results: Results) -> None:
    sample = draw_sample(len(component.graph), _CLUSTERING_SAMPLE).tolist()
    mean = nx.average_clustering(graph_view(component.graph), sample)
    results.figures["average_clustering"] = ratio(mean, 1)
    results.sampled["average_clustering"] = (
        f"Clustering is the mean over {counted(len(sample), 'word')}, drawn with seed {SEED}."
    )
    reason = (
        "Transitivity, cores, bridges and cut words are left out, as the largest component has "
        f"more than {MOST_EDGES:,} edges."
    )
    results.figures.update(dict.fromkeys(_NEED_EVERY_EDGE))
    results.left_out.update(dict.fromkeys(_NEED_EVERY_EDGE, reason))


def _record(structure: Structure, component: Component, results: Results) -> None:
    triangles, cores, cuts_off, bridges = structure
    # Both measures come from one count of triangles, which is thrice as fast as `nx.clustering`.
    degrees = component.graph.degrees.astype(np.int64)
    pairs = degrees * (degrees - 1) // 2
    cut_words = highest(cuts_off, len(cuts_off))
    results.figures.update(
        average_clustering=ratio((triangles / np.maximum(pairs, 1)).sum(), len(pairs)),
        transitivity=ratio(triangles.sum(), pairs.sum()),
        max_core=int(cores.max()),
        max_core_words=int((cores == cores.max()).sum()),
        cut_words=len(cut_words),
        bridges=len(bridges),
    )
    results.add_tally("cores", "core", "words", cores)
    results.add_ranking(
        "top_cut_words", word=component.spell(cut_words), cuts_off=cuts_off[cut_words]
    )
    ones, others, smaller_sides = bridges.T
    results.add_ranking(
        "top_bridges",
        source=component.spell(ones),
        target=component.spell(others),
        cuts_off=smaller_sides,
    )
