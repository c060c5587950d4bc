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


@pytest.mark.parametrize("counts", [[60.3, 0.25, 7], [1.234, 12, 2.345], [1e-05, 2e-07, 0.5]])
def test_decimal_frequencies_are_kept(counts):
    mapping = dict(zip(["cat", "cot", "dog"], counts, strict=True))
    for words in (mapping, pd.Series(mapping), pd.DataFrame({"word": [*mapping], "freq": counts})):
        assert list(wordkiln.from_words(words).table("dictionary/words").frequency) == counts


@pytest.mark.parametrize("numbers", [[1, 2, 3], [-2.5, -7.1, -3.0]])
def test_numbers_that_are_not_taken_for_counts_are_named(numbers, caplog):
    mapping = dict(zip(["cat", "cot", "dog"], numbers, strict=True))
    assert "frequency" not in wordkiln.from_words(mapping).table("dictionary/words")
    assert 'count_column="2"' in caplog.text
    chosen = wordkiln.from_words(mapping, count_column="2").table("dictionary/words")
    assert list(chosen.frequency) == numbers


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
