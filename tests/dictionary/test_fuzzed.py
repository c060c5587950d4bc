"""Whatever a file holds, reading it gives words or an InputError."""

from contextlib import suppress

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from wordkiln._base.errors import InputError
from wordkiln._dictionary.readers.formats import FORMATS

PIECES = [
    *"\n\n\n \t,;|:=\"'[]{}()#/\\-.\0\xa0\ufeff",
    *("cat", "DOG", "Word", "words", "count", "total", "null", "é", "sep=", "- ", ": ", '"a"'),
    *("1", "25", "1,234", "0,5", "1e99", "9" * 400),
]
FLAGS = [{}] * 9 + [{"format": form} for form in FORMATS] + [{"column": "2"}, {"column": "word"}]


@settings(max_examples=400, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(pieces=st.lists(st.sampled_from(PIECES), max_size=25), flags=st.sampled_from(FLAGS))
def test_any_mix_of_words_and_punctuation_is_read_or_refused(read, pieces, flags):
    with suppress(InputError):
        words = read("".join(pieces), no_blocklist=True, **flags).lexicon.words
        assert all(word.isalpha() and word == word.lower() for word in words)
