"""Survival with a key letter, against the plainest search."""

import json
import shutil
from collections import Counter
from functools import cache

import pytest

import wordkiln
from wordkiln._base.errors import InputError

CASKET = "casket skate stake steak takes task ask cast cats acts cat act as sat case".split()  # noqa: SIM905


def fits(inner, outer):
    return not Counter(inner) - Counter(outer)


def best_score(words, start, letter):
    allowed = [word for word in words if letter in word and len(word) >= 3 and fits(word, start)]

    @cache
    def onward(last, used):
        moves = (word for word in allowed if word not in used and fits(word, last))
        # Only anagrams of the last word could be played twice, so only they need remembering.
        return max(
            (1 + onward(w, frozenset({w, *(u for u in used if len(u) == len(w))})) for w in moves),
            default=0,
        )

    return onward(start, frozenset([start]))


@pytest.fixture(scope="module")
def casket(build_of):
    return wordkiln.open_build(build_of(CASKET, stages=("starts",)).folder.out)


@pytest.fixture(scope="module")
def pack(english):
    return wordkiln.open_build(english.folder.out).pack("survival", count=30, key_letter=True)


def test_scores_are_exact_for_every_letter_of_every_word(random_words, tmp_path):
    words, known = random_words(5, letters="abcde", lengths=(2, 3, 4, 5), size=120)
    (tmp_path / "known.txt").write_text("\n".join(known))
    listed = wordkiln.from_words(words, common=tmp_path / "known.txt", language="zxx")
    cases = [(word, letter) for word in words[::4] if len(word) > 2 for letter in set(word)]
    scores = [listed.score(word, key_letter=letter.upper()) for word, letter in cases]
    assert max(score.max_score for score in scores) >= 3
    for (word, letter), score in zip(cases, scores, strict=True):
        assert score.max_score == best_score(words, word, letter)
        assert score.common_score == best_score(known, word, letter)


def test_a_packs_puzzles_keep_the_rule_and_open_with_a_real_move(english, pack):
    common = english.lexicon.column.filter(english.lexicon.common).to_pylist()
    assert len({each["id"] for each in pack}) == 30
    for each in pack:
        for chain in (each["solution"], each["common_solution"]):
            assert all(each["key_letter"] in word and len(word) >= 3 for word in chain)
            assert not chain[0].startswith(chain[1])
    for each in pack[:2]:
        assert each["common_score"] == best_score(common, each["start"], each["key_letter"]) >= 6


def test_a_typed_puzzle_has_its_own_id_and_a_plain_one_no_key_letter(casket, tmp_path):
    (tmp_path / "mine.csv").write_text("start,key_letter\ncasket,K\ncasket,\ncasket,c\n")
    keyed, plain, other = casket.pack("survival", from_=tmp_path / "mine.csv")
    assert keyed["common_solution"] == CASKET[:7]
    assert keyed["clues"][-2:] == [["T_S_"], ["A_K"]]
    assert (keyed["key_letter"], other["max_score"], "key_letter" in plain) == ("k", 5, False)
    assert len({keyed["id"], plain["id"], other["id"]}) == 3


@pytest.mark.parametrize(
    ("word", "letter", "cause"),
    [
        ("casket", "z", "one of the letters"),
        ("casket", "sk", "one of the"),
        ("as", "a", "3 letters"),
    ],
)
def test_a_letter_that_cannot_be_kept_is_refused(casket, word, letter, cause):
    with pytest.raises(InputError, match=cause):
        casket.score(word, key_letter=letter)


def test_words_lists_each_start_with_each_of_its_letters(casket):
    table = casket.words(key_letter=True, length=6)
    scores = dict(zip(table.key_letter, table.max_score, strict=True))
    assert scores == {letter: best_score(CASKET, "casket", letter) for letter in "casket"}
    with pytest.raises(InputError, match="does not apply"):
        casket.words("wordiff", key_letter=True)


def test_the_terminal_says_why_a_word_is_not_allowed(casket, cli):
    game = ("play", "survival", "casket", "--key-letter", "s", "--out", casket.path)
    told = cli(*game, input="cat\nas\ncast\n/quit\n").stdout
    for line in ("needs the letter S", "CAT lacks the key letter S", "AS has under 3", "scored 1"):
        assert line in told


def test_verify_judges_by_the_key_letter(english, pack, cli, tmp_path):
    def verdict(puzzles, status):
        document = {"format_version": 1, "game": "survival", "puzzles": puzzles}
        (tmp_path / "pack.json").write_text(json.dumps(document))
        return cli(
            "verify", "--pack", "pack.json", "--out", english.folder.out, status=status
        ).stdout

    assert "No faults" in verdict(pack, 0)
    lost = min(set(pack[0]["start"]) - set(pack[0]["solution"][-1]))
    faults = verdict([pack[0] | {"key_letter": lost}, *(p | {"key_letter": None} for p in pack)], 1)
    assert "lacks the key letter" in faults
    assert "max_score is" in faults


@pytest.mark.slow
def test_a_year_has_at_most_ten_days_that_end_as_an_earlier_one(default_build, tmp_path):
    out = shutil.copytree(default_build, tmp_path / "outputs")
    settings = {"today": "2027-01-01", "ledger": tmp_path / "ledger.jsonl", "daily": "survival"}
    days = wordkiln.build("schedule", out=out, daily_key_letter=True, **settings).days()
    endings = [tuple(day["puzzles"]["survival"]["common_solution"][-4:]) for day in days]
    assert len(endings) == 365
    assert len(set(endings)) >= 355
    assert wordkiln.build("schedule", out=out, force=True, **settings).days() == days
