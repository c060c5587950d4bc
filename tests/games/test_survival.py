import dataclasses
import itertools
import random

import numpy as np
import pytest

import twins
import wordkiln
from wordkiln._analysis.analysis import InMemory
from wordkiln._base.workers import Workers
from wordkiln._games.survival.inside import WordsInside
from wordkiln._games.survival.plan import best_plan, common_plan
from wordkiln._graphs.fit_kernels import BLOCK


def small_classes(words, most=4):
    """The twin tries every order of a class's words, so the classes must be small."""
    classes = itertools.groupby(sorted(words, key=sorted), key=sorted)
    return sorted((w for _, group in classes for w in list(group)[:most]), key="".join)


def graded(words, seed):
    """An analysis in which each word is common (0), uncommon (1) or sensitive (2) at random."""
    grades = np.array(random.Random(seed).choices([0, 1, 2], [5, 3, 1], k=len(words)), np.int32)
    lexicon = dataclasses.replace(
        twins.word_list(words)._analysis.lexicon,
        rarity=grades,
        common=grades == 0,
        sensitive=grades == 2,
    )
    return InMemory(lexicon, "edit", Workers()), dict(zip(words, grades.tolist(), strict=True))


def assert_legal(chain):
    assert len(set(chain)) == len(chain)
    assert all(twins.fits(after, before) for before, after in itertools.pairwise(chain))


@pytest.mark.parametrize("alphabet", twins.ALPHABETS, ids=len)
@pytest.mark.parametrize("seed", range(2))
def test_both_scores_match_trying_every_game(seed, alphabet):
    words = small_classes(twins.random_words(seed, alphabet, 60))
    analysis, grade = graded(words, seed)
    common = [word for word in words if grade[word] == 0]
    for plan, playable in (best_plan(analysis), words), (common_plan(analysis), common):
        assert plan.scores.tolist() == [twins.best_chain_value(w, playable) for w in words]
        for number, word in enumerate(words):
            chain = [words[each] for each in plan.chain(number)]
            assert_legal(chain)
            assert chain[0] == word
            assert set(chain[1:]) <= set(playable)
            assert len(chain) - 1 == plan.scores[number]


@pytest.mark.parametrize("seed", range(4))
def test_among_longest_chains_the_fewest_sensitive_then_uncommon_words_win(seed):
    words = small_classes(twins.random_words(seed, count=70))
    analysis, grade = graded(words, seed)

    def value(word):
        return 1_000_000 - [0, 1, 1000][grade[word]]

    for number, word in enumerate(words):
        played = [words[each] for each in best_plan(analysis).chain(number)[1:]]
        assert sum(map(value, played)) == twins.best_chain_value(word, words, value)


@pytest.mark.parametrize("alphabet", ["abcdefghi", twins.HUNDRED_LETTERS], ids=len)
def test_the_best_chain_is_found_among_thousands_of_classes(alphabet):
    dice, often = random.Random(0), [1 / rank for rank in range(1, len(alphabet) + 1)]
    drawn = (dice.choices(alphabet, often, k=dice.randint(1, 11)) for _ in range(7_000))
    words = sorted(set(map("".join, drawn)))
    analysis, grade = graded(words, 0)

    def value(word):
        return 1_000_000_000 - [0, 1, 1000][grade[word]]

    classes = itertools.groupby(sorted(words, key=sorted), key=sorted)
    own = {"".join(key): sum(map(value, alike)) for key, alike in classes}
    keys = sorted(own, key=len)
    assert len(keys) > 3 * BLOCK
    letters = np.array([[key.count(letter) for key in keys] for letter in alphabet], np.int8)
    worth = np.zeros(len(keys), np.int64)
    for place, key in enumerate(keys):
        inside = (letters[:, :place] <= letters[:, [place]]).all(axis=0)
        worth[place] = own[key] + worth[:place][inside].max(initial=0)
    expected = dict(zip(keys, worth.tolist(), strict=True))
    for number, word in enumerate(words):
        chain = [words[each] for each in best_plan(analysis).chain(number)]
        assert sum(map(value, chain)) == expected["".join(sorted(word))]


@pytest.mark.parametrize("alphabet", twins.ALPHABETS, ids=len)
def test_the_common_words_inside_a_start_are_found_whether_it_is_common_or_not(alphabet):
    words = twins.random_words(0, alphabet)
    analysis, grade = graded(words, 0)
    finder, class_of = WordsInside(analysis), analysis.classes.class_of
    for number, start in enumerate(words):
        inside = (
            at for at, word in enumerate(words) if not grade[word] and twins.fits(word, start)
        )
        assert set(finder.of(np.array([number])).classes) == set(class_of[list(inside)])


@pytest.mark.parametrize("alphabet", [twins.LATIN, twins.MARKED], ids=len)
def test_any_letters_can_start_a_game(alphabet):
    words = small_classes(twins.random_words(1, alphabet, 60))
    ours = twins.word_list(words)
    for start in twins.random_words(2, alphabet, 25):
        assert ours.score("".join(start)).max_score == twins.best_chain_value(start, words)


def test_the_starting_word_scores_nothing_but_letters_that_are_no_word_lose_nothing():
    words = wordkiln.from_words(["react", "care", "car"])
    assert words.score("REACT").solution == ("react", "care", "car")
    assert words.score("tcaer").max_score == 3
    assert words.score("zzz").solution == ("zzz",)


def test_final_sigma_is_the_same_letter_as_sigma():
    assert wordkiln.from_words(["σας", "ασ"], language="el").score("σασα").max_score == 2
