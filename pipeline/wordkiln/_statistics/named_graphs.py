"""The two graphs for the API and for export: networkx graphs whose nodes are words."""

from dataclasses import dataclass
from functools import partial
from numbers import Integral
from typing import Any, TypeVar

import networkx as nx
import numpy as np

from wordkiln._analysis.analysis import Analysis
from wordkiln._base.arrays import Ints
from wordkiln._base.errors import InputError
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._dictionary.transcribed import TranscribedLexicon
from wordkiln._games.survival.plan import SurvivalPlan, best_plan
from wordkiln._graphs.adjacency import Adjacency
from wordkiln._graphs.letter_classes import LetterClasses
from wordkiln._graphs.moves import MoveRule
from wordkiln._graphs.views import (
    Attributes,
    NamedNodes,
    ReadOnly,
    digraph_view,
    graph_view,
    label_components,
)

G = TypeVar("G", bound="nx.Graph[Any]")


@dataclass(frozen=True)
class Part:
    """Which part of a graph is wanted: a neighbourhood, a component or, with neither, all."""

    around: str | None = None
    radius: int | None = None
    component: int | str | None = None

    def __post_init__(self) -> None:
        if self.around is not None and self.component is not None:
            raise InputError("Ask for the part around a word or for a component, not for both.")
        if self.radius is not None and self.around is None:
            raise InputError("A radius needs a word to be around. Name one, or leave it out.")
        if not isinstance(self.steps, Integral) or self.steps < 0:
            raise InputError(f"The radius must be a whole number from 0 up, not {self.radius!r}.")

    @property
    def steps(self) -> int:
        return 1 if self.radius is None else self.radius


def edit_graph(analysis: Analysis, part: Part) -> "nx.Graph[str]":
    lexicon, components = analysis.lexicon, analysis.components
    describe = partial(describe_word, lexicon, components)
    nodes = NamedNodes(lexicon.words, describe, partial(describe_move, analysis.rule, lexicon))
    graph = graph_view(analysis.adjacency, nodes)
    if part.around is not None:
        return _copy_of(graph, _within(graph, lexicon.word(analysis.number(part.around)), part))
    if part.component is not None:
        inside = _members(analysis, part.component, components, np.arange(len(lexicon)))
        return _copy_of(graph, set(nodes.named(inside)))
    return graph


def anagram_graph(analysis: Analysis, part: Part) -> "nx.DiGraph[str]":
    classes = analysis.classes
    keys = classes.key_texts().to_pylist()
    centre = None if part.around is None else keys[classes.class_of[analysis.number(part.around)]]
    plan = None if isinstance(analysis.lexicon, TranscribedLexicon) else best_plan(analysis)
    nodes = NamedNodes(keys, partial(describe_class, classes, plan))
    graph = digraph_view(arrows := analysis.arrows, nodes)
    if centre is not None:
        above = _within(graph.reverse(copy=False), centre, part)
        return _copy_of(graph, _within(graph, centre, part) | above)
    if part.component is not None:
        either_way = Adjacency.from_edges(len(keys), arrows.sources, arrows.targets)
        components = label_components(either_way, analysis.workers)
        inside = _members(analysis, part.component, components, classes.class_of)
        return _copy_of(graph, set(nodes.named(inside)))
    return graph


def describe_word(lexicon: Lexicon, components: Ints, word: int) -> Attributes:
    return ReadOnly(
        length=int(lexicon.lengths[word]),
        common=bool(lexicon.common[word]),
        sensitive=bool(lexicon.sensitive[word]),
        component=int(components[word]),
        **_spellings(lexicon, [word]),
    )


def describe_move(rule: MoveRule, lexicon: Lexicon, one: int, other: int) -> Attributes:
    return ReadOnly(move=rule.move_of(lexicon, one, other).edge_name)


def describe_class(classes: LetterClasses, plan: SurvivalPlan | None, number: int) -> Attributes:
    lexicon, words = classes.lexicon, classes.members[number].tolist()
    return ReadOnly(
        words=tuple(map(lexicon.word, words)),
        length=int(lexicon.lengths[words[0]]),
        common=any(lexicon.common[word] for word in words),
        sensitive=any(lexicon.sensitive[word] for word in words),
        **({"max_score": int(plan.best[number]) - 1} if plan else {}),
        **_spellings(lexicon, words),
    )


def _spellings(lexicon: Lexicon, words: list[int]) -> Attributes:
    if not isinstance(lexicon, TranscribedLexicon):
        return {}
    return {"spellings": tuple(each for word in words for each in lexicon.spellings_of(word))}


def _members(analysis: Analysis, wanted: int | str, components: Ints, node_of: Ints) -> list[int]:
    """The nodes of the component that has this number, or that holds this word."""
    number = components[node_of[analysis.number(wanted)]] if isinstance(wanted, str) else wanted
    members = np.flatnonzero(components == number)
    if not len(members):
        raise InputError(
            f"There is no component {wanted!r}. They go from 0, the largest, to {components.max()}."
        )
    return list(members.tolist())


def _within(graph: "nx.Graph[str]", centre: str, part: Part) -> set[str]:
    return set(nx.single_source_shortest_path_length(graph, centre, part.steps))


def _copy_of(graph: G, nodes: set[Any]) -> G:
    """An ordinary graph on these nodes, in sorted order; `subgraph` would follow the hash seed."""
    copy = type(graph)()
    copy.add_nodes_from((node, graph.nodes[node]) for node in sorted(nodes))
    copy.add_edges_from(edge for edge in graph.edges(sorted(nodes), data=True) if edge[1] in nodes)
    return copy
