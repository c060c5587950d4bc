"""The pools and packs of Anagram Survival and Wordiff."""

from collections import Counter
from functools import cache
from itertools import pairwise

import numpy as np
import pytest

from wordkiln._base.errors import InputError
from wordkiln._base.settings import DIFFICULTIES, SIZES
from wordkiln._games import pool as pools
from wordkiln._games.contract import game_named
from wordkiln._games.survival.inside import GAMES, WordsInside
from wordkiln._games.survival.plan import common_plan
from wordkiln._games.survival.starts import start_table

GOALS = ("good", "great")
REACT = ["react", "crate", "trace", "cater", "care", "race", "acre", "car", "arc"]


def open_pool(build, game):
    return pools.open_pool(game_named(game), build)


def ranks(pool):
    return {row["start"]: row["rank"] for row in pool.table.to_pylist()}


def fits(inner, outer):
    return not Counter(inner) - Counter(outer)


def key(word):
    return "".join(sorted(word))


def best_play(words):
    """The highest score onward from a word, by trying every class in turn."""
    sizes = Counter(map(key, words))

    @cache
    def entering(letters):
        inside = (each for each in sizes if each != letters and fits(each, letters))
        return sizes[letters] + max(map(entering, inside), default=0)

    return lambda word, used: entering(key(word)) - sum(key(each) == key(word) for each in used)


@pytest.mark.parametrize("seed", [1, 2])
def test_clues_show_exactly_the_words_that_keep_the_score(build_of, random_words, seed):
    words, known = random_words(seed, letters="abc", lengths=(2, 3, 4, 5, 6), size=150)
    pool, onward = open_pool(build_of(words, known), "survival"), best_play(known)
    assert len(pool.table) > 5
    for puzzle in pool.puzzles(pool.table):
        chain = puzzle["common_solution"]
        assert puzzle["max_score"] == best_play(words)(chain[0], chain[:1])
        assert puzzle["common_score"] == onward(chain[0], chain[:1]) == len(puzzle["clues"])
        for turn, clues in enumerate(puzzle["clues"], 1):
            used = chain[:turn]
            legal = [word for word in known if word not in used and fits(word, used[-1])]
            good = [w for w in legal if 1 + onward(w, [*used, w]) == len(chain) - turn]
            patterns = {
                w: "".join("_" if n % 2 else c for n, c in enumerate(w.upper())) for w in good
            }
            assert clues[0] == patterns[chain[turn]]
            assert set(clues) <= set(patterns.values())
            assert len(set(clues)) == len(clues) == min(3, len(set(patterns.values())))


@pytest.mark.parametrize("shapes", [("{}{}xy", "{}{}x"), ("{}{}x", "x{}{}")], ids=["less", "all"])
def test_the_simulated_player_falls_short_as_often_as_the_odds_say(build_of, shapes):
    # From a word with one other inside it, the player fails exactly when that one is missed.
    pairs = [[shape.format(a, b) for shape in shapes] for a in "bcdfg" for b in "hjklm"]
    build = build_of([word for pair in pairs for word in pair])
    scores = WordsInside(build).simulate(np.array([build.number(start) for start, _ in pairs]))
    assert scores.shape == (len(pairs), GAMES)
    assert scores.mean() == pytest.approx(230 / 256, abs=0.025)


def test_difficulty_holds_for_a_player_with_other_luck(english):
    table = english.table("starts", "survival.parquet").to_pandas()
    scores = WordsInside(english).simulate(np.array([*map(english.number, table.start)]), 99)
    means = (table.common_score - scores.mean(axis=1)).groupby(table.difficulty).mean()
    assert means["easy"] + 1 < means["medium"] < means["hard"] - 1


def test_goals_are_what_a_player_with_other_luck_reaches(english, draw):
    puzzles, _ = draw(english, "survival", count=60)
    starts = np.array([english.number(each["start"]) for each in puzzles])
    scores = WordsInside(english).simulate(starts, 99)
    good, great = (np.array([[each["goals"][name]] for each in puzzles]) for name in GOALS)
    assert 0.5 < (scores >= good).mean() < 0.8
    assert 0.1 < (scores >= great).mean() < 0.35
    has_room = great[:, 0] < [each["common_score"] - 1 for each in puzzles]
    assert (scores > great)[has_room].mean() < 0.15
    assert all(0 < p["goals"]["good"] < p["goals"]["great"] < p["common_score"] for p in puzzles)


