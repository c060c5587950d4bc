"""Forms of words, clues, ids and seeded chance."""

import hashlib

import numpy as np
import pytest

import wordkiln
from wordkiln._games.clues import clue
from wordkiln._languages.language import Language
from wordkiln._puzzles.chance import dice
from wordkiln._puzzles.ids import puzzle_id
from wordkiln._puzzles.word_forms import are_forms, colourless, ending_moves, plurals

ENGLISH = Language("en-GB")


def flagged(rule, text):
    lexicon = wordkiln.from_words(text.split())._analysis.lexicon
    return set(lexicon.column.filter(rule(lexicon, np.arange(len(lexicon)))).to_pylist())


@pytest.mark.parametrize(
    "pair",
    ["hope hoping", "run running", "carry carried", "take took", "lie lying", "wolf wolves",
     "baker baking", "good best", "happy happily", "ran running"],
)  # fmt: skip
def test_forms_of_one_word_are_seen(pair):
    assert are_forms(*pair.split(), ENGLISH)


@pytest.mark.parametrize("pair", ["cat dog", "cold warm", "sing ring", "baking making", "car cart"])
def test_different_words_are_not_forms(pair):
    assert not are_forms(*pair.split(), ENGLISH)


def test_other_languages_go_by_a_shared_beginning():
    assert are_forms("kotem", "kotami", Language("pl"))
    assert not are_forms("kotem", "lotem", Language("pl"))


def test_plurals_are_seen_without_their_singulars():
    many, single = "boats flies mice women menus skis", "glass bonus basis gas lens omen cat"
    assert flagged(plurals, f"{many} {single}") == set(many.split())


def test_inflections_and_grammar_words_are_colourless():
    dull, plain = "than told baked larger largest going", "horse need ring latter bed"
    assert flagged(colourless, f"{dull} {plain}") == set(dull.split())


def test_moves_that_only_touch_an_ending_are_counted():
    assert ending_moves(["bake", "baked", "baker", "bakers", "makers"], ENGLISH) == 3
    assert ending_moves(["car", "card", "cart", "cat"], ENGLISH) == 0


def test_a_clue_hides_every_second_letter_in_any_alphabet():
    assert clue("crate", ENGLISH) == "C_A_E"
    assert clue("iki", Language("tr")) == "İ_İ"
    assert clue("किताब", Language("hi")) == "कि_ब"


def test_an_id_never_changes_and_depends_only_on_rules_that_matter():
    assert puzzle_id("ladder", "edit", "cat", "dog") == (
        "l" + hashlib.sha256(b"ladder\nedit\ncat\ndog").hexdigest()[:16]
    )
    assert puzzle_id("wordiff", "edit", "cat") != puzzle_id("wordiff", "replace", "cat")
    assert puzzle_id("survival", "edit", "cat") == puzzle_id("survival", "replace", "cat")


def test_dice_match_the_same_arithmetic_in_whole_numbers():
    def throw(number):
        mixed = (number * 0x9E3779B97F4A7C15 + 12345) % 2**64
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB % 2**64
        return (mixed ^ mixed >> 31) % 1000

    assert dice(12345, np.arange(50), 1000).tolist() == [*map(throw, range(50))]
