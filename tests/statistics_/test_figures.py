"""Figures against networkx on the exported graph read back."""

import json
from collections import Counter, defaultdict
from itertools import product
from statistics import fmean

import networkx as nx
import pytest

import wordkiln
from wordkiln._analysis.results import Results
from wordkiln._games.survival.plan import best_plan
from wordkiln._statistics import distances, structure
from wordkiln._statistics.counts import count_edit_graph
from wordkiln._statistics.structure import Component

PLAIN = {"common": "all", "no_blocklist": True}
COUNTS = ["words", "edges", "components", "largest_component", "isolated"]


def distance_figures(words):
    analysis, results = words._analysis, Results()
    count_edit_graph(analysis, results)
    distances.measure_distances(Component.largest(analysis), analysis.workers, results)
    return results.to_json()


def test_where_bounding_saves_nothing_the_budget_ends_the_search(monkeypatch):
    monkeypatch.setattr(distances, "WORK_BUDGET", 1_000_000)
    every_string = map("".join, product("abcdefg", repeat=4))
    figures = distance_figures(wordkiln.from_words(every_string, **PLAIN))
    assert figures["diameter"] is None
    assert figures["diameter_bounds"][0] == 4 < figures["diameter_bounds"][1]
    assert figures["radius_bounds"][0] <= 4 == figures["radius_bounds"][1]
    assert "budget" in figures["left_out"]["diameter"]
    assert "budget" in figures["sampled"]["longest_ladders"]


def test_a_small_component_has_every_distance_counted():
    figures = distance_figures(wordkiln.from_words(["cat", "cot", "cog", "dog"], **PLAIN))
    assert figures["mean_distance"] == pytest.approx((3 * 1 + 2 * 2 + 3) / 6)
    assert figures["distance_sample"] is None
    assert not figures["sampled"]


def test_a_huge_component_has_its_clustering_sampled_and_the_rest_left_out(monkeypatch):
    monkeypatch.setattr(structure, "MOST_EDGES", 3)
    analysis = wordkiln.from_words(["bat", "cat", "hat", "cot"], **PLAIN)._analysis
    results = Results()
    structure.measure_structure(Component.largest(analysis), analysis.workers, results)
    assert results.figures["average_clustering"] == pytest.approx((1 + 1 / 3 + 1 + 0) / 4, abs=1e-6)
    assert results.figures["bridges"] is None
    assert "average_clustering" in results.sampled
    assert {"bridges", "cut_words", "max_core"} <= results.left_out.keys()