def test_a_survival_pack_keeps_every_rule(english, draw):
    puzzles, _ = draw(english, "survival", count=90)
    lexicon = english.lexicon
    assert Counter(each["difficulty"] for each in puzzles) == dict.fromkeys(DIFFICULTIES, 30)
    assert all(sum(each["size"] == size for each in puzzles) >= 15 for size in SIZES)
    assert len({key(each["start"]) for each in puzzles}) == 90
    for puzzle in puzzles:
        letters = len(puzzle["start"])
        assert puzzle["size"] == ("short" if letters < 7 else "medium" if letters < 10 else "long")
        assert puzzle["common_score"] >= 6
        assert lexicon.common[[*map(english.number, puzzle["common_solution"])]].all()
        assert not lexicon.sensitive[[*map(english.number, puzzle["solution"])]].any()
        for chain in (puzzle["solution"], puzzle["common_solution"]):
            assert len(set(chain)) == len(chain)
            assert all(fits(inner, outer) for outer, inner in pairwise(chain))


@pytest.mark.parametrize(("start", "is_first"), [("popularly", False), ("popularity", True)])
def test_a_start_whose_first_move_drops_an_ending_is_not_drawn_first(build_of, start, is_first):
    chain = ["popular", "poplar", "polar", "opal", "lap", "pal"]
    pool = open_pool(build_of([start, *chain]), "survival")
    assert ranks(pool) == {start: 0 if is_first else 1}


@pytest.mark.parametrize(("blocked", "rank"), [("alp", 0), ("pal", 1)])
def test_a_chain_that_leads_to_a_well_known_blocked_word_is_not_drawn_first(
    build_of, tmp_path, blocked, rank
):
    (tmp_path / "block.txt").write_text(blocked)
    words = ["popularity", "popular", "poplar", "polar", "opal", "lap", "pa"]
    pool = open_pool(build_of(words, block=tmp_path / "block.txt"), "survival")
    assert ranks(pool) == {"popularity": rank}


def test_a_long_start_that_is_rated_easy_is_not_drawn_first(english):
    starts = np.array([english.number(word) for word in ("planet", "plantation")])
    for others, expected in (([500, 1000, 2000], [0, 1]), ([-1000, -500, 2000], [0, 0])):
        table = start_table(english, starts, np.zeros(2, int), np.full((2, 3), 5), np.array(others))
        assert table["rank"].to_pylist() == expected


def test_starts_from_which_the_player_scores_little_are_not_drawn_first(english):
    starts, games = np.array([english.number("planet")] * 2), np.array([[1, 2, 6], [1, 3, 3]])
    table = start_table(english, starts, np.zeros(2, int), games, np.array([10, 20]))
    assert table["rank"].to_pylist() == [1, 0]


def test_a_wordiff_start_that_rhymes_with_a_blocked_word_is_not_drawn_first(build_of, tmp_path):
    (tmp_path / "block.txt").write_text("zake")
    words = ["cake", "bake", "lake", "make", "take", "wake"]
    words += ["ball", "call", "fall", "hall", "tall", "wall"]
    pool = open_pool(build_of(words, block=tmp_path / "block.txt"), "wordiff")
    assert {start for start, rank in ranks(pool).items() if rank} == set(words[:6])


def test_a_survival_pack_repeats_no_run_of_four_words_within_a_fortnight(english, draw):
    chains = [each["common_solution"] for each in draw(english, "survival", count=21)[0]]
    runs = [{tuple(chain[at : at + 4]) for at in range(len(chain) - 3)} for chain in chains]
    assert all(
        each and each.isdisjoint(set().union(*runs[:at][-14:])) for at, each in enumerate(runs)
    )


def test_a_pack_ends_in_more_ways_than_the_top_scorers_do(english, draw):
    def commonest_ending(chains):
        endings = Counter(key(next(word for word in chain if len(word) <= 4)) for chain in chains)
        return max(endings.values()) / len(chains)

    plan, lexicon = common_plan(english), english.lexicon
    top = np.argsort(-plan.scores * lexicon.common)[:90]
    puzzles, _ = draw(english, "survival", count=90)
    assert commonest_ending([each["common_solution"] for each in puzzles]) < 0.1
    assert commonest_ending([[*map(lexicon.word, plan.chain(word))] for word in top]) > 0.3


