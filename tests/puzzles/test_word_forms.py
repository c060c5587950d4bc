"""Forms of words, clues and ids."""

import hashlib

import numpy as np
import pytest

import wordkiln
from wordkiln._games.contract import game_named
from wordkiln._games.survival import clue
from wordkiln._graphs.moves import rule_named
from wordkiln._languages.language import Language

ENGLISH = Language("en-GB")


def forms(language):
    return wordkiln.from_words(["any"], language=language.code)._analysis.lexicon.forms


def puzzle_id(game, moves, start, end=None):
    return game_named(game).puzzle_id(rule_named(moves), {"start": start, "end": end})


def flagged(rule, text):
    lexicon = wordkiln.from_words(text.split())._analysis.lexicon
    return set(
        lexicon.column.filter(getattr(lexicon.forms, rule)(np.arange(len(lexicon)))).to_pylist()
    )


@pytest.mark.parametrize(
    "pair",
    ["hope hoping", "run running", "carry carried", "take took", "lie lying", "wolf wolves",
     "baker baking", "good best", "happy happily", "ran running"],
)  # fmt: skip
def test_forms_of_one_word_are_seen(pair):
    assert forms(ENGLISH).are_forms(*pair.split())


@pytest.mark.parametrize("pair", ["cat dog", "cold warm", "sing ring", "baking making", "car cart"])
def test_different_words_are_not_forms(pair):
    assert not forms(ENGLISH).are_forms(*pair.split())


def test_other_languages_go_by_their_base_forms():
    assert forms(Language("it")).are_forms("parlo", "parlate")
    assert not forms(Language("it")).are_forms("parlo", "tarlo")


def test_plurals_are_seen_without_their_singulars():
    many, single = "boats flies mice women menus skis", "glass bonus basis gas lens omen cat"
    assert flagged("plurals", f"{many} {single}") == set(many.split())


def test_inflections_and_grammar_words_are_seen():
    dull, plain = "than told baked larger largest going", "horse need ring latter bed"
    assert flagged("inflected_or_grammar", f"{dull} {plain}") == set(dull.split())


def test_forms_in_ed_and_ing_are_ed_or_ing():
    tedious, plain = "baked going fed agreed", "seed ring bed cats"
    assert flagged("ed_or_ing", f"{tedious} {plain}") == set(tedious.split())


def test_moves_that_only_touch_an_ending_are_counted():
    assert forms(ENGLISH).ending_moves(["bake", "baked", "baker", "bakers", "makers"]) == 3
    assert forms(ENGLISH).ending_moves(["car", "card", "cart", "cat"]) == 0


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
