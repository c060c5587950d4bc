"""Read-only networkx graphs over flat arrays, and components. A view copies nothing."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import Any, NoReturn, TypeVar

import networkx as nx
import numpy as np

from wordkiln._base.arrays import Ints
from wordkiln._base.workers import Workers
from wordkiln._graphs.adjacency import Adjacency

Attributes = dict[str, Any]
V = TypeVar("V")


class ReadOnly(Attributes):
    """Attributes that refuse changes. A view makes them anew each time, so one would be lost."""

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise nx.NetworkXError("This graph is a read-only view. Change its copy() instead.")

    __setitem__ = __delitem__ = __ior__ = update = setdefault = pop = popitem = clear = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        """Copies are plain dictionaries."""
        return dict, (dict(self),)


class _LikeDict(Mapping[Any, V]):
    """A mapping with the further methods of `dict` that networkx calls."""

    __slots__ = ()

    def copy(self) -> dict[Any, V]:
        return dict(self)

    def __repr__(self) -> str:
        return repr(self.copy())


class Nodes(_LikeDict[Attributes]):
    """Nodes and their attributes. Here a node is its own number; a subclass may name them."""

    def __init__(self, count: int) -> None:
        self._count = count

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Any]:
        return iter(range(self._count))

    def __contains__(self, node: Any) -> bool:
        return node in range(self._count)

    def __getitem__(self, node: Any) -> Attributes:
        self.number(node)
        return {}

    def number(self, node: Any) -> int:
        if not 0 <= node < self._count:
            raise KeyError(node)
        return int(node)

    def named(self, numbers: list[int]) -> Sequence[Hashable]:
        return numbers

    def edge(self, source: int, target: int) -> Attributes:
        return {}


class NamedNodes(Nodes):
    """Nodes that are strings, with attributes worked out from their numbers when asked for."""

    def __init__(
        self,
        names: Sequence[str],
        describe_node: Callable[[int], Attributes],
        describe_edge: Callable[[int, int], Attributes] | None = None,
    ) -> None:
        super().__init__(len(names))
        self._names = names
        self._numbers = dict(zip(names, range(len(names)), strict=True))
        self._describe_node = describe_node
        self._describe_edge = describe_edge

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __contains__(self, node: Any) -> bool:
        return node in self._numbers

    def __getitem__(self, node: Any) -> Attributes:
        return self._describe_node(self._numbers[node])

    def number(self, node: Any) -> int:
        return self._numbers[node]

    def named(self, numbers: list[int]) -> Sequence[Hashable]:
        return [self._names[number] for number in numbers]

    def edge(self, source: int, target: int) -> Attributes:
        return self._describe_edge(source, target) if self._describe_edge else ReadOnly()


class _Neighbours(_LikeDict[Attributes]):
    __slots__ = ("_nodes", "_source", "_targets")

    def __init__(self, nodes: Nodes, source: int, targets: list[int]) -> None:
        self._nodes, self._source, self._targets = nodes, source, targets

    def __len__(self) -> int:
        return len(self._targets)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._nodes.named(self._targets))

    def __contains__(self, node: Any) -> bool:
        return node in self._nodes and self._nodes.number(node) in self._targets

    def __getitem__(self, node: Any) -> Attributes:
        target = self._nodes.number(node)
        if target not in self._targets:
            raise KeyError(node)
        return self._nodes.edge(self._source, target)


class _Rows(_LikeDict[_Neighbours]):
    def __init__(self, nodes: Nodes, adjacency: Adjacency) -> None:
        self._nodes, self._offsets, self._targets = nodes, adjacency.offsets, adjacency.targets

    def __len__(self) -> int:
        return len(self._nodes)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._nodes)

    def __contains__(self, node: Any) -> bool:
        return node in self._nodes

    def __getitem__(self, node: Any) -> _Neighbours:
        number = self._nodes.number(node)
        row = self._targets[self._offsets.item(number) : self._offsets.item(number + 1)]
        return _Neighbours(self._nodes, number, row.tolist())


class _BareRows(_Rows):
    def __init__(self, nodes: Nodes, adjacency: Adjacency) -> None:
        super().__init__(nodes, adjacency)
        self._bounds, self._ends = adjacency.offsets.data, adjacency.targets.data

    def __getitem__(self, node: int) -> Any:
        return self._ends[self._bounds[node] : self._bounds[node + 1]]


def graph_view(adjacency: Adjacency, nodes: Nodes | None = None) -> "nx.Graph[Any]":
    """An undirected graph, whose nodes are numbers unless `nodes` names them."""
    nodes = Nodes(len(adjacency)) if nodes is None else nodes
    graph: nx.Graph[Any] = nx.Graph()
    return _frozen(graph, _node=nodes, _adj=_Rows(nodes, adjacency))


def bare_view(adjacency: Adjacency) -> "nx.Graph[int]":
    """A much quicker view, for algorithms that only iterate over each node's neighbours."""
    nodes = Nodes(len(adjacency))
    graph: nx.Graph[int] = nx.Graph()
    return _frozen(graph, _node=nodes, _adj=_BareRows(nodes, adjacency))


def digraph_view(arrows: Adjacency, nodes: Nodes) -> "nx.DiGraph[Any]":
    graph: nx.DiGraph[Any] = nx.DiGraph()
    _frozen(graph, _node=nodes, _succ=_Rows(nodes, arrows), _pred=_Rows(nodes, arrows.reversed()))
    return graph


def _frozen(graph: "nx.Graph[Any]", **mappings: Mapping[Any, Any]) -> "nx.Graph[Any]":
    # networkx makes its own views this way, in `networkx.classes.graphviews`.
    for name, mapping in mappings.items():
        setattr(graph, name, mapping)
    nx.freeze(graph)
    return graph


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
