import random
from collections import Counter
from functools import cache

import pytest

import wordkiln
from wordkiln._base.errors import InputError
from wordkiln._games.ladder.terminal import LadderPlay
from wordkiln._games.play import IllegalMoveError
from wordkiln._games.survival.plan import best_plan
from wordkiln._games.survival.play import SurvivalPlay, random_start

RACK = "react crate trace care race acre rate tear cart arc car art rat tar ate eat at treat"


def analysis_of(words):
    return wordkiln.from_words(words.split(), common="all", no_blocklist=True)._analysis


def test_a_ladder_hint_follows_the_player_off_the_best_route_and_back():
    analysis = analysis_of("cat cot cog dog bat bag big dig")
    game = LadderPlay(analysis, analysis.number("cat"), analysis.number("dog"))
    game.play("bat")
    game.play("BAG")
    assert [*map(analysis.lexicon.word, game.way_on())] == ["bag", "big", "dig", "dog"]
    assert [game.undo(), game.undo(), game.undo()] == [*map(analysis.number, ["bag", "bat"]), None]
    assert [*map(analysis.lexicon.word, game.way_on())] == ["cat", "cot", "cog", "dog"]


@pytest.mark.parametrize(
    ("word", "reason"),
    [
        ("tca", "TCA is not in the dictionary"),
        ("react", "REACT was used already"),
        ("rat", "RAT cannot be spelt from CARE, which has no T"),
    ],
)
def test_an_illegal_survival_word_is_explained_and_costs_nothing(word, reason):
    analysis = analysis_of(RACK)
    game = SurvivalPlay(analysis, analysis.number("react"))
    game.play("care")
    with pytest.raises(IllegalMoveError, match=reason):
        game.play(word)
    assert game.moves == 1


@pytest.mark.parametrize("seed", range(20))
def test_survival_hints_are_exactly_the_best_words_of_a_full_search(seed):
    analysis, chance = analysis_of(RACK), random.Random(seed)

    def legal(last, used):
        return [
            word for word in RACK.split() if word not in used and Counter(word) <= Counter(last)
        ]

    @cache
    def more(last, used):
        return max((1 + more(word, used | {word}) for word in legal(last, used)), default=0)

    game, last, used = (
        SurvivalPlay(analysis, analysis.number("react")),
        "react",
        frozenset(["react"]),
    )
    while options := legal(last, used):
        assert not game.is_over
        words, score = game.best_words(best_plan(analysis))
        assert score == len(used) - 1 + more(last, used)
        best = {word for word in options if 1 + more(word, used | {word}) == more(last, used)}
        assert set(map(analysis.lexicon.word, words)) == best
        last = chance.choice(options)
        used |= {last}
        game.play(last)
    assert game.is_over


def test_a_survival_hint_passes_over_a_sensitive_word():
    analysis = analysis_of("art rat tar")
    analysis.lexicon.sensitive[analysis.number("rat")] = True
    words, _ = SurvivalPlay(analysis, analysis.number("art")).best_words(best_plan(analysis))
    assert words == [analysis.number("tar")]


def test_a_size_picks_a_start_with_that_many_letters():
    analysis = analysis_of("at crates created recreated")
    for size, words in (("short", {"crates"}), ("medium", {"created", "recreated"})):
        starts = {random_start(analysis, size, random.Random(seed)) for seed in range(20)}
        assert set(map(analysis.lexicon.word, starts)) == words
    with pytest.raises(InputError, match="size long"):
        random_start(analysis, "long", random.Random(0))