def test_a_theme_can_name_any_word_of_a_class(build_of, draw, tmp_path):
    build = build_of(REACT)
    for word in ("trace", "crate"):
        (tmp_path / "theme.txt").write_text(f"{word}\ncar\n")
        puzzles, _ = draw(build, "survival", theme=tmp_path / "theme.txt")
        assert [each["start"] for each in puzzles] == [word]


def test_a_start_whose_best_chain_needs_a_sensitive_word_is_left_out(build_of, draw):
    words = ["spare", "spear", "pears", "reaps", "pear", "reap", "pare", "ape", "pea"]
    assert len(draw(build_of(words), "survival")[0]) == 1
    build = build_of([*words, "rape"])
    puzzles, summary = draw(build, "survival")
    assert not puzzles
    assert "ran dry by rejecting chains with a sensitive word" in summary
    with pytest.raises(InputError, match="sensitive word 'rape'"):
        open_pool(build, "survival").make("spare")


def test_a_typed_start_gives_the_puzzle_that_the_pool_holds(english):
    for game in ("survival", "wordiff"):
        pool = open_pool(english, game)
        for puzzle in pool.puzzles(pool.table[::100]):
            assert pool.make(puzzle["start"].upper()) == puzzle
            assert pool.fault(puzzle) is None


def test_an_old_survival_puzzle_is_faulted_only_when_it_has_become_wrong(build_of):
    def fault(words, known=None):
        return open_pool(build_of(words, known), "survival").fault(puzzle)

    words = ["cart", "act", "cat", "art", "rat"]
    puzzle = open_pool(build_of(words), "survival").make("cart")
    spare = "art" if "act" in puzzle["solution"] else "act"
    assert fault([*words, "dog"]) is None
    assert fault([*words, "at"]) == "max_score is now 3, not 2"
    assert fault(words, ["cart", "act", "art"]) == "common_score is now 1, not 2"
    assert "'cart'" in fault(words[1:])
    assert "clue" in fault([word for word in words if word != spare])


def cliques(sizes):
    """Groups of words that are all neighbours. The first player wins in those of even size."""
    return [
        head * 2 + chr(0x4E00 + 20 * group + place)
        for group, (head, size) in enumerate(zip("bcdfghjk", sizes, strict=False))
        for place in range(size)
    ]


def test_wordiff_gives_each_player_half_and_fewer_replies_are_harder(build_of, draw):
    build = build_of(cliques([6, 6, 7, 8, 9, 10, 11]))
    puzzles, _ = draw(build, "wordiff", count=24)
    assert sum(each["first_player_wins"] for each in puzzles) == 12
    assert Counter(each["difficulty"] for each in puzzles) == dict.fromkeys(DIFFICULTIES, 8)
    for puzzle in puzzles:
        assert puzzle["first_player_wins"] == (puzzle["common_replies"] % 2 == 1)
        assert (puzzle["winning_move"] or "")[:2] == puzzle["start"][:2] * puzzle[
            "first_player_wins"
        ]
    replies = [
        [each["common_replies"] for each in puzzles if each["difficulty"] == difficulty]
        for difficulty in ("hard", "medium", "easy")
    ]
    assert all(max(fewer) < min(more) for fewer, more in pairwise(replies))


def test_wordiff_takes_all_of_a_scarce_winner_and_says_so(build_of, draw):
    puzzles, summary = draw(build_of(cliques([7, 8, 10, 12, 14])), "wordiff", count=42)
    assert Counter(each["first_player_wins"] for each in puzzles) == {False: 7, True: 35}
    assert "too few of one kind" in summary


def test_an_old_wordiff_puzzle_is_faulted_only_when_it_has_become_wrong(build_of):
    def fault(words):
        return open_pool(build_of(words), "wordiff").fault(puzzle)

    puzzle = open_pool(build_of(["cat", "cot"]), "wordiff").make("cat")
    assert fault(["cat", "cot", "bat"]) is None
    assert fault(["cat", "cot", "cog"]) == "the first player now loses"
    assert fault(["cat", "cot", "cog", "bat"]) == "'cot' no longer wins"
    assert "'cot'" in fault(["cat", "bat"])
