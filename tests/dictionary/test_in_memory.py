from collections import Counter

import numpy as np
import pandas as pd
import pytest

import wordkiln

COUNTS = {"cat": 900, "cot": 40, "dog": 700, "cog": 3, "Coat": 55}
FRAME = pd.DataFrame({"word": list(COUNTS), "count": list(COUNTS.values())})
SHAPES = {
    "frame": FRAME,
    "columns swapped": FRAME[["count", "word"]],
    "sorted frame": FRAME.sort_values("count"),
    "words as labels": FRAME.set_index("word"),
    "no headings": pd.DataFrame(list(COUNTS.items())),
    "fractions": FRAME.assign(count=FRAME["count"] / 1e7),
    "categories": FRAME.astype({"word": "category"}),
    "a gap": pd.concat([FRAME, pd.DataFrame({"word": [None]})]),
    "dict": COUNTS,
    "counter": Counter(COUNTS),
    "numpy counts": {word: np.int64(count) for word, count in COUNTS.items()},
    "value counts": pd.Series(list(Counter(COUNTS).elements())).value_counts(),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_counts_in_memory_are_read_as_in_a_file(shape, tmp_path):
    ours = wordkiln.from_words(SHAPES[shape], common_top=2).table("dictionary/words")
    assert list(ours.word) == ["cat", "coat", "cog", "cot", "dog"]
    assert list(ours.word[ours.common]) == ["cat", "dog"]
    saved = SHAPES[shape] if shape == "fractions" else FRAME
    saved.to_csv(path := tmp_path / "counts.csv", index=False)
    built = wordkiln.build("dictionary", dictionary=path, common_top=2, out=tmp_path / "out")
    assert ours.to_dict() == built.table("dictionary/words").to_dict()


@pytest.mark.parametrize(
    "words",
    [
        pd.DataFrame({"animal": ["cat", "dog"]}),
        pd.Series(["cat", None, "dog"]),
        dict.fromkeys(["cat", "dog"]),
        {"cat": ["pet", "feline"], "dog": {"pet"}},
    ],
)
def test_headings_gaps_and_meanings_are_not_words(words):
    assert list(wordkiln.from_words(words)) == ["cat", "dog"]


def test_two_columns_of_words_need_a_choice():
    frame = pd.DataFrame({"here": ["cat", "dog"], "there": ["chat", "chien"]})
    with pytest.raises(wordkiln.InputError, match="two columns could hold the words"):
        wordkiln.from_words(frame)
    assert list(wordkiln.from_words(frame, column="there")) == ["chat", "chien"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ({}, "holds no words"),
        (pd.DataFrame(), "holds no words"),
        (FRAME[:0], "holds no words"),
        ({("cat", "dog"): 1}, "must be a string"),
    ],
)
def test_a_table_without_words_is_refused(words, cause):
    with pytest.raises(wordkiln.InputError, match=cause):
        wordkiln.from_words(words)
