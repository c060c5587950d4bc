import json
import unicodedata
from unittest.mock import patch

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordkiln._base.errors import InputError
from wordkiln._base.settings import Settings
from wordkiln._dictionary.loading import load_words, read_word_list, write_rejected
from wordkiln._languages.language import Language, split_letters

AWKWARD = "aAiIıİßẞσςΣΐéÉñǰŉﬁøḍᾳजि़가ᅡ\u0301\u0307\u0345\u0323\xad\n '-1"
TEXTS = st.lists(st.text(AWKWARD, max_size=5) | st.text(max_size=4), max_size=20)
LANGUAGES = st.builds(Language, st.sampled_from(["en", "tr", "el", "es", "vi"]), st.booleans())


def cleaned(texts, language):
    settings = Settings(
        language=language.code, fold_accents=language.fold_accents, min_length=1, no_blocklist=True
    )
    # wordfreq is slow to load, and only chooses which spelling an answer shows.
    with patch("wordkiln._languages.accents.by_use", lambda _: pa.array([], pa.string())):
        return load_words(["cat", *texts], settings).lexicon


def is_word(text):
    kinds = [unicodedata.category(character)[0] for character in text]
    return kinds[:1] == ["L"] and set(kinds) <= {"L", "M"} and "ʼ" not in text


@given(TEXTS, LANGUAGES)
def test_cleaning_agrees_with_folding_each_query_and_changes_no_clean_word(texts, language):
    lexicon = cleaned(texts, language)
    words, lengths = lexicon.words, lexicon.lengths.tolist()
    assert words == sorted(set(filter(is_word, map(language.fold, ["cat", *texts]))))
    assert lengths == [len(split_letters(word)) for word in words]
    assert lengths == [len(split_letters(language.upper(word))) for word in words]
    assert cleaned(words, language).words == words


@pytest.mark.parametrize(
    ("code", "typed", "word", "capitals"),
    [
        ("tr", "İLIK", "ilık", "İLIK"),
        ("TR-tr", "I\u0307Z", "iz", "İZ"),
        ("en", "İZMIR", "izmir", "IZMIR"),
        ("de", "Maße", "maße", "MAẞE"),
        ("de", "MAẞE", "maße", "MAẞE"),
        ("el", "ΣΟΦΟΣ", "σοφος", "ΣΟΦΟΣ"),
        ("el", "ςοφοσ", "σοφος", "ΣΟΦΟΣ"),
        ("en", " ﬁsh\xa0", "fish", "FISH"),
        ("fr", "E\u0301te\u0301", "été", "ÉTÉ"),
    ],
)
def test_each_language_has_its_own_casing(code, typed, word, capitals):
    assert Language(code).fold(typed) == word
    assert Language(code).upper(word) == capitals


@pytest.mark.parametrize(
    ("code", "typed", "word"),
    [
        ("es", "ÑANDÚ", "ñandu"),
        ("en", "ñandú", "nandu"),
        ("sv", "återförsäljaridé", "återförsäljaride"),
        ("fr", "cœur", "coeur"),
        ("da", "øl", "øl"),
        ("pl", "żółć", "żółć"),
        ("ru", "мо\u0301й", "мой"),
        ("el", "οδός", "οδος"),
        ("vi", "đậu", "đâu"),
        ("hi", "किताब", "किताब"),
        ("ja", "がっこう", "がっこう"),
        ("ko", "한글", "한글"),
    ],
)
def test_folding_accents_keeps_the_languages_own_letters(code, typed, word):
    assert Language(code, fold_accents=True).fold(typed) == word


def test_a_letter_is_a_base_with_its_marks():
    assert split_letters("किताब") == ["कि", "ता", "ब"]
    assert split_letters("σος") == ["σ", "ο", "σ"]


