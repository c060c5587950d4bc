"""The two graphs as users meet them: with words for nodes, and with attributes."""

from typing import Any

import networkx as nx

from wordkiln._analysis import Analysis
from wordkiln._errors import InputError
from wordkiln._graphs.views import NamedNodes, digraph_view, graph_view


def edit_graph(analysis: Analysis, around: str | None, radius: int) -> "nx.Graph[str]":
    lexicon, components = analysis.lexicon, analysis.components

    def describe_word(word: int) -> dict[str, Any]:
        return {
            "length": int(lexicon.lengths[word]),
            "common": bool(lexicon.common[word]),
            "sensitive": bool(lexicon.sensitive[word]),
            "component": int(components[word]),
        }

    def describe_edge(one: int, other: int) -> dict[str, Any]:
        same_length = lexicon.lengths[one] == lexicon.lengths[other]
        return {"move": "replace" if same_length else "insert-delete"}

    graph = graph_view(analysis.adjacency, NamedNodes(lexicon.words, describe_word, describe_edge))
    if around is None:
        return graph
    centre = lexicon.word(analysis.number(around))
    return part_of(graph, _within(graph, centre, radius))


def anagram_graph(analysis: Analysis, around: str | None, radius: int) -> "nx.DiGraph[str]":
    lexicon, classes, best = analysis.lexicon, analysis.classes, analysis.survival.best

    def describe_class(number: int) -> dict[str, Any]:
        words = classes.members[number]
        return {
            "words": tuple(map(lexicon.word, words)),
            "length": int(lexicon.lengths[words[0]]),
            "common": bool(lexicon.common[words].any()),
            "max_score": int(best[number]) - 1,
        }

    keys = classes.keys.texts().to_pylist()
    graph = digraph_view(analysis.arrows, NamedNodes(keys, describe_class))
    if around is None:
        return graph
    centre = keys[classes.class_of[analysis.number(around)]]
    above = _within(nx.reverse_view(graph), centre, radius)
    return nx.DiGraph(part_of(graph, _within(graph, centre, radius) | above))


def part_of(graph: "nx.Graph[str]", nodes: set[str]) -> "nx.Graph[str]":
    """An ordinary graph on these nodes, in sorted order; `subgraph` would follow the hash seed."""
    part = type(graph)()
    part.add_nodes_from((node, graph.nodes[node]) for node in sorted(nodes))
    part.add_edges_from(edge for edge in graph.edges(sorted(nodes), data=True) if edge[1] in nodes)
    return part


def _within(graph: "nx.Graph[str]", centre: str, radius: int) -> set[str]:
    if radius < 0:
        raise InputError(f"The radius must be 0 or more, not {radius}.")
    return set(nx.single_source_shortest_path_length(graph, centre, radius))
