"""The ladder search against networkx, and the rules of a ladder pack."""

import json
from collections import Counter
from functools import cache
from itertools import combinations, pairwise

import networkx as nx
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pytest

from wordkiln._analysis.analysis import StoredBuild
from wordkiln._base.errors import InputError, NoRouteError
from wordkiln._base.settings import DIFFICULTIES
from wordkiln._base.workers import Workers
from wordkiln._games.ladder.finder import LadderFinder
from wordkiln._games.ladder.pool import LadderPool
from wordkiln._games.pool import WHOLE_POOL
from wordkiln._games.rejections import Rejections

CHAIN = ["cat", "cot", "cog", "dog"]


@cache
def edits(one, other):
    if not one or not other:
        return len(one + other)
    replaced = edits(one[1:], other[1:]) + (one[0] != other[0])
    return min(replaced, edits(one[1:], other) + 1, edits(one, other[1:]) + 1)


def replacements(one, other):
    return sum(map(str.__ne__, one, other)) if len(one) == len(other) else None


def uses(puzzles):
    return Counter(puzzle[end] for puzzle in puzzles for end in ("start", "end"))


def by_ends(build):
    return {(row["start"], row["end"]): row for row in LadderPool(build).table.to_pylist()}


def finder_of(build):
    return LadderFinder(build, LadderPool(build).topics.clues, build.lexicon.common)


def rejected(build):
    return json.loads(build.folder.file("ladders", "rejected.json").read_bytes())["rejected"]


def is_stem(stem, word):
    """What counts as a form of a word, in a language that has no data."""
    return word.startswith(stem) and len(stem) >= max(3, len(word) - 3)


@pytest.mark.parametrize(
    ("seed", "moves", "apart"),
    [(1, "edit", edits), (2, "edit", edits), (3, "replace", replacements)],
)
def test_a_small_list_yields_every_good_ladder_with_exact_facts(
    build_of, random_words, seed, moves, apart
):
    words, known = random_words(seed, size=130 if moves == "edit" else 220)
    graph = nx.Graph(pair for pair in combinations(words, 2) if apart(*pair) == 1)
    pool = by_ends(build_of(words, known, ("ladders",), moves=moves, language="zxx"))

    over_all = dict(nx.shortest_path_length(graph))
    good = {
        frozenset((one, other))
        for one, pars in nx.shortest_path_length(graph.subgraph(known))
        for other, par in pars.items()
        if 3 <= par <= 8 and par == over_all[one][other]
        if not is_stem(one, other) and not is_stem(other, one)
    }
    assert len(good) > 366
    assert sorted(map(sorted, pool)) == sorted(map(sorted, good))
    for (start, end), ladder in pool.items():
        routes = list(nx.all_shortest_paths(graph, start, end))
        assert ladder["solution"] == min(route for route in routes if set(route) <= set(known))
        assert (ladder["par"], ladder["shortest_routes"]) == (len(routes[0]) - 1, len(routes))
        assert ladder["detour"] == ladder["par"] - apart(start, end)


def test_stored_routes_are_the_cheapest_that_networkx_finds(english):
    pool, lexicon = LadderPool(english), english.lexicon
    costs, graph = finder_of(english).costs, nx.Graph(english.graph.edges)
    for puzzle in pool.puzzles(pool.table[::60]):
        ends = map(english.number, (puzzle["start"], puzzle["end"]))
        routes = nx.all_shortest_paths(graph, *ends)
        best = min(routes, key=lambda route: (costs[route].sum(), route))
        assert puzzle["solution"] == [lexicon.word(word) for word in best]
        assert lexicon.common[best].all()
        assert lexicon.rarity[english.number(puzzle["rarest_word"])] == max(
            lexicon.rarity[best[1:-1]]
        )
        assert pool.make(puzzle["start"].upper(), puzzle["end"]) == puzzle


def test_the_number_of_threads_changes_no_ladder(english):
    pool = LadderPool(StoredBuild(english.folder, Workers(1)))
    assert pool.candidates(WHOLE_POOL, Rejections()).to_pylist() == pool.table.to_pylist()


def test_the_simulated_player_does_clearly_worse_at_each_difficulty(english):
    finder, pool = finder_of(english), LadderPool(english).table
    easy, medium, hard = (
        finder.success(pool.filter(pc.field("difficulty") == difficulty)[::5], 3, seed=77)
        for difficulty in ("easy", "medium", "hard")
    )
    assert easy > medium + 0.1 > hard + 0.2


def test_the_simulated_player_knows_no_uncommon_word(build_of):
    build = build_of(CHAIN, ["cat", "cot", "dog"], ("ladders",))
    ladder = pa.table({"start": ["cat"], "end": ["dog"], "par": [3]})
    assert finder_of(build).success(ladder, 50, seed=1) == 0


def test_a_pack_keeps_every_rule(english, draw):
    puzzles, _ = draw(english, "ladder")
    accepted = set(english.lexicon.words)
    assert Counter(each["difficulty"] for each in puzzles) == dict.fromkeys(DIFFICULTIES, 100)
    assert len({frozenset((each["start"], each["end"])) for each in puzzles}) == 300
    for at, puzzle in enumerate(puzzles):
        assert uses([puzzle]).keys().isdisjoint(uses(puzzles[:at][-30:]))
    lengths = Counter(map(len, uses(puzzles)))
    assert {3, 4, 5, 6} <= lengths.keys() <= {3, 4, 5, 6, 7}
    assert not [
        word for word in uses(puzzles) if word[-1] == "s" != word[-2] and word[:-1] in accepted
    ]
    for puzzle in puzzles:
        assert 3 <= puzzle["par"] <= (5 if puzzle["difficulty"] == "easy" else 8)
        moves = (sorted(move, key=len) for move in pairwise(puzzle["solution"]))
        assert sum(b == a + "s" or (b == a + "d" and a[-1] == "e") for a, b in moves) <= 1


