"""The stages whose files are tables and lists of words."""

from collections.abc import Iterator
from typing import Any

import networkx as nx

from wordkiln._verify import puzzles
from wordkiln._verify.published import Fault, Published, faults_at
from wordkiln._verify.wordiff import Referee

_MOVE_BY_GROWTH = {-1: "delete", 0: "replace", 1: "insert"}


def check_dictionary(build: Published) -> Iterator[Fault]:
    name = "dictionary/words.parquet"
    words, lengths = build.columns(name, "word", "length")
    if words != sorted(build.letters):
        yield Fault(name, "its words are not distinct and sorted")
    for word, length in zip(words, lengths, strict=True):
        if length != len(build.letters[word]):
            yield Fault(name, f"{word!r} does not have {length} letters")
    for word in sorted(build.common & build.sensitive):
        yield Fault(name, f"{word!r} is both common and sensitive")
    yield from _check_listing(build, "dictionary/words.txt", build.lines("dictionary/words.txt"))


def _check_listing(build: Published, name: str, words: list[str]) -> Iterator[Fault]:
    """A file that should hold each accepted word once."""
    yield from (Fault(name, flaw) for flaw in puzzles.unaccepted(build, words))
    yield from (
        Fault(name, f"{word!r} is missing") for word in sorted(build.letters.keys() - words)
    )
    if len(words) != len(set(words)):
        yield Fault(name, "it holds a word twice")


def check_graph(build: Published) -> Iterator[Fault]:
    name, letters, listed = "graph/edges.parquet", build.letters, set()
    for source, target, move in zip(*build.columns(name, "source", "target", "move"), strict=True):
        pair = (min(source, target), max(source, target))
        if not build.graph.has_edge(source, target):
            yield Fault(name, f"{source!r} to {target!r} is not a move")
        elif pair in listed:
            yield Fault(name, f"the edge from {source!r} to {target!r} is there twice")
        elif move != _MOVE_BY_GROWTH[len(letters[target]) - len(letters[source])]:
            yield Fault(name, f"{source!r} to {target!r} is not the move {move!r}")
        listed.add(pair)
    for one, other in build.graph.edges:
        if (min(one, other), max(one, other)) not in listed:
            yield Fault(name, f"the edge from {one!r} to {other!r} is missing")
    yield from _check_components(build)


def _check_components(build: Published) -> Iterator[Fault]:
    name = "graph/components.parquet"
    words, numbers, degrees = build.columns(name, "word", "component", "degree")
    yield from _check_listing(build, name, words)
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


def check_anagrams(build: Published) -> Iterator[Fault]:
    name = "anagrams/classes.parquet"
    keys, classes = build.columns(name, "letters", "words")
    yield from _check_listing(build, name, [word for words in classes for word in words])
    for key, words in zip(keys, classes, strict=True):
        for word in words:
            if word in build.letters and "".join(sorted(build.letters[word])) != key:
                yield Fault(name, f"{word!r} does not have the letters {key!r}")


def check_survival(build: Published) -> Iterator[Fault]:
    name = "survival/scores.parquet"
    rows = build.rows(name)
    yield from _check_listing(build, name, [row["word"] for row in rows])
    for row in rows:
        if (word := row["word"]) in build.letters:
            best, common = build.scores.of(word), build.common_scores.of(word)
            yield from faults_at(
                f"{name}, {word}", puzzles.differences(row, max_score=best, common_score=common)
            )

    starts = []
    for name in ("survival/starting_words.txt", "survival/solutions.txt"):
        claims = [_claim(build, line) for line in build.lines(name)]
        for line, claim in enumerate(claims, 1):
            flaws = puzzles.unaccepted(build, puzzles.words_of(claim))
            flaws = flaws or [
                *puzzles.survival_flaws(build, claim),
                *puzzles.uncommon(build, claim),
            ]
            yield from faults_at(f"{name}, line {line}", flaws)
        starts.append([claim["start"] for claim in claims])
    if starts[0] != starts[1]:
        yield Fault(name, "its starting words are not those of starting_words.txt")


def _claim(build: Published, line: str) -> dict[str, Any]:
    """`REACT 9` or `REACT REACT,CRATE,...` in the shape of a puzzle."""
    start, _, rest = line.partition(" ")
    fold = build.language.fold
    if rest.isdecimal():
        return {"start": fold(start), "max_score": int(rest)}
    return {"start": fold(start), "solution": [fold(word) for word in rest.split(",")]}


def check_pool(build: Published, referee: Referee, game: str, name: str) -> Iterator[Fault]:
    for row in build.rows(name):
        if game == "ladder":
            row["solution"] = row["route"]
        flaws = [*puzzles.puzzle_flaws(build, referee, game, row), *puzzles.uncommon(build, row)]
        yield from faults_at(f"{name}, {puzzles.label(row)}", flaws)


def check_stats(build: Published) -> Iterator[Fault]:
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
    for row in stats.get("longest_ladders") or ():
        ladder = {**row, "solution": row["route"]} if row.get("route") else row
        flaws = puzzles.unaccepted(build, puzzles.words_of(ladder))
        yield from faults_at(
            f"{name}, {puzzles.label(row)}", flaws or puzzles.ladder_flaws(build, ladder)
        )
    for row in stats.get("top_scores") or ():
        claim = {**row, "start": row["word"]}
        flaws = puzzles.unaccepted(build, puzzles.words_of(claim))
        yield from faults_at(
            f"{name}, {row['word']}", flaws or puzzles.survival_flaws(build, claim)
        )
