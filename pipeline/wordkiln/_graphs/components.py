"""The connected components of the edit graph."""

import networkx as nx
import numpy as np

from wordkiln._base.arrays import Ints
from wordkiln._base.workers import Workers
from wordkiln._graphs.adjacency import Adjacency
from wordkiln._graphs.views import bare_view


def label_components(adjacency: Adjacency, workers: Workers) -> Ints:
    """Each word's component, numbered from the largest; equal sizes go by their first word."""
    joined = adjacency.degrees > 0
    linked = adjacency.restricted(joined)
    workers.begin("finding components", len(linked))
    members: list[int] = []
    sizes: list[int] = []
    for component in nx.connected_components(bare_view(linked)):
        members.extend(component)
        sizes.append(len(component))
        workers.advance(len(component))
    numbers = np.empty(len(sizes), np.int32)
    numbers[np.argsort(-np.array(sizes), kind="stable")] = np.arange(len(sizes))
    labels = np.empty(len(adjacency), np.int32)
    labels[np.flatnonzero(joined)[members]] = np.repeat(numbers, sizes)
    labels[~joined] = len(sizes) + np.arange(len(adjacency) - len(linked))
    return labels
