"""Fuzz the list readers: any bytes must give words or an InputError, and nothing else.

    pip install atheris
    mkdir corpus
    python tests/dictionary/fuzz_readers.py corpus tests/dictionary/samples -max_total_time=180

Put each file that it finds in test_fuzzed.py.
"""

import logging
import sys
import tempfile
import warnings
import zlib
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["wordkiln"]):
    from wordkiln._base.errors import InputError
    from wordkiln._base.settings import Settings
    from wordkiln._dictionary.loading import load, write_rejected
    from wordkiln._dictionary.readers.formats import FORMATS
    from wordkiln._dictionary.readers.records import read_rows

FLAGS = [
    *[{}] * 12,
    *({"format": form} for form in FORMATS),
    *({"column": column} for column in ("2", "word", "values")),
    *({"language": code, "fold_accents": True} for code in ("tr", "el", "ru")),
    {"drop_capitalised": True, "common_top": 2},
]


def read_one(data, folder):
    choice = zlib.crc32(data)
    path = folder / ("list.csv" if choice % 5 == 0 else "list")
    path.write_bytes(data)
    settings = Settings(dictionary=(str(path),), no_blocklist=True, **FLAGS[choice % len(FLAGS)])
    try:
        if choice % 11 == 0:
            read_rows(path)
        loaded = load(settings)
    except InputError:
        return
    words = loaded.lexicon.words
    assert words == sorted(set(map(loaded.lexicon.language.fold, words)))
    assert loaded.lexicon.lengths.tolist() == loaded.lexicon.spelling.lengths.tolist()
    write_rejected(loaded.rejected, path)
    assert len(path.read_text("utf-8").splitlines()) == len(loaded.rejected) + 1


if __name__ == "__main__":
    logging.disable()
    warnings.simplefilter("error", RuntimeWarning)
    with tempfile.TemporaryDirectory() as scratch:
        atheris.Setup(sys.argv, lambda data: read_one(data, Path(scratch)))
        atheris.Fuzz()
