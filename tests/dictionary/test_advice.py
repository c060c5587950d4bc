"""A flag that a reader's error advises must work, and a list that takes none is advised none."""

import json
import re
from pathlib import Path

import pytest

from wordkiln import InputError

AWKWARD = Path(__file__).with_name("awkward")
BY_LENGTH = (AWKWARD / "lists-by-length.json").read_text()
TREES = "birch cedar elm fir maple oak"
PAIRS = "here,there\ncat,chat\ndog,chien\n"
RECORDS = json.dumps([{"here": "cat", "there": "chat"}, {"here": "dog", "there": "chien"}])
GROUPS = {"pets": ["cat", "dog"], "trees": ["elm", "oak"]}
COUNTED = {key: {key + end: 5 for end in "abcdefghijklm"} for key in ("x", "yy", "zz")}


@pytest.mark.parametrize("settings", [{}, {"column": "values"}])
def test_words_grouped_by_length_need_no_flag(settings, read):
    assert read(BY_LENGTH, **settings).lexicon.words == TREES.split()


@pytest.mark.parametrize(
    ("content", "advised"),
    [
        (
            json.dumps(wrapped),
            {
                "column pets": "cat dog",
                "column keys": "pets trees",
                "column values": "cat dog elm oak",
            },
        )
        for wrapped in (
            GROUPS,
            {"about": {"total": 4}, "words": GROUPS},
            {"data": {"words": GROUPS}},
        )
    ]
    + [
        (json.dumps({"title": "Farm", **GROUPS}), {"column values": "cat dog elm oak"}),
        (json.dumps(COUNTED), {"column values": " ".join(w for g in COUNTED.values() for w in g)}),
        (
            PAIRS,
            {"column 2": "chat chien there", "format separated": "cat chat chien dog here there"},
        ),
        (RECORDS, {"column 2": "chat chien", "column here": "cat dog"}),
        (
            "red fox\nold owl\n",
            {"format separated": "fox old owl red", "format definitions": "old red"},
        ),
    ],
)
def test_each_flag_that_an_error_advises_works(content, advised, read):
    with pytest.raises(InputError) as error:
        read(content)
    flags = dict.fromkeys(advice.split()[0] for advice in advised)
    assert set(re.findall(r"--([a-z-]+)", str(error.value))) == set(flags)
    for advice, expected in advised.items():
        assert read(content, **dict([advice.split()])).lexicon.words == expected.split()


@pytest.mark.parametrize(
    "content",
    [
        (AWKWARD / "block-variants.json").read_text(),
        '[{"word": "dump", "variants": ["bump", "dame"]},'
        '{"word": "rump", "variants": ["tame", "limp"]}]',
        'word,severity,forms\ndump,1,"bump, dame"\nrump,3,tame;limp\nTotal,4\n',
        "severity,variants\n1,dump|bump|dame\n3,rump|tame|limp\n",
    ],
)
def test_a_blocklists_variants_are_blocked_too(content, read, save, caplog):
    words = "bump\ndame\ndump\nlamp\nlimp\nrump\ntame\ntotal\n"
    assert read(words, block=(save(content, "blocked"),)).lexicon.words == ["lamp", "total"]
    assert "--" not in caplog.text


def test_a_blocklists_other_column_of_words_is_named(read, save, caplog):
    content = "word,also,kind\ndump,bump|dame,rude\nrump,limp,rude\n"
    lexicon = read("bump\ndump\nlamp\n", block=(save(content, "blocked"),)).lexicon
    assert lexicon.words == ["bump", "lamp"]
    [warning] = caplog.messages
    assert "column 'word' was read, and not column 'also'" in warning


def test_no_flag_is_advised_for_a_list_that_takes_none(read, save, caplog):
    with pytest.raises(InputError, match=r"could hold the words\. Save this list as UTF-8"):
        read("cat\ndog\n", block=(save(PAIRS, "blocked"),))
    read("cat\ndog\n", block=(save("café\nnaïve\n".encode("cp1252"), "blocked"),))
    assert "one word a line" in caplog.text
    assert "--encoding" not in caplog.text
