"""The picker, on pools small enough to reason about and against a plain twin."""

import random
from collections import Counter
from itertools import combinations, pairwise

import pyarrow as pa
import pytest

from wordkiln._base.hashing import seed_of
from wordkiln._base.settings import DIFFICULTIES
from wordkiln._games.contract import SAME_WORD, game_named
from wordkiln._puzzles.picker import REUSED, Picker, Place

LADDER, SURVIVAL, WORDIFF = map(game_named, ("ladder", "survival", "wordiff"))
WORDS = ["".join(letters) for letters in combinations("abcdefghijkl", 3)]
TEXTS = pa.list_(pa.string())
SCHEMA = pa.schema(
    {
        **dict.fromkeys(("id", "identity", "difficulty", "start", "end", "topic"), pa.string()),
        **dict.fromkeys(("solution", "common_solution", "clues"), TEXTS),
        "rank": pa.int64(),
        "first_player_wins": pa.bool_(),
    }
)


def puzzle(words, difficulty="easy", kept_for_packs=False, **more):
    start, *end = words.split()
    return {
        "id": f"x{seed_of(words) >> 16:012x}{3 if kept_for_packs else 1:04x}",
        "identity": " ".join(sorted(words.split())),
        "difficulty": difficulty,
        "start": start,
        "end": next(iter(end), None),
        "rank": 0,
        "first_player_wins": False,
        **more,
    }


def picks(game, candidates, days, difficulty="easy", standing=(), salt=0, **options):
    """`standing` has games, each with a day and a puzzle."""
    placed, tables = {}, {game: pa.Table.from_pylist(candidates, SCHEMA)}
    for other, *each in standing:
        placed.setdefault(other, []).append(each)
        tables.setdefault(other, SCHEMA.empty_table())
    places = [Place(game, day, difficulty, seed_of(salt, day)) for day in days]
    return Picker(tables, placed, **options).draw(places)


def starts(game, candidates, *arguments, **options):
    return [
        candidates[pick.row]["start"] for pick in picks(game, candidates, *arguments, **options)
    ]


def test_a_puzzle_returns_only_when_all_are_used_and_then_in_turn():
    drawn = starts(WORDIFF, list(map(puzzle, WORDS[:40])), range(160))
    assert sorted(drawn[:40]) == WORDS[:40]
    assert drawn == drawn[:40] * 4


def test_the_nearest_difficulty_stands_in_before_a_puzzle_returns():
    pool = [puzzle("cat"), puzzle("dog", "medium"), puzzle("emu", "hard")]
    assert starts(WORDIFF, pool, (0, 1000, 2000, 3000), "hard") == ["emu", "dog", "cat", "emu"]


def test_a_rest_gives_way_before_the_difficulty_and_is_reported():
    pool = [puzzle("cat dog"), puzzle("emu owl", "hard")]
    assert picks(LADDER, pool, [30], standing=[(LADDER, 0, puzzle("dog fox"))]) == [
        (0, [SAME_WORD])
    ]


def test_a_rest_gives_way_before_a_puzzle_returns_either_way_round():
    standing = [(LADDER, 0, puzzle("owl emu")), (LADDER, 999, puzzle("dog fox"))]
    drawn = picks(LADDER, [puzzle("cat dog"), puzzle("emu owl")], (1000, 1100), standing=standing)
    assert drawn == [(0, [SAME_WORD]), (1, [REUSED])]


@pytest.mark.parametrize(
    ("other", "one", "another", "rest"),
    [
        (SURVIVAL, {"start": "react"}, {"start": "crate"}, 30),
        (WORDIFF, {"start": "tea"}, {"start": "eat"}, 30),
        (LADDER, {"topic": "Pets"}, {"topic": "Pets"}, 14),
        (LADDER, {"solution": list("abcd")}, {"solution": list("xdcba")}, 30),
        (SURVIVAL, {"common_solution": list("abcd")}, {"solution": list("xabcd")}, 14),
    ],
)
def test_a_firm_rest_holds_both_ways_in_time_and_matters_more_than_rank(other, one, another, rest):
    game = SURVIVAL if other is WORDIFF else other
    tail = " pig" * (game is LADDER)
    alike = puzzle(one.get("start", "cat") + tail) | one
    standing = [(other, 400, puzzle(another.get("start", "hen") + " ox" * bool(tail)) | another)]
    pool = [alike, puzzle("emu" + " owl" * bool(tail), rank=1)]
    days = (399 - rest, 400 - rest, 400 + rest, 401 + rest)
    assert [picks(game, pool, [day], standing=standing)[0].row for day in days] == [0, 1, 1, 0]


