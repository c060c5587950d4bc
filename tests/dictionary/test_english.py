import re

import pandas as pd
import pytest

from wordkiln._languages.en import (
    COMMON_SIZE,
    FOLDER,
    PROFILE,
    WORDS_PATH,
    derive,
)
from wordkiln._languages.profile import data_lines


@pytest.fixture(scope="module")
def sizes():
    return {word: int(size) for word, size in data_lines(WORDS_PATH)}


@pytest.fixture
def scowl(tmp_path):
    """A folder of empty lists, named as in SCOWL."""
    for spelling in derive.MAIN_SPELLINGS + derive.OTHER_SPELLINGS:
        for size in derive.SIZES:
            (tmp_path / f"{spelling}-words.{size}").touch()
    return tmp_path


def derived(scowl, lists, corrections=""):
    for name, words in {**lists, "corrections.txt": corrections}.items():
        (scowl / name).write_text(words, encoding="utf-8")
    return derive.derive(scowl, scowl / "corrections.txt")


def test_the_list_is_about_115000_plain_words_in_order(sizes):
    assert 110_000 < len(sizes) < 120_000
    assert list(sizes) == sorted(sizes)
    assert all(re.fullmatch("[a-z]{2,}", word) for word in sizes)


def test_other_spellings_are_accepted_but_not_common(sizes):
    assert all(sizes[word] > COMMON_SIZE for word in ("axe", "grey", "donut", "colour"))
    assert all(sizes[word] <= COMMON_SIZE for word in ("gray", "doughnut", "color"))


def test_non_words_are_gone(sizes):
    assert not {"cs", "ts", "ks", "kb", "lx", "dkl", "hes", "mes", "pis"} & sizes.keys()


@pytest.mark.parametrize(
    "word", ["loser", "stupid", "pawn", "black", "class", "assess", "cocktail", "spices", "stably"]
)
def test_harmless_words_stay_in(sizes, word):
    assert word in sizes
    assert word not in PROFILE.listed("blocked") | PROFILE.listed("sensitive")


def test_obscenities_are_blocked_with_their_inflections():
    assert {"fuck", "fucks", "fucked", "shittiest", "bitches", "whoring"} <= PROFILE.listed(
        "blocked"
    )


def test_unpleasant_words_are_sensitive_with_their_inflections():
    assert {"rape", "raped", "killing", "sexier", "heroin", "morons"} <= PROFILE.listed("sensitive")


def test_long_rare_words_are_sensitive_too():
    assert {"onanistic", "patricides", "cretinism", "inseminating"} <= PROFILE.listed("sensitive")


def test_odd_forms_are_accepted_but_not_common(sizes):
    assert all(sizes[word] > COMMON_SIZE for word in ("suppler", "sager", "hording", "safaried"))


def test_inflections_that_nobody_uses_are_not_common(sizes):
    assert all(sizes[word] > COMMON_SIZE for word in ("codding", "podding", "tenser", "somewhats"))
    assert all(sizes[word] <= COMMON_SIZE for word in ("cod", "pod", "tense", "bumpier"))


def test_words_known_mostly_as_names_are_not_common(sizes):
    assert all(sizes[word] > COMMON_SIZE for word in ("ken", "hays", "peters", "grimes"))


@pytest.mark.parametrize("word", ["app", "apps", "bot", "ok", "online", "laptop", "downloaded"])
def test_everyday_modern_words_are_common(sizes, word):
    assert sizes[word] <= COMMON_SIZE


def test_informal_words_are_accepted_but_names_and_initials_are_not(sizes):
    assert all(sizes[word] > COMMON_SIZE for word in ("bro", "merch", "maxed"))
    assert not {"london", "youtube", "bbc", "dvd", "dont"} & sizes.keys()