def test_rejected_entries_keep_their_text_line_and_reason(read):
    lines = ["# pets", "cat", "", "Dog’s", "x-ray", "r2d2", "ice cream", "a", "kitten", "b" * 65]
    loaded = read("\n".join([*lines, "c++", "cat"]), max_length=5)
    assert [tuple(row.values()) for row in loaded.rejected.to_pylist()] == [
        ("Dog’s", 4, "apostrophe"),
        ("x-ray", 5, "hyphen"),
        ("r2d2", 6, "digit"),
        ("ice cream", 7, "space"),
        ("a", 8, "too short"),
        ("kitten", 9, "too long"),
        ("b" * 65, 10, "too long"),
        ("c++", 11, "not a letter"),
    ]
    assert loaded.notes[1].startswith("8 rejected: 2 too long, 1 apostrophe")


@pytest.mark.parametrize(
    ("content", "line"),
    [
        (json.dumps({"words": ["cat", "é-b", "dog"]}, indent=1), 4),
        ('title,\nword,hint\ncat,"two\nlines"\né-b,a dash\ndog,a pet', 5),
        ("cat, dog,\nhen, é-b, fig,\nemu", 2),
        ("cat 9\nfig tree 8\né-b 7\ndog 3", 3),
    ],
)
def test_the_line_of_a_rejected_entry_is_the_files_own(content, line, read):
    assert {"entry": "é-b", "line": line, "reason": "hyphen"} in read(content).rejected.to_pylist()


def test_a_word_may_have_64_letters_whatever_their_marks():
    assert load_words(["कि" * 64, "कि" * 65], Settings()).lexicon.lengths.tolist() == [64]


def test_rejected_entries_stay_text_in_a_spreadsheet(tmp_path):
    entries = ["cat", "=1+1", "@sum", "-ing", "+1", '"open', "a\tb\nc", "a\\b", "\x1b[31m"]
    write_rejected(load_words(entries, Settings()).rejected, tmp_path / "rejected.tsv")
    rows = [line.split("\t") for line in (tmp_path / "rejected.tsv").read_text().splitlines()]
    assert {len(row) for row in rows} == {3}
    assert [row[0] for row in rows] == (
        ["entry", "'=1+1", "'@sum", "'-ing", "'+1", "'\"open", r"a\tb\nc", r"a\\b", r"\x1b[31m"]
    )


def test_dropping_most_of_a_file_is_a_loud_warning(read, caplog):
    read("cat\ndog\nx-ray")
    assert not caplog.text
    read("cat\nyo-yo\nx-ray")
    assert "WAS DROPPED: 2 of 3 entries" in caplog.text


@pytest.mark.parametrize(
    ("text", "is_mixed"),
    [("cat\ndog\nParis", True), ("CAT\nDOG", False), ("Cat\nDog", False), ("Cat\ncat", False)],
)
def test_drop_capitalised_is_pointed_out_only_where_it_would_help(text, is_mixed, read, caplog):
    read(text)
    assert ("--drop-capitalised" in caplog.text) == is_mixed


def test_drop_capitalised_drops_names_but_never_a_whole_list(read):
    mixed = read("Polish\npolish\nÉire\niPod\ncat", drop_capitalised=True)
    assert mixed.lexicon.words == ["cat", "polish"]
    assert read("CAT\nDOG", drop_capitalised=True).lexicon.words == ["cat", "dog"]


def test_a_side_list_is_folded_in_its_order_and_warns_of_what_it_drops(save, caplog):
    assert read_word_list(save("KIZ, İz, x-ray, O"), Language("tr")) == ["kız", "iz", "o"]
    assert "'x-ray' on line 1" in caplog.text


@pytest.mark.parametrize(
    ("words", "cause"), [([], "no words"), (["a"], "--min-length"), ([3], "string")]
)
def test_words_in_memory_that_leave_nothing_are_refused(words, cause):
    with pytest.raises(InputError, match=cause):
        load_words(words, Settings())


@pytest.mark.parametrize("limit", [{"min_length": 5}, {"max_length": 2}])
def test_a_length_limit_that_was_asked_for_is_no_surprise(limit, read, caplog):
    assert len(read("ox\ncat\ndog\nhen\nhorse\n", **limit).lexicon) == 1
    assert "DROPPED" not in caplog.text
    read("ox\nc4t\nd0g\nh3n\nhorse\n", **limit)
    assert "DROPPED: 3 of 5" in caplog.text