@pytest.mark.slow
class TestPopular:
    @pytest.fixture(scope="class")
    @classmethod
    def built(cls, wordlists, tmp_path_factory):
        out = tmp_path_factory.mktemp("popular")
        return wordkiln.build("stats", dictionary=wordlists / "popular.txt", out=out, **PLAIN)

    @pytest.fixture(scope="class")
    @classmethod
    def graph(cls, built, tmp_path_factory):
        path = tmp_path_factory.mktemp("export") / "edit.graphml"
        built.export(path)
        return nx.read_graphml(path)

    @pytest.fixture(scope="class")
    @classmethod
    def largest(cls, graph):
        return graph.subgraph(max(nx.connected_components(graph), key=len)).copy()

    def test_counts(self, built, graph):
        stats, sizes = built.stats(), [len(each) for each in nx.connected_components(graph)]
        counts = [len(graph), graph.size(), len(sizes), max(sizes), nx.number_of_isolates(graph)]
        degrees = dict(graph.degree)
        assert [stats[name] for name in COUNTS] == counts
        assert stats["edges_by_move"] == Counter(move for *_, move in graph.edges(data="move"))
        assert stats["mean_degree"] == close(fmean(degrees.values()))
        assert stats["max_degree"] == max(degrees.values())
        assert dict(rows(built, "component_sizes")) == Counter(sizes)
        assert dict(rows(built, "degrees")) == Counter(degrees.values())
        assert rows(built, "hubs") == ranked(degrees)
        pairs = Counter((len(word), degree) for word, degree in degrees.items())
        assert {row[:2]: row[2] for row in rows(built, "degrees_by_length")} == pairs

    def test_counts_by_length(self, built, graph, largest):
        parts = enumerate(nx.connected_components(graph))
        component = {word: number for number, part in parts for word in part}
        edges = Counter(tuple(sorted(map(len, edge))) for edge in graph.edges)
        assert sum(row["words"] for row in built.stats()["by_length"]) == len(graph)
        for row in built.stats()["by_length"]:
            length = row["length"]
            degrees = dict(graph.degree(word for word in graph if len(word) == length))
            shares = Counter(component[word] for word in degrees)
            assert row == {
                "length": length,
                "words": len(degrees),
                "common_words": len(degrees),
                "isolated": sum(degree == 0 for degree in degrees.values()),
                "in_largest_component": sum(word in largest for word in degrees),
                "in_smaller_components": sum(
                    word not in largest for word in degrees if graph[word]
                ),
                "mean_degree": close(fmean(degrees.values())),
                "max_degree": max(degrees.values()),
                "hub": ranked(degrees)[0][0],
                "replace_edges": edges[length, length],
                "insert_edges": edges[length, length + 1],
                "components": len(shares),
                "largest_component": max(shares.values()),
            }

    def test_structure(self, built, largest):
        stats, cores = built.stats(), Counter(nx.core_number(largest).values())
        assert stats["largest_component_edges"] == largest.size()
        assert stats["average_clustering"] == close(nx.average_clustering(largest))
        assert stats["assortativity"] == close(nx.degree_assortativity_coefficient(largest))
        assert stats["transitivity"] == close(nx.transitivity(largest))
        assert dict(rows(built, "cores")) == cores
        assert (stats["max_core"], stats["max_core_words"]) == max(cores.items())
        bridges = {tuple(sorted(edge)) for edge in nx.bridges(largest)}
        assert {row[:2] for row in rows(built, "top_bridges")} == bridges
        cut_words = set(nx.articulation_points(largest))
        assert {word for word, _ in rows(built, "top_cut_words")} == cut_words
        assert (stats["bridges"], stats["cut_words"]) == (len(bridges), len(cut_words))
        for row in stats["top_cut_words"][:3]:
            rest = nx.restricted_view(largest, [row["word"]], [])
            assert row["cuts_off"] == len(rest) - max(map(len, nx.connected_components(rest)))

    def test_distances(self, built, largest):
        stats, pairs = built.stats(), Counter()
        for source in stats["distance_sample"]["sources"]:
            pairs.update(nx.single_source_shortest_path_length(largest, source).values())
        del pairs[0]
        assert rows(built, "distances") == [(*item, True) for item in sorted(pairs.items())]
        assert stats["mean_distance"] == close(fmean(pairs.elements()))
        assert stats["longest_ladders"][0]["par"] == stats["diameter"]
        for ladder in stats["longest_ladders"]:
            routes = nx.all_shortest_paths(largest, ladder["start"], ladder["end"])
            assert ladder["route"] == min(routes)
            assert ladder["par"] == len(ladder["route"]) - 1

    def test_anagram_figures(self, built, tmp_path):
        built.export(tmp_path / "anagram.csv", "anagram")
        lines = (tmp_path / "anagram.csv").read_text().replace('"', "").splitlines()[1:]
        graph = nx.parse_edgelist(lines, delimiter=",", create_using=nx.DiGraph)
        classes = defaultdict(list)
        for word in built:
            classes[key_of(word)].append(word)
        graph.add_nodes_from(classes)
        best = {}
        for key in reversed(list(nx.topological_sort(graph))):
            best[key] = len(classes[key]) + max((best[inner] for inner in graph[key]), default=0)
        scores = {word: best[key_of(word)] - 1 for word in built}
        sizes = {key: len(words) for key, words in classes.items()}

        stats = built.stats()
        assert (stats["classes"], stats["arrows"]) == (len(graph), graph.size())
        assert stats["words_with_anagrams"] == sum(size for size in sizes.values() if size > 1)
        assert stats["max_score"] == max(scores.values())
        assert stats["mean_score"] == close(fmean(scores.values()))
        assert dict(rows(built, "scores")) == Counter(scores.values())
        assert dict(rows(built, "class_sizes")) == Counter(sizes.values())
        assert rows(built, "top_scores") == ranked(scores)
        largest = [(key, list(words), size) for key, words, size in rows(built, "largest_classes")]
        assert largest == [(key, classes[key], size) for key, size in ranked(sizes)]
        for row in stats["scores_by_length"]:
            own = {word: score for word, score in scores.items() if len(word) == row["length"]}
            assert (row["top_word"], row["max_score"]) == ranked(own)[0]
            assert row["mean_score"] == close(fmean(own.values()))

    def test_the_busiest_classes_are_those_that_most_chains_pass_through(self, built):
        words, plan, passes = list(built), best_plan(built._analysis), Counter()
        for start, word in enumerate(words):
            passes.update({key_of(words[step]) for step in plan.chain(start)} - {key_of(word)})
        assert [(key, count) for key, _, count in rows(built, "busiest_classes")] == ranked(passes)

    def test_games(self, built, expected):
        stats, known = built.stats(), expected["lists"]["popular.txt"]["wordiff"]
        assert stats["wordiff"].items() < known.items()
        outcomes = built.table("wordiff/outcomes")
        winners = Counter(zip(outcomes.word.str.len(), outcomes.first_player_wins, strict=True))
        for length, first, second in rows(built, "wordiff_by_length"):
            assert (first, second) == (winners[length, True], winners[length, False])

        routes = built.table("ladders/routes")
        supply = Counter(zip(routes.par, routes.difficulty, strict=True))
        for par, *counts in rows(built, "ladders_by_par"):
            assert counts == [supply[par, name] for name in ("easy", "medium", "hard")]
        ladder = stats["puzzles"][0]
        assert (ladder["game"], ladder["days"]) == ("ladder", len(routes))
        weeks = min(ladder["easy"] // 2, ladder["medium"] // 3, ladder["hard"] // 2)
        assert ladder["days_in_pattern"] == 7 * weeks

    def test_the_file_has_a_format_version(self, built):
        assert json.loads((built.path / "stats/stats.json").read_bytes())["format_version"] == 1


def rows(built, name):
    return list(built.table(f"stats/{name}").itertuples(index=False, name=None))


def ranked(values):
    return sorted(values.items(), key=lambda item: (-item[1], item[0]))[:100]


def close(value):
    return pytest.approx(value, abs=1e-6)


def key_of(word):
    return "".join(sorted(word))