def test_grim_words_are_common_and_listed_once_with_their_plurals(sizes):
    grim = [word for family in data_lines(FOLDER / "grim.txt") for word in family]
    listed = PROFILE.listed("blocked") | PROFILE.listed("sensitive")
    common = {word for word, size in sizes.items() if size <= COMMON_SIZE} - listed
    assert {"bullet", "drown", "drowned", "hanged", "cancer", "funeral", "obese"} <= set(grim)
    assert len(grim) == len(set(grim))
    assert set(grim) <= common
    assert {word + "s" for word in grim} & common <= set(grim)


def test_no_plural_of_a_blocked_or_sensitive_word_is_left_common(sizes):
    listed = PROFILE.listed("blocked") | PROFILE.listed("sensitive")
    common_plurals = {word + "s" for word in listed if sizes.get(word + "s", 99) <= COMMON_SIZE}
    assert common_plurals - listed == {"assess", "brass"}  # words in their own right


def test_no_move_between_rungs_or_cards_spells_a_blocked_word(default_build):
    routes = pd.read_parquet(default_build / "ladders/routes.parquet").route
    boards = pd.read_parquet(default_build / "duels/duels.parquet").board
    shown = {word for words in (*routes, *boards) for word in words if len(word) > 2}
    edges = pd.read_parquet(default_build / "graph/edges.parquet")
    moves = edges[edges.source.isin(shown) & edges.target.isin(shown)]
    spelt = {*(moves.source + moves.target), *(moves.target + moves.source)}
    assert len(spelt) > 10_000
    assert not spelt & PROFILE.listed("blocked")


def test_the_second_player_still_wins_wordiff_from_nearly_every_start(default_build):
    """One word more or less can turn it, and so change every running schedule's Wordiff answers."""
    outcomes = pd.read_parquet(default_build / "wordiff/outcomes.parquet")
    assert outcomes.first_player_wins[outcomes.word.str.len() <= 4].mean() < 0.1


def test_each_listed_word_is_plain_and_listed_once():
    names = ("blocked.txt", "sensitive.txt")
    words = [word for name in names for line in data_lines(FOLDER / name) for word in line]
    assert len(words) == len(set(words))
    assert all(re.fullmatch("[a-z]+", word) for word in words)


def test_deriving_keeps_lower_case_words_at_their_smallest_size(scowl):
    lists = {
        "english-words.10": "cat\ncat's\nParis\nx\n",
        "english-words.70": "cat\ncafé\ntyre\n",
        "american-words.20": "gray\n",
        "british-words.10": "grey\ngray\ntyre\n",
    }
    assert derived(scowl, lists) == {"cat": 10, "cafe": 70, "gray": 20, "grey": 40, "tyre": 40}


def test_corrections_remove_words_and_make_them_uncommon(scowl):
    corrections = "# why\nremove cs\nuncommon wot  # archaic\n"
    sizes = derived(scowl, {"english-words.10": "cat\ncs\nwot\n"}, corrections)
    assert sizes == {"cat": 10, "wot": 40}


def test_corrections_add_words_and_make_them_common(scowl):
    corrections = "common laptop\nadd-common app\nadd-uncommon bro\n"
    sizes = derived(scowl, {"english-words.50": "laptop\n"}, corrections)
    assert sizes == {"laptop": 35, "app": 35, "bro": 40}


@pytest.mark.parametrize(
    "line",
    [
        *("remove dog", "uncommon dog", "uncommon cwm", "drop cwm", "common dog", "common cat"),
        *("add-common cwm", "add-uncommon cat", "add-common Paris", "add-uncommon x"),
    ],
)
def test_a_correction_that_changes_nothing_is_refused(scowl, line):
    with pytest.raises(ValueError, match=line):
        derived(scowl, {"english-words.10": "cat\n", "english-words.70": "cwm\n"}, line)


@pytest.mark.skipif(not derive.SCOWL_FOLDER.is_dir(), reason="Debian's scowl is not installed")
def test_the_committed_list_is_what_the_script_derives():
    sizes = derive.derive(derive.SCOWL_FOLDER, derive.CORRECTIONS_PATH)
    assert derive.as_table(sizes) == WORDS_PATH.read_bytes()
