"""The random lexicons, and the figures that networkx gives for them."""

from collections import Counter
from itertools import product
from statistics import fmean, stdev

import networkx as nx
import pytest

import twins
import wordkiln
from wordkiln._analysis.results import Results
from wordkiln._statistics.baseline import FIGURES, add_baseline, shuffled_words

WORDS = twins.random_words(4, "aaaabbcdef", 70)


def spelling_of(words):
    return twins.word_list(words)._analysis.lexicon.spelling


def test_a_random_lexicon_has_distinct_words_of_the_same_lengths_and_letters():
    # Half of all short strings, so that many words come out twice and must be mended.
    words = {*WORDS, *list(product("abcdef", repeat=3))[::2]}
    one, again, other = (shuffled_words(spelling_of(words), seed) for seed in (0, 0, 1))
    assert one == again != other
    for made in (one, other):
        assert Counter(map(len, set(made))) == Counter(map(len, words))
        letters, real = Counter("".join(made)), Counter("".join(map("".join, words)))
        assert [letters[each] for each in sorted(letters)] == [real[each] for each in sorted(real)]


def test_letters_do_not_keep_their_places():
    words = [("x", *rest) for rest in product("abcdefg", repeat=3)]
    made = shuffled_words(spelling_of(words), 0)
    x = max("".join(made))
    assert sum(word[0] == x for word in made) == pytest.approx(len(words) / 4, rel=0.3)


def test_each_figure_stands_beside_the_mean_and_spread_of_the_lexicons(tmp_path):
    (tmp_path / "list.txt").write_text("\n".join(map("".join, WORDS)))
    settings = {"min_length": 1, "no_blocklist": True, "baseline": 3}
    built = wordkiln.build("stats", dictionary=tmp_path / "list.txt", out=tmp_path, **settings)
    graphs = [twins.edit_graph(shuffled_words(spelling_of(WORDS), seed)) for seed in range(3)]
    # Of components of one size, the largest is the one with the first word.
    largest = [each.subgraph(max(nx.connected_components(each), key=len)) for each in graphs]
    stats = built.stats()
    assert stats["baseline"]["lexicons"] == 3
    for name, values in {
        "edges": [each.size() for each in graphs],
        "isolated": list(map(nx.number_of_isolates, graphs)),
        "diameter": list(map(nx.diameter, largest)),
        "mean_distance": list(map(nx.average_shortest_path_length, largest)),
        "average_clustering": list(map(nx.average_clustering, largest)),
        "assortativity": list(map(nx.degree_assortativity_coefficient, largest)),
    }.items():
        mean, spread = fmean(values), stdev(values)
        expected = {"observed": stats[name], "mean": mean, "sd": spread, "lexicons": 3}
        expected |= {"min": min(values), "max": max(values)}
        expected["z"] = (stats[name] - mean) / spread if spread else None
        assert stats["baseline"]["figures"][name] == pytest.approx(expected, abs=1e-3), name
    assert built.table("stats/baseline_lexicons").edges.tolist() == [g.size() for g in graphs]
    assert "This list beside 3 random lexicons" in (tmp_path / "stats/report.html").read_text(
        "utf-8"
    )
    assert "baseline" not in wordkiln.build("stats", out=tmp_path, baseline=0).stats()


def test_a_list_of_every_string_cannot_be_shuffled_whole_and_says_so():
    results = Results(dict.fromkeys(FIGURES))
    add_baseline(twins.word_list(product("abcde", repeat=4))._analysis, 1, results)
    words = results.figures["baseline"]["figures"]["words"]
    assert words["mean"] < 5**4
    assert words["sd"] is words["z"] is None
    assert f"as few as {words['min']} words" in results.sampled["baseline"]
