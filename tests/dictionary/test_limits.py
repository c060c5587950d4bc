"""Files beyond the limits are refused in a process that could not hold them."""

import gzip
import subprocess
import sys

import pytest

from wordkiln._base.errors import InputError
from wordkiln._dictionary import limits

MEBIBYTE = 1 << 20
CAPPED_LOAD = """
import resource, sys
from wordkiln._dictionary.loading import load, load_words
from wordkiln._base.errors import InputError
from wordkiln._base.settings import Settings

load_words(["cat"], Settings())
in_use = int(open("/proc/self/statm").read().split()[5]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_DATA, (in_use + (200 << 20),) * 2)
for path in sys.argv[1:]:
    try:
        load(Settings(dictionary=(path,)))
    except InputError as error:
        print(error)
"""


def bomb(piece, mebibytes):
    """Gzip members may be joined, so one compressed mebibyte makes any size."""
    return gzip.compress(piece * (MEBIBYTE // len(piece))) * mebibytes


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap needs Linux")
@pytest.mark.slow
def test_oversized_files_are_refused_under_a_memory_cap(save):
    cases = [
        ("more than 1 GiB after decompression", bomb(b"a" * 255 + b"\n", 1100)),
        ("more than 50 million lines", bomb(b"\n", 4000)),
        ("line 1: the line is too long", bomb(b"a", 500)),
        ("line 1: the line is too long", bomb(b"a" * 63 + b" ", 500)),
        ("more than 10 million words", bomb(b"cat\n", 900)),
        ("more than 10 million words", bomb(b"cat ", 500)),
        ("more than 10 million words", b"[" + b'"",' * 10_000_001 + b'""]'),
        ("the JSON is nested too deeply", b"[" * 100_000 + b"]" * 100_000),
        ("the JSON is nested too deeply", b'{"a":' * 100_000),
    ]
    paths = [save(content, str(number)) for number, (_, content) in enumerate(cases)]
    done = subprocess.run(
        [sys.executable, "-c", CAPPED_LOAD, *paths], capture_output=True, text=True, check=True
    )
    for (cause, _), message in zip(cases, done.stdout.splitlines(), strict=True):
        assert cause in message


@pytest.mark.parametrize("separator", ["\n", "\n\n", "\r\n", " ", ","])
def test_the_word_limit_is_exact(separator, read, monkeypatch):
    monkeypatch.setattr(limits, "MOST_WORDS", 3)
    assert len(read(separator.join(["cat", "dog", "hen"]) + "\n").lexicon) == 3
    with pytest.raises(InputError, match="10 million words"):
        read(separator.join(["cat", "dog", "hen", "emu"]))


def test_archives_within_archives_come_to_an_end(read):
    content = b"cat"
    for _ in range(10):
        content = gzip.compress(content)
    with pytest.raises(InputError, match="archives within archives"):
        read(content)


def test_a_huge_entry_is_rejected_and_shown_in_part(read):
    rejected = read("cat\ndog\na" + "\u0301\u0323" * MEBIBYTE).rejected.to_pylist()
    assert [(len(row["entry"]), row["reason"]) for row in rejected] == [(200, "too long")]
