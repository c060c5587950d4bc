"""The stages whose files are tables and lists of words."""

from collections.abc import Iterator

import networkx as nx

from wordkiln._verify import puzzles
from wordkiln._verify.plain_graph import move_between
from wordkiln._verify.published import BuildFiles, Fault, faults_at


def check_dictionary(build: BuildFiles) -> Iterator[Fault]:
    name = "dictionary/words.parquet"
    words, lengths = build.columns(name, "word", "length")
    if words != sorted(build.letters):
        yield Fault(name, "its words are not distinct and sorted")
    for word, length in zip(words, lengths, strict=True):
        if length != len(build.letters[word]):
            yield Fault(name, f"{word!r} does not have {length} letters")
    for word in sorted(build.common & build.sensitive):
        yield Fault(name, f"{word!r} is both common and sensitive")
    yield from puzzles.check_listing(
        build, "dictionary/words.txt", build.lines("dictionary/words.txt")
    )


def check_graph(build: BuildFiles) -> Iterator[Fault]:
    name, letters, listed = "graph/edges.parquet", build.letters, set()
    for source, target, move in zip(*build.columns(name, "source", "target", "move"), strict=True):
        pair = (min(source, target), max(source, target))
        if not build.graph.has_edge(source, target):
            yield Fault(name, f"{source!r} to {target!r} is not a move")
        elif pair in listed:
            yield Fault(name, f"the edge from {source!r} to {target!r} is there twice")
        elif move != move_between(letters[source], letters[target]):
            yield Fault(name, f"{source!r} to {target!r} is not the move {move!r}")
        listed.add(pair)
    for one, other in build.graph.edges:
        if (min(one, other), max(one, other)) not in listed:
            yield Fault(name, f"the edge from {one!r} to {other!r} is missing")
    yield from _check_components(build)


def _check_components(build: BuildFiles) -> Iterator[Fault]:
    name = "graph/components.parquet"
    words, numbers, degrees = build.columns(name, "word", "component", "degree")
    yield from puzzles.check_listing(build, name, words)
    members: dict[int, set[str]] = {}
    for word, number, degree in zip(words, numbers, degrees, strict=True):
        members.setdefault(number, set()).add(word)
        if word in build.letters and degree != len(build.neighbours[word]):
            yield Fault(name, f"{word!r} does not have {degree} neighbours")
    components = set(map(frozenset, nx.connected_components(build.graph)))
    for number, group in members.items():
        if group not in components:
            yield Fault(name, f"the words of component {number} are not a component")
    if len(members.get(0, ())) != max(map(len, components)):
        yield Fault(name, "component 0 is not the largest")


def check_anagrams(build: BuildFiles) -> Iterator[Fault]:
    name = "anagrams/classes.parquet"
    keys, classes = build.columns(name, "letters", "words")
    yield from puzzles.check_listing(build, name, [word for words in classes for word in words])
    join = build.language.key_separator.join
    for key, words in zip(keys, classes, strict=True):
        for word in words:
            if word in build.letters and join(sorted(build.letters[word])) != key:
                yield Fault(name, f"{word!r} does not have the letters {key!r}")


def check_stats(build: BuildFiles) -> Iterator[Fault]:
    name = "stats/stats.json"
    stats, sizes = build.json(name), list(map(len, nx.connected_components(build.graph)))
    counts = {
        "words": len(build.letters),
        "edges": build.graph.number_of_edges(),
        "components": len(sizes),
        "largest_component": max(sizes),
        "isolated": sizes.count(1),
    }
    yield from faults_at(name, puzzles.differences(stats, **counts))