def test_a_clue_comes_twice_before_another_comes_three_times():
    pool = [
        puzzle(f"{a} {b}", clues=[a[0]]) for a, b in zip(WORDS[:80], WORDS[:99:-1], strict=False)
    ]
    for salt in range(5):
        drawn = starts(LADDER, pool, range(0, 200, 50), salt=salt)
        assert Counter(start[0] for start in drawn) == {"a": 2, "b": 2}


def test_packs_and_days_each_take_their_own_share_first():
    pool = [puzzle("cat"), puzzle("dog", kept_for_packs=True), puzzle("emu", rank=1)]
    assert starts(WORDIFF, pool, range(3)) == ["cat", "emu", "dog"]
    assert starts(WORDIFF, pool, range(3), for_pack=True) == ["dog", "cat", "emu"]


def test_a_newcomer_to_a_spent_pool_is_not_drawn_day_after_day():
    standing = [(WORDIFF, day, puzzle(WORDS[day % 50])) for day in range(150)]
    drawn = starts(WORDIFF, list(map(puzzle, WORDS[:51])), range(150, 300), standing=standing)
    days = [day for day, word in enumerate(drawn) if word == WORDS[50]]
    assert days[0] == 0
    assert {later - earlier for earlier, later in pairwise(days)} == {51}


def test_over_many_seeds_every_puzzle_is_about_as_likely():
    picker = Picker({WORDIFF: pa.Table.from_pylist(list(map(puzzle, WORDS[:10])), SCHEMA)})
    counts = Counter(
        picker.draw([Place(WORDIFF, 0, "easy", seed_of(n))])[0].row for n in range(1000)
    )
    assert len(counts) == 10
    assert all(60 < count < 140 for count in counts.values())  # Four standard deviations.


def test_a_word_that_ends_every_ladder_does_not_rest():
    drawn = picks(LADDER, [puzzle(f"{word} zoo") for word in WORDS[:5]], range(5))
    assert [pick.broken for pick in drawn] == [[]] * 5


def test_a_game_without_candidates_gets_no_pick():
    assert picks(LADDER, [], [0], standing=[(LADDER, 1, puzzle("cat dog"))]) == [None]


def plain_cost(candidate, day, difficulty, others):
    """The picker's table of costs, without luck. `others` has each filled day with its puzzle."""

    def keys(each, rest):
        for value in filter(None, map(each.get, rest.fields)):
            words = list(map(rest.key, [value] if isinstance(value, str) else value))
            for at in range(len(words) - rest.run + 1):
                yield sorted(words[at : at + rest.run])

    steps = abs(DIFFICULTIES.index(candidate["difficulty"]) - DIFFICULTIES.index(difficulty))
    cost = 1e7 * steps + 5000 * candidate["rank"]
    for rest in LADDER.rests:
        for key in keys(candidate, rest):
            days = sorted(at for at, other in others if key in keys(other, rest))
            gap = min((abs(at - day) for at in days), default=rest.days + 1)
            earlier = [at for at in days if at < day]
            if gap <= rest.days and not 0 < len(earlier) <= rest.free_returns:
                cost += rest.weight * (2 - gap / rest.days)
    return cost


def test_each_pick_costs_at_most_its_luck_more_than_the_cheapest():
    chance, pool = random.Random(1), {}
    while len(pool) < 70:
        route = chance.sample(WORDS[:60], 5)
        more = {"solution": route, "clues": route[1:-1], "topic": chance.choice("pqrstu")}
        each = puzzle(f"{route[0]} {route[-1]}", chance.choice(DIFFICULTIES), **more)
        pool[each["identity"]] = each | {"rank": chance.randrange(2)}
    *pool, early, late, later = pool.values()
    filled, days = [(-9, early), (50, late), (70, later)], range(1, 100, 6)
    drawn = picks(LADDER, pool, days, "medium", [(LADDER, *each) for each in filled])
    for day, pick in zip(days, drawn, strict=True):
        unused = [each for each in pool if each not in (other for _, other in filled)]
        least = min(plain_cost(each, day, "medium", filled) for each in unused)
        assert pool[pick.row] in unused
        assert plain_cost(pool[pick.row], day, "medium", filled) <= least + 20
        filled.append((day, pool[pick.row]))
