"""Topics and clues: the bundled ones, a user's own, and the ladders that get them."""

import json
import re
from collections import Counter

import pytest
from wordfreq import zipf_frequency

from wordkiln._base.errors import InputError
from wordkiln._games.ladder.pool import LadderPool
from wordkiln._languages.en import COMMON_SIZE, PROFILE, WORDS_PATH
from wordkiln._languages.profile import data_lines

WORDS = ["cat", "cot", "cog", "dog", "dig", "pig", "qat"]
UNPLEASANT = set().union(*map(PROFILE.listed, ("blocked", "sensitive", "grim", "unwelcome")))


def bundled(name):
    return {title: rest.split() for title, rest in (ln.split(":") for ln in PROFILE.lines(name))}


def test_the_bundled_topics_are_many_and_of_short_common_pleasant_words():
    topics, pairs = bundled("topics.txt"), bundled("pairs.txt")
    assert len(topics) == len(PROFILE.lines("topics.txt")) >= 150
    assert all(15 <= len(set(words)) == len(words) <= 40 for words in topics.values())
    assert not topics.keys() & pairs.keys()
    named = [frozenset(pair.split("-")) for each in pairs.values() for pair in each]
    assert len(set(named)) == len(named) >= 400
    common = {word for word, size in data_lines(WORDS_PATH) if int(size) <= COMMON_SIZE}
    assert set().union(*topics.values(), *named) - (common - UNPLEASANT) == set()


def test_each_bundled_clue_is_short_its_own_and_keeps_its_secret():
    clues = dict(line.split("\t") for line in PROFILE.lines("clues.tsv"))
    assert len(clues) > 4000
    assert [clue for clue, times in Counter(clues.values()).items() if times > 1] == []
    forbidden = PROFILE.listed("blocked") | PROFILE.listed("sensitive")
    for word, clue in clues.items():
        parts = set(re.findall("[a-z]+", clue.lower()))
        assert len(clue) <= 45, word
        assert not parts & {word + ending for ending in ("", "s", "ed", "ing")}, word
        assert not parts & forbidden, word


def test_the_default_pack_keeps_the_rules_on_words(default_build):
    puzzles = json.loads((default_build / "packs/ladder.json").read_bytes())["puzzles"]
    topics = bundled("topics.txt")
    for title, pairs in bundled("pairs.txt").items():
        topics[title] = [word for pair in pairs for word in pair.split("-")]
    runs = []
    for each in puzzles:
        route = each["solution"]
        assert {each["start"], each["end"]} <= set(topics[each["topic"]])
        assert len(each["clues"]) == each["par"] - 1
        assert min(zipf_frequency(word, "en") for word in route) >= 2.5
        assert sum(bool(re.search("...ed$|...ing$", word)) for word in route[1:-1]) <= 1
        assert UNPLEASANT.isdisjoint(route)
        told = re.split("[^a-z]", " ".join(each["clues"]).lower())
        assert [rung for rung in route[1:-1] if len(rung) > 2 and rung in told] == []
        runs += [frozenset(route[at : at + 4]) for at in range(len(route) - 3)]
    assert len(set(runs)) == len(runs)


def test_a_topic_is_chosen_in_any_case_and_a_wrong_one_gets_a_hint(english, draw):
    puzzles, _ = draw(english, "ladder", count=5, topic=("UNDER THE SEA",))
    assert [each["topic"] for each in puzzles] == ["Under the sea"] * 5
    with pytest.raises(InputError, match="Did you mean 'Under the sea'"):
        draw(english, "ladder", topic=("under teh sea",))


def test_every_ladder_can_lead_to_one_word(english, draw):
    puzzles, _ = draw(english, "ladder", count=20, end="TEA")
    assert [each["end"] for each in puzzles] == ["tea"] * 20
    assert len({each["start"] for each in puzzles}) == 20


@pytest.fixture
def own(build_of, tmp_path):
    def pool(**files):
        for name, text in files.items():
            (tmp_path / name).write_text(text, "utf-8")
        paths = {name: tmp_path / name for name in files}
        if "block" in paths:
            paths["block"] = [paths["block"]]
        return LadderPool(build_of(WORDS, WORDS[:-1], ("ladders",), **paths))

    return pool


@pytest.mark.parametrize(
    "table",
    [
        "Mine,cat\nMine,dig\nMine,qat\n",
        "Word;Note;Topic\r\nCAT;x;Mine\r\nDig;;mine\r\nqat;;Mine\r\n",
        'Mine,"cat, dig qat"\n',
        "Our topics\n\nTopic,Words\nMine,cat dig qat\n",
    ],
)
def test_own_topics_are_read_as_people_save_them(own, table, caplog):
    pool = own(topic_file=table)
    assert pool.make("dig", "cat")["topic"] == "Mine"
    assert pool.make("cot", "dig")["topic"] is None
    assert "qat" in caplog.text


def test_own_clues_add_and_replace_and_one_missing_makes_none(own):
    bundled_clue = own().make("cat", "dog")["clues"][1]
    pool = own(clue_file='word,clue\nCOT,"Camp bed, say"\n')
    assert pool.make("cat", "dog")["clues"] == ["Camp bed, say", bundled_clue]
    assert pool.topics.clues_for(["cat", "qat", "cot"]) is None


def test_a_clue_that_would_show_a_blocked_word_is_left_out(own, caplog):
    pool = own(clue_file="cog,Tooth of a gizmo\n", block="gizmo\n")
    assert "gizmo" not in str(pool.make("cat", "dog")["clues"])
    assert "left out the clue for 'cog'" in caplog.text


def test_a_row_of_the_wrong_shape_is_named(own):
    with pytest.raises(InputError, match="line 1: A row needs two cells"):
        own(clue_file="cot,\ncog,Tooth\n")
