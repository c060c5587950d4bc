"""Lists that a program holds: strings, a mapping of counts, or a pandas table."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice
from numbers import Real
from typing import Any

import pandas as pd
import pyarrow as pa

from wordkiln._base.errors import InputError
from wordkiln._base.messages import log
from wordkiln._dictionary import limits
from wordkiln._dictionary.readers.columns import read_columns, read_table
from wordkiln._dictionary.readers.entries import Choice, Entries, trimmed
from wordkiln._dictionary.readers.figures import plain_decimal
from wordkiln._dictionary.readers.json_lists import read_json
from wordkiln._dictionary.readers.tables import Table


def read_in_memory(words: Iterable[Any], name: str, choice: Choice) -> Entries:
    """The entries that the same table, JSON object or lines would give in a file."""
    if isinstance(words, pd.Series) and _counts_its_labels(words):
        words = words.to_dict()
    try:
        if isinstance(words, pd.DataFrame):
            return _read_frame(words, name, choice)
        if isinstance(words, Mapping):
            return _read_mapping(words, name, choice)
        first = list(islice(words, limits.MOST_WORDS + 1))
        texts = pa.array(first, pa.string(), from_pandas=isinstance(words, pd.Series))
    except (pa.ArrowException, UnicodeError) as error:
        raise InputError(f"Each word must be a string of valid text: {error}") from error
    return Entries(trimmed(texts.fill_null("")), lambda rows: rows + 1, "words in memory")


def _counts_its_labels(series: "pd.Series[Any]") -> bool:
    """As the result of `value_counts` does."""
    return pd.api.types.is_numeric_dtype(series) and series.index.inferred_type == "string"


def _read_mapping(mapping: Mapping[Any, Any], name: str, choice: Choice) -> Entries:
    for key in mapping:
        if not isinstance(key, str):
            raise InputError(f"Each word must be a string of valid text, and {key!r} is not.")
    text = json.dumps(dict(mapping), ensure_ascii=False, default=str)
    entries = read_json(text, name, replace(choice, words=choice.words or "keys"), is_strict=True)
    if not all(isinstance(value, Real) for value in mapping.values()):
        return entries
    figures = entries.figures
    if figures and figures.measure == "scores" and not (figures.values < 0).any():
        return replace(entries, figures=replace(figures, measure="counts"))  # As per million words.
    if len(set(mapping.values())) > 1 and not (figures and figures.measure == "counts"):
        log.warning(
            f"{name}: its numbers look like {figures.measure if figures else 'places or lengths'}, "
            'so they are not kept as frequencies. If they are counts, pass count_column="2".'
        )
    return entries


def _read_frame(frame: pd.DataFrame, name: str, choice: Choice) -> Entries:
    limits.check_words(len(frame), name)
    is_headed = not pd.api.types.is_integer_dtype(frame.columns)
    if not pd.api.types.is_integer_dtype(frame.index):
        frame = frame.reset_index(allow_duplicates=True)  # The words may be its labels.
    cells = frame.astype("string").fillna("").to_numpy()
    for place, kind in enumerate(frame.dtypes):
        if pd.api.types.is_float_dtype(kind):
            cells[:, place] = list(map(plain_decimal, cells[:, place]))
    table = Table.of(cells.tolist(), "DataFrame")
    if is_headed:
        return read_columns(table, [str(each).strip() for each in frame.columns], name, choice)
    return read_table(table, name, choice)
