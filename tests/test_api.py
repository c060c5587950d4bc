"""The public API, on lists small enough to work out by hand."""

import copy
import pickle
import random
import subprocess
import sys
from collections import Counter
from itertools import permutations

import networkx as nx
import pytest
from pandas.testing import assert_frame_equal

import wordkiln

WORDS = ["cat", "cot", "cog", "dog", "coat", "act", "at", "taco", "zebra", "zebras", "quiz"]
PLAIN = {"common": "all", "no_blocklist": True}


@pytest.fixture(scope="module")
def words():
    return wordkiln.from_words(WORDS, **PLAIN)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("api")
    (folder / "list.txt").write_text("\n".join(WORDS))
    source = folder / "list.txt"
    return wordkiln.build("survival", "wordiff", dictionary=source, out=folder / "out", **PLAIN)


@pytest.fixture(params=["words", "built"])
def either(request):
    return request.getfixturevalue(request.param)


def test_every_public_name_exists_and_is_documented():
    names = set(wordkiln.__all__) - {"__version__"}
    assert all(getattr(wordkiln, name).__doc__ for name in names)
    assert not hasattr(wordkiln, "Analysis")


def test_importing_the_package_loads_no_heavy_library():
    code = "import sys, wordkiln; print({'numpy', 'networkx', 'pandas'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_a_word_list_is_a_sorted_collection_that_ignores_case(either):
    assert list(either) == sorted(WORDS)
    assert len(either) == len(WORDS)
    assert "CAT" in either
    assert "cut" not in either
    assert 3 not in either


def test_route_gives_the_best_ladder(either):
    assert either.route("CAT", "dog") == wordkiln.Route(3, ("cat", "cot", "cog", "dog"), 1)
    assert either.route("cat", "cat") == wordkiln.Route(0, ("cat",), 1)


def test_all_routes_come_in_alphabetical_order_up_to_the_limit():
    square = wordkiln.from_words(["cat", "cot", "bat", "bot"], **PLAIN)
    routes = [("cat", "bat", "bot"), ("cat", "cot", "bot")]
    assert square.all_routes("cat", "bot") == routes
    assert square.all_routes("cat", "bot", limit=1) == routes[:1]


def test_score_takes_a_word_or_any_letters(either):
    assert either.score("coat").solution == ("coat", "taco", "act", "cat", "at")
    assert either.score("coat").max_score == 4
    assert either.score("xcoat").max_score == 5


def test_an_unknown_word_comes_with_suggestions(either):
    with pytest.raises(wordkiln.UnknownWordError) as caught:
        either.route("zebrs", "cat")
    assert "zebra" in caught.value.suggestions


def test_words_in_different_components_have_no_route(either):
    with pytest.raises(wordkiln.NoRouteError):
        either.route("cat", "zebra")


def test_the_edit_graph_has_words_and_moves(either):
    graph = either.edit_graph()
    assert type(graph) is nx.Graph
    assert list(graph) == sorted(WORDS)
    assert graph.nodes["zebra"] == {"length": 5, "common": True, "sensitive": False, "component": 1}
    assert dict(graph["cat"]) == {
        "at": {"move": "insert-delete"},
        "coat": {"move": "insert-delete"},
        "cot": {"move": "replace"},
    }


def test_parts_of_the_edit_graph_are_what_networkx_would_cut_out(either):
    whole = either.edit_graph().copy()
    for radius in range(4):
        part = either.edit_graph("DOG", radius=radius)
        assert nx.utils.graphs_equal(part, nx.ego_graph(whole, "dog", radius))
    for component in (1, "zebras"):
        assert list(either.edit_graph(component=component).edges) == [("zebra", "zebras")]


def test_the_anagram_graph_has_classes_and_their_words(either):
    graph = either.anagram_graph()
    assert type(graph) is nx.DiGraph
    assert graph.nodes["acot"]["words"] == ("coat", "taco")
    assert graph.nodes["acot"]["max_score"] == 4
    assert set(graph["acot"]) == {"act", "cot"}
    assert set(either.anagram_graph("cat").edges) == {("acot", "act"), ("act", "at")}
    assert set(either.anagram_graph(component="cot")) == {"acot", "act", "at", "cot"}


@pytest.mark.parametrize("seed", range(5))
def test_the_anagram_graph_is_the_transitive_reduction_of_fitting_inside(seed):
    chance = random.Random(seed)
    listed = {"".join(chance.choices("abcde", k=chance.randint(2, 7))) for _ in range(80)}
    keys = {"".join(sorted(word)) for word in listed}
    fits = nx.DiGraph((a, b) for a, b in permutations(keys, 2) if Counter(b) < Counter(a))
    graph = wordkiln.from_words(listed, **PLAIN).anagram_graph()
    assert set(graph) == keys
    assert set(graph.edges) == set(nx.transitive_reduction(fits).edges)


@pytest.mark.parametrize("name", ["edit_graph", "anagram_graph"])
def test_a_view_refuses_changes_that_its_copies_take(words, name):
    view = getattr(words, name)()
    with pytest.raises(nx.NetworkXError):
        view.add_node("new")
    with pytest.raises(nx.NetworkXError, match="copy"):
        nx.set_node_attributes(view, 1, "weight")
    for graph in (view.copy(), view.to_directed(), getattr(words, name)("cat")):
        nx.set_node_attributes(graph, 1, "weight")
        assert graph.nodes["at"]["weight"] == 1


@pytest.mark.parametrize("name", ["edit_graph", "anagram_graph"])
def test_a_view_survives_pickling_and_deep_copying(either, name):
    view = getattr(either, name)()
    for twin in (pickle.loads(pickle.dumps(view)), copy.deepcopy(view)):
        assert nx.utils.graphs_equal(twin.copy(), view.copy())


def test_tables_in_memory_equal_those_of_a_build(words, built):
    assert "wordiff/outcomes" in words.table_names()
    for name in words.table_names():
        assert_frame_equal(words.table(name), built.table(name))


def test_a_build_opens_again_from_its_path(built):
    assert wordkiln.open_build(str(built.path)).route("cat", "dog").par == 3


def test_what_was_not_built_names_the_command_that_builds_it(built, tmp_path):
    with pytest.raises(wordkiln.BuildError, match="wordkiln stats"):
        built.stats()
    with pytest.raises(wordkiln.BuildError, match="wordkiln ladders"):
        built.table("ladders/routes")
    with pytest.raises(wordkiln.BuildError, match="wordkiln build"):
        wordkiln.open_build(tmp_path)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda words: words.table("edges"), "graph/edges"),
        (lambda words: words.score("c4t"), "letters only"),
        (lambda words: words.all_routes("cat", "dog", limit=-1), "1 or more"),
        (lambda words: words.edit_graph("cat", radius=-1), "from 0 up"),
        (lambda words: words.edit_graph(radius=2), "needs a word"),
        (lambda words: words.edit_graph("cat", component=0), "not for both"),
        (lambda words: words.edit_graph(component=99), "no component 99"),
        (lambda words: words.anagram_graph("cut"), "not in the dictionary"),
        (lambda _: wordkiln.from_words("cat"), "not one string"),
        (lambda _: wordkiln.from_words([]), "word"),
        (lambda _: wordkiln.from_words(WORDS, count=3), "no effect"),
        (lambda _: wordkiln.from_words(WORDS, move="edit"), "Did you mean 'moves'"),
        (lambda _: wordkiln.build("graphs"), "not a stage"),
    ],
)
def test_bad_input_raises_the_package_s_own_error(words, call, cause):
    with pytest.raises(wordkiln.InputError, match=cause):
        call(words)
