import itertools
import random
from functools import cache

import networkx as nx
import pytest

import wordkiln
from wordkiln._games.wordiff import solver as wordiff


def small_game(seed, **settings):
    """A list on three letters, and the graph of its playable words, found by trying every edit."""
    universe = ["".join(w) for size in (2, 3, 4) for w in itertools.product("abc", repeat=size)]
    weights = [{2: 1, 3: 6, 4: 1}[len(word)] for word in universe]
    words = {"aaa", "aab", "aac", *random.Random(seed).choices(universe, weights, k=14)}
    graph = nx.empty_graph(sorted(word for word in words if len(word) >= 3))
    for word in graph:
        for cut, letter in itertools.product(range(len(word)), ["", *"abc"]):
            other = word[:cut] + letter + word[cut + 1 :]
            if other != word and other in graph:
                graph.add_edge(word, other)
    return wordkiln.from_words(words, common="all", no_blocklist=True, **settings)._analysis, graph


def game_tree(graph):
    @cache
    def winning(last, used):
        return {
            word for word in graph[last] if word not in used and not winning(word, used | {word})
        }

    return lambda *played: winning(played[-1], frozenset(played))


@pytest.mark.parametrize("seed", range(25))
def test_outcomes_agree_with_a_search_of_the_whole_game_tree(seed):
    analysis, graph = small_game(seed)
    assert not nx.is_bipartite(graph)
    winning, rows = game_tree(graph), wordiff.outcome_table(analysis).to_pylist()
    assert [row["word"] for row in rows] == list(graph)
    for row in rows:
        assert row["first_player_wins"] == bool(winning(row["word"]))
        assert row["winning_move"] in (winning(row["word"]) or {None})


@pytest.mark.parametrize("seed", range(15))
def test_mid_game_replies_agree_with_the_game_tree(seed):
    analysis, graph = small_game(seed)
    winning, chance, mate = (
        game_tree(graph),
        random.Random(seed),
        wordiff.solve_wordiff(analysis).mate,
    )
    for start in graph:
        played, moves = [], [start]
        while moves:
            played.append(chance.choice(moves))
            replies = wordiff.winning_replies(analysis, [*map(analysis.number, played)], mate)
            assert set(map(analysis.lexicon.word, replies)) == winning(*played)
            moves = sorted(set(graph[played[-1]]) - set(played))


@pytest.mark.parametrize("seed", range(25))
def test_a_winning_move_is_the_best_known_one(seed):
    analysis, graph = small_game(seed)
    rarity = analysis.lexicon.rarity
    rarity[:] = random.Random(seed).sample(range(len(rarity)), len(rarity))
    winning = game_tree(graph)
    for row in wordiff.outcome_table(analysis).to_pylist():
        best = min(winning(row["word"]), key=lambda w: rarity[analysis.number(w)], default=None)
        assert row["winning_move"] == best


def test_following_the_matching_beats_a_random_opponent(wordlists):
    analysis = wordkiln.from_words((wordlists / "popular.txt").read_text().split())._analysis
    solution, chance = wordiff.solve_wordiff(analysis), random.Random(0)
    for start in chance.sample(solution.wins.nonzero()[0].tolist(), 300):
        used, moves = set(), [start]
        while moves:
            theirs = chance.choice(moves)
            ours = int(solution.mate[theirs])
            assert ours in analysis.adjacency[theirs]
            assert ours not in used
            used |= {theirs, ours}
            near = analysis.adjacency[ours].tolist()
            moves = [w for w in near if w not in used and analysis.lexicon.lengths[w] >= 3]


def test_starting_words_are_short_and_common_with_five_common_replies(cli, tmp_path):
    common = ["cat", "bat", "fat", "hat", "mat", "cot", "at", "cast"]
    (tmp_path / "common.txt").write_text("\n".join(common))
    (tmp_path / "list.txt").write_text("\n".join([*common, "vat"]))
    done = cli("wordiff", "--dictionary", "list.txt", "--common", "common.txt")
    # BAT has four common replies: VAT is not common, and AT is too short.
    assert (tmp_path / "outputs/wordiff/starting_words.txt").read_text() == "CAT\n"
    assert "the first player wins from 1 of 8 starts" in done.stdout


@pytest.mark.parametrize(("words", "rows"), [(["at"], 0), (["cat"], 1), (["cat", "horse"], 2)])
def test_nobody_wins_on_a_list_with_no_move(words, rows):
    table = wordiff.outcome_table(wordkiln.from_words(words)._analysis)
    assert table["first_player_wins"].to_pylist() == [False] * rows
