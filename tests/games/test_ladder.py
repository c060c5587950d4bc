import itertools
import random

import networkx as nx
import numpy as np
import pytest

from wordkiln._graphs.routes import ShortestRoutes


@pytest.mark.parametrize("seed", range(5))
def test_routes_match_listing_and_ranking_them_all(seed):
    graph = nx.connected_watts_strogatz_graph(30, 4, 0.15, seed=seed)
    rarity = np.array(random.Random(seed).choices(range(4), k=30))
    for start, end in itertools.product(graph, repeat=2):
        every = sorted(nx.all_shortest_paths(graph, start, end))
        routes = ShortestRoutes.between(graph, start, end)
        assert list(routes) == every
        assert routes.count() == len(every)
        assert routes.par == len(every[0]) - 1
        assert routes.best(rarity) == min(every, key=lambda r: max(rarity[r[1:-1]], default=0))
