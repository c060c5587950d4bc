"""The rules of the draw, on pools small enough to reason about."""

import hashlib
import hmac
from collections import Counter
from itertools import combinations, pairwise

import pytest

from wordkiln._games.registry import game_named
from wordkiln._schedule.day import Day
from wordkiln._schedule.deck import Deck
from wordkiln._schedule.spacing import Spacing

WORDS = ["".join(letters) for letters in combinations("abcdefghijkl", 3)]


class Table:
    """Decks that share their spacing, with days numbered from the epoch."""

    def __init__(self, key=b"", **pools):
        self.spacing = Spacing()
        self.decks = {
            game: Deck(game_named(game), pool, self.spacing, key) for game, pool in pools.items()
        }

    def put(self, game, number, *words):
        self.decks[game].add(candidate("", "easy", *words), number * 24)

    def draw(self, game, number, difficulty="easy"):
        day = Day(number * 24, 24, number, "keyed-hash", {})
        drawn = self.decks[game].draw(day, difficulty).candidate
        self.decks[game].add(drawn, number * 24)
        return drawn["start"]


def candidate(id, difficulty, start, end=None, **more):
    chains = {"solution": [], "common_solution": []}
    return {"id": id, "difficulty": difficulty, "start": start, "end": end, **chains, **more}


def pool(words, difficulty="easy"):
    return [candidate(word, difficulty, word, None) for word in words]


def test_the_pick_is_the_keyed_hash_of_game_and_date():
    digest = hmac.new(b"key", b"wordiff 1970-01-03 0", hashlib.sha256).hexdigest()
    drawn = Table(b"key", wordiff=pool(WORDS)).draw("wordiff", 2)
    assert drawn == WORDS[int(digest, 16) % len(WORDS)]


def test_each_round_spends_the_whole_pool_and_keeps_the_spacing():
    table = Table(wordiff=pool(WORDS[:40]))
    drawn = [table.draw("wordiff", number) for number in range(160)]
    for first in range(0, 160, 40):
        assert sorted(drawn[first : first + 40]) == WORDS[:40]
    assert all(word not in drawn[place + 1 : place + 31] for place, word in enumerate(drawn))


def test_a_pool_too_small_for_the_spacing_goes_round_in_turn():
    table = Table(wordiff=pool(WORDS[:5]))
    drawn = [table.draw("wordiff", number) for number in range(20)]
    assert sorted(drawn[:5]) == WORDS[:5]
    assert drawn == drawn[:5] * 4


def test_the_nearest_difficulty_stands_in_before_a_puzzle_returns():
    table = Table(wordiff=pool(["cat"]) + pool(["dog"], "medium") + pool(["emu"], "hard"))
    assert [table.draw("wordiff", 100 * n, "hard") for n in range(3)] == ["emu", "dog", "cat"]


def test_difficulty_gives_way_before_spacing():
    ladders = [candidate("1", "easy", "cat", "dog"), candidate("2", "hard", "emu", "owl")]
    table = Table(ladder=ladders)
    table.put("ladder", 0, "dog", "fox")
    assert table.draw("ladder", 30) == "emu"


def test_spacing_gives_way_before_a_puzzle_returns():
    ladders = [candidate("1", "easy", "cat", "dog"), candidate("2", "easy", "emu", "owl")]
    table = Table(ladder=ladders)
    table.put("ladder", 0, "owl", "emu")
    table.put("ladder", 99, "dog", "fox")
    assert table.draw("ladder", 100) == "cat"


def test_spacing_looks_30_days_both_ways_and_sees_anagrams():
    def drawn(day_of_anagram):
        table = Table(survival=pool(["react"]) + pool(["plate"], "hard"))
        table.put("survival", day_of_anagram, "crate")
        return table.draw("survival", 100)

    assert [drawn(day) for day in (69, 70, 130, 131)] == ["react", "plate", "plate", "react"]


def test_spacing_holds_between_games_and_gives_way_there_first():
    table = Table(ladder=[], wordiff=pool(["cat"]) + pool(["act"], "hard"))
    table.put("ladder", 0, "cat", "dog")
    assert [table.draw("wordiff", 1), table.draw("wordiff", 2)] == ["act", "cat"]


def test_a_newcomer_to_a_spent_pool_is_not_drawn_day_after_day():
    table = Table(wordiff=pool(WORDS[:51]))
    for number in range(150):
        table.put("wordiff", number, WORDS[number % 50])
    drawn = [table.draw("wordiff", number) for number in range(150, 250)]
    days = [number for number, word in enumerate(drawn) if word == WORDS[50]]
    assert days[0] == 0
    assert all(later - earlier > 30 for earlier, later in pairwise(days))


def test_over_many_salts_every_puzzle_is_about_as_likely():
    tables = (Table(bytes([n % 256, n // 256]), wordiff=pool(WORDS[:10])) for n in range(1000))
    counts = Counter(table.draw("wordiff", 0) for table in tables)
    assert len(counts) == 10
    assert all(60 < count < 140 for count in counts.values())  # Four standard deviations.


@pytest.mark.parametrize(
    ("game", "field", "one", "another", "rest"),
    [
        ("ladder", "topic", "Pets", "Pets", 14),
        ("ladder", "solution", list("abcd"), list("abcd"), 30),
        ("survival", "common_solution", list("abcd"), list("abcd"), 14),
        ("survival", "solution", list("abcd"), list("abcd"), 14),
        ("survival", "common_solution", ["x", "tea", *"bcde"], ["y", "z", "eat", *"bcde"], 30),
        ("survival", "common_solution", list("xabcdef"), list("yzabcdef"), 60),
        ("survival", "common_solution", list("xabcdef"), list("yabcdef"), 365),
    ],
)
def test_a_topic_or_a_run_of_words_rests(game, field, one, another, rest):
    def drawn(day):
        alike = candidate("1", "easy", "cat", "dog", **{field: one})
        table = Table(**{game: [alike, candidate("2", "hard", "emu", "owl")]})
        table.decks[game].add(candidate("3", "easy", "pig", "hen", **{field: another}), 400 * 24)
        return table.draw(game, day)

    days = (399 - rest, 400 - rest, 400 + rest, 401 + rest)
    assert list(map(drawn, days)) == ["cat", "emu", "emu", "cat"]


def test_a_word_that_ends_every_ladder_is_not_spaced():
    table = Table(ladder=[candidate(word, "easy", word, "zoo") for word in WORDS[:5]])
    table.draw("ladder", 0)
    assert not table.decks["ladder"].draw(Day(24, 24, 1, "keyed-hash", {}), "easy").is_crowded