@pytest.mark.parametrize(
    ("filters", "pars", "lengths"),
    [
        ({"par": (2, 2)}, {2}, range(3, 8)),
        ({"par": (11, 14)}, range(11, 15), range(3, 8)),
        ({"length": (8, 8)}, range(3, 11), {8}),
        ({"par": (4, 6), "length": (5, 5), "difficulty": ("medium",)}, range(4, 7), {5}),
    ],
)
def test_filters_are_served_even_where_the_pool_cannot(english, draw, filters, pars, lengths):
    puzzles, _ = draw(english, "ladder", count=12, **filters)
    assert len(puzzles) == 12
    assert {each["par"] for each in puzzles} <= set(pars)
    assert set(map(len, uses(puzzles))) <= set(lengths)
    assert max(uses(puzzles).values()) <= 2
    for each in puzzles:
        ends = map(english.number, (each["start"], each["end"]))
        assert nx.shortest_path_length(english.graph, *ends) == each["par"]


def test_a_theme_gives_both_ends_and_names_its_unusable_words(english, draw, tmp_path, caplog):
    theme = {"cat", "rat", "lion", "seal", "toad", "snail", "otter", "ant", "ape", "deer", "cod"}
    (tmp_path / "theme.txt").write_text("\n".join([*theme, "ZEBRA"]).upper())
    puzzles, _ = draw(english, "ladder", count=6, theme=tmp_path / "theme.txt")
    assert len(puzzles) == 6
    assert set(uses(puzzles)) <= theme
    assert max(uses(puzzles).values()) <= 2
    assert "zebra" in caplog.text


def test_the_ends_of_a_short_list_rest_as_long_as_they_can(build_of, random_words, draw):
    words, _ = random_words(4, size=100, lengths=(3, 4))
    puzzles, summary = draw(
        build_of(words, stages=("ladders",)), "ladder", count=120, difficulty=("easy",)
    )
    assert len(puzzles) == 120
    # Anagrams rest as one word. At two ends a place, taking strict turns would give each set of
    # letters a gap of half their number, which is less than the 30 places that it should rest.
    last, gaps = {}, []
    for at, puzzle in enumerate(puzzles):
        ends = ["".join(sorted(word)) for word in uses([puzzle])]
        gaps += [at - last[letters] for letters in ends if letters in last]
        last |= dict.fromkeys(ends, at)
    in_turns = len({"".join(sorted(word)) for word in words}) / 2
    assert np.median(gaps) >= 0.9 * in_turns
    assert min(gaps) > 14
    assert "looser rules" in summary


def test_a_dry_pack_holds_what_there_is_and_names_the_filter(build_of, draw):
    build = build_of(CHAIN, stages=("ladders",))
    puzzles, summary = draw(build, "ladder")
    assert [sorted(each["solution"]) for each in puzzles] == [sorted(CHAIN)]
    assert "only 1 of 300" in summary
    for filters, flag in (({"par": (4, 6)}, "--par 4-6"), ({"length": (5, 5)}, "--length 5")):
        puzzles, summary = draw(build, "ladder", **filters)
        assert not puzzles
        assert flag in summary.partition("ran dry")[2].splitlines()[0]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["take", "tale", "tall", "toll", "tool", "took"], "pairs that are forms of one word"),
        (["cat", "cats", "cots", "dots", "dot"], "routes that lean on endings"),
        (["cold", "cord", "card", "cards"], "plurals"),
    ],
)
def test_a_dull_ladder_is_rejected_and_counted(build_of, words, reason):
    build = build_of(words, stages=("ladders",))
    assert {words[0], words[-1]} not in map(set, by_ends(build))
    assert rejected(build)["ladder"][reason] >= 1


def test_english_endings_mean_nothing_in_another_language(build_of):
    build = build_of(
        ["mal", "mas", "más", "mes", "pes", "pies"], stages=("ladders",), language="zxx"
    )
    assert {"mal", "pies"} in map(set, by_ends(build))


def test_a_typed_ladder_is_refused_with_the_reason(build_of):
    pool = LadderPool(build_of(["tape", "rape", "ripe", "moon"], stages=("ladders",)))
    for ends, error, why in (
        (("tape", "ripe"), InputError, "sensitive word 'rape'"),
        (("tape", "moon"), NoRouteError, "No route"),
        (("tape", "TAPE"), InputError, "two different"),
    ):
        with pytest.raises(error, match=why):
            pool.make(*ends)


def test_a_typed_ladder_that_needs_an_uncommon_word_gets_a_warning(build_of, caplog):
    pool = LadderPool(build_of(CHAIN, ["cat", "cot", "dog"], ("ladders",)))
    assert pool.make("cat", "dog")["solution"] == CHAIN
    assert "uncommon word 'cog'" in caplog.text


def test_an_old_ladder_is_faulted_only_when_it_has_become_wrong(build_of):
    def pool(words, **settings):
        return LadderPool(build_of(words, stages=("ladders",), **settings))

    route = ["cat", "cart", "card", "cord"]
    puzzle = pool(route).make("cat", "cord")
    assert pool([*route, "cad"]).fault(puzzle) is None
    assert "'cart'" in pool(["cat", "cad", "card", "cord"]).fault(puzzle)
    assert "not a move" in pool(route, moves="replace").fault(puzzle)
    long_way = pool(["cat", "bat", "bag", "bog", "cog"]).make("cat", "cog")
    assert pool([*long_way["solution"], "cot"]).fault(long_way) == "par is now 2, not 4"
