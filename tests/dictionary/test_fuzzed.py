"""Random files: a sound one gives exactly its words, and any other gives words or an InputError."""

import json
import re

from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from wordkiln._base.errors import InputError
from wordkiln._dictionary.readers.formats import FORMATS

WORDS = ["cat", "DOG", "null", "true", "nan", "café", "Zebra", "ox", "lemon", "straße", "e" * 30]
LAYOUTS = {
    "lines": lambda words: "\n".join(words),
    "spaced lines": lambda words: "\n\n".join(f" {word}\t" for word in words),
    "comment": lambda words: "\n".join(["# my list", *words]),
    "commas": lambda words: ", ".join(words),
    "quoted": lambda words: "\n".join(f'"{word}",' for word in words),
    "counts": lambda words: "\n".join(f"{word} {at + 1}" for at, word in enumerate(words)),
    "table": lambda words: "\n".join(["count;word", *(f"7;{word}" for word in words)]),
    "array": lambda words: json.dumps(words),
    "object": lambda words: json.dumps(dict.fromkeys(words, 1), indent=1, ensure_ascii=False),
    "script": lambda words: f"export const list = {words!r};",
}
PIECES = [
    *"\n\n\n \t,;|:=\"'[]{}()#/\\-.\0\xa0\ufeff",
    *("cat", "DOG", "Word", "words", "count", "total", "null", "é", "sep=", "- ", ": ", '"a"'),
    *("1", "25", "1,234", "0,5", "1e99", "9" * 400),
]
FLAGS = [{}] * 9 + [{"format": form} for form in FORMATS] + [{"column": "2"}, {"column": "word"}]
SHARING_A_FOLDER = [HealthCheck.function_scoped_fixture]


@settings(max_examples=100, suppress_health_check=SHARING_A_FOLDER)
@given(
    words=st.lists(st.sampled_from(WORDS), min_size=3, unique=True),
    layout=st.sampled_from(list(LAYOUTS)),
    line_end=st.sampled_from(["\n", "\r\n"]),
    ends_its_last_line=st.booleans(),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_a_list_gives_exactly_its_words_however_it_was_saved(
    read, words, layout, line_end, ends_its_last_line, encoding
):
    text = (LAYOUTS[layout](words) + "\n" * ends_its_last_line).replace("\n", line_end)
    loaded = read(text.encode(encoding), no_blocklist=True)
    assert loaded.lexicon.words == sorted(word.lower() for word in words)


@settings(max_examples=400, suppress_health_check=SHARING_A_FOLDER)
@given(pieces=st.lists(st.sampled_from(PIECES), max_size=25), flags=st.sampled_from(FLAGS))
@example(pieces=["cat", "\n", "DOG"], flags={})
def test_any_mix_gives_only_words_that_it_holds_or_an_error_that_names_the_file(
    read, tmp_path, pieces, flags
):
    text, refusal = "".join(pieces), None
    try:
        words = read(text, no_blocklist=True, **flags).lexicon.words
    except InputError as error:
        refusal = str(error)
    if refusal is not None:
        assert str(tmp_path / "list") in refusal
        assert flags or not re.fullmatch(r"\n*((cat|DOG|null)+\n*)+", text)
        return
    letters = "".join(filter(str.isalpha, text.lower()))
    assert words
    assert all(word.isalpha() and word == word.lower() and word in letters for word in words)
