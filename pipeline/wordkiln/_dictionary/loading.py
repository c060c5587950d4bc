"""From the settings to the accepted words."""

import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa

from wordkiln._dictionary.letters import Language
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._dictionary.sources import locate
from wordkiln._settings import Settings


@dataclass(frozen=True)
class Loaded:
    lexicon: Lexicon
    rejected: pa.Table
    blocked: list[str]
    notes: list[str]


def load(settings: Settings) -> Loaded:
    sizes: dict[str, int] = {}
    for source in settings.dictionary:
        for line in _lines(locate(source, settings)):
            word, _, size = line.partition("\t")
            sizes[word] = int(size) if size and settings.common != "all" else 0
    return _assemble(sizes, settings)


def load_words(words: Iterable[str], settings: Settings) -> Loaded:
    return _assemble(dict.fromkeys(words, 0), settings)


def read_word_list(path: Path, language: Language) -> list[str]:
    return sorted({language.fold(line) for line in _lines(path)})


def write_rejected(table: pa.Table, path: Path) -> None:
    path.write_text("entry\tline\treason\n")


def _lines(path: Path) -> list[str]:
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            return archive.read(archive.namelist()[0]).decode().splitlines()
    return path.read_text("utf-8").splitlines()


def _assemble(sizes: dict[str, int], settings: Settings) -> Loaded:
    language = Language(settings.language, settings.fold_accents)
    sizes = {language.fold(word): size for word, size in sizes.items()}
    span = range(settings.min_length, settings.max_length + 1)
    words = sorted(word for word in sizes if word.isalpha() and len(word) in span)
    rarity = np.array([sizes[word] for word in words], np.int32)
    lengths = np.array([len(word) for word in words], np.int32)
    column = pa.array(words, pa.string())
    lexicon = Lexicon(column, lengths, rarity, rarity <= 35, rarity < 0, language)
    schema = pa.schema({"entry": pa.string(), "line": pa.int64(), "reason": pa.string()})
    return Loaded(lexicon, schema.empty_table(), [], [])
