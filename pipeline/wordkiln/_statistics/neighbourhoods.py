"""A row for each word or non-word: its neighbours, OLD20, clustering and frequencies.

OLD20 is the mean Levenshtein distance to the 20 nearest other accepted words (Yarkoni, Balota and
Yap, 2008). The cost grows with the words measured times the words accepted.
"""

import re
from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._analysis.analysis import Analysis
from wordkiln._base.arrays import Bits, Floats, Ints, offsets_of
from wordkiln._base.errors import InputError
from wordkiln._base.messages import counted, log
from wordkiln._base.settings import LONGEST_WORD
from wordkiln._base.workers import Workers
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._dictionary.spelling import Spelling
from wordkiln._dictionary.transcribed import TranscribedLexicon
from wordkiln._graphs.adjacency import Adjacency
from wordkiln._graphs.edits import find_edits
from wordkiln._languages.frequencies import zipf_frequencies
from wordkiln._statistics import nearest_kernels as kernels
from wordkiln._statistics.structure import links_within, pairs_among

_SURROGATE = re.compile("[\ud800-\udfff]")
_BATCH = 256
_BITS = 64
_FEATURES = 65_521


class Words(NamedTuple):
    """The words to measure: folded, in the list's codes, and by their numbers in it or -1."""

    column: pa.Array
    spelling: Spelling
    numbers: Ints

    @classmethod
    def accepted(cls, lexicon: Lexicon) -> "Words":
        return cls(lexicon.column, lexicon.spelling, np.arange(len(lexicon)))


class _Neighbours(NamedTuple):
    """For each word: the accepted words one edit away, and how many of their pairs are too."""

    rows: Adjacency
    clustering: Floats


def measure(
    analysis: Analysis, texts: Iterable[Any] | None, workers: Workers, list_neighbours: bool = False
) -> pa.Table:
    """Measure these texts in their order, repeats included; or else every accepted word."""
    lexicon, given = analysis.lexicon, None if texts is None else list(texts)
    if blocked := analysis.blocked_words:
        log.warning(
            f"Blocking removed {counted(blocked, 'word')} from the list. That changes the "
            "figures; to measure the list as published, pass --no-blocklist and no --block."
        )
    words = Words.accepted(lexicon) if given is None else _read(given, lexicon)
    neighbours = _neighbours(words, lexicon, workers)
    table = count_nearest(words, lexicon, workers) | {"clustering": neighbours.clustering}
    rows = neighbours.rows
    if lexicon.frequency is None and (zipfs := _zipfs(words, lexicon)):
        sums = np.bincount(rows.sources, zipfs[1][rows.targets], len(rows))
        table |= {"zipf": zipfs[0], "neighbour_zipf": _means(sums, rows.degrees)}
    if isinstance(lexicon, TranscribedLexicon) and lexicon.has_spellings:
        table["spellings"] = lexicon.spellings.take(pa.array(words.numbers, mask=words.numbers < 0))
    if list_neighbours:
        table["neighbours"] = pa.ListArray.from_arrays(
            rows.offsets, lexicon.column.take(rows.targets)
        )
    if given is None or not isinstance(lexicon, TranscribedLexicon):
        return pa.table(table)
    return _beside_given(pa.table(table), given, words, lexicon)


def count_nearest(words: Words, lexicon: Lexicon, workers: Workers) -> dict[str, Any]:
    """The columns that come from the search for each word's 20 nearest."""
    known = np.full(len(lexicon), np.nan) if lexicon.frequency is None else lexicon.frequency
    spelling, accepted = words.spelling, words.numbers >= 0
    frequency = np.append(known, np.nan)[words.numbers]
    tallies, sums = _tally(spelling, np.nan_to_num(frequency), lexicon.spelling, known, workers)
    others = np.minimum(len(lexicon) - accepted, kernels.NEAREST)
    if (others < kernels.NEAREST).any():
        log.warning(
            "The list has fewer than 20 other words, so old20 is the mean over all of them."
        )
    table = {
        "word": words.column,
        "accepted": accepted,
        "length": spelling.lengths,
        "coltheart_n": tallies[:, kernels.REPLACEMENTS],
        "insertions": tallies[:, kernels.INSERTIONS],
        "deletions": tallies[:, kernels.DELETIONS],
        "old20": _means(tallies[:, kernels.DISTANCES], others),
    }
    if lexicon.frequency is not None:
        table["frequency"] = pa.array(frequency, mask=np.isnan(frequency))
        table["neighbour_frequency"] = _means(sums, tallies[:, kernels.COUNTED])
        table["more_frequent_neighbours"] = tallies[:, kernels.MORE_FREQUENT]
    return table


def _read(texts: list[Any], lexicon: Lexicon) -> Words:
    is_transcribed, language = isinstance(lexicon, TranscribedLexicon), lexicon.language
    for text in texts:
        is_typed = isinstance(text, str) or (is_transcribed and isinstance(text, tuple | list))
        if not is_typed or _SURROGATE.search("".join(map(str, text))):
            raise InputError(
                f"{text!r} cannot be measured. Give each word as a string of valid text."
            )
    texts = [text[: 100 * LONGEST_WORD] for text in texts]
    if isinstance(lexicon, TranscribedLexicon):
        words = lexicon.transcribe(texts)
    else:
        words = list(map(language.fold, texts))
    rows = list(map(language.split, words))
    for text, row in zip(texts, rows, strict=True):
        if not 0 < len(row) <= LONGEST_WORD:
            raise InputError(f"{text[:80]!r} cannot be measured. Give 1 to {LONGEST_WORD} letters.")
    # Letters that the list lacks match nothing in it, so they can all share one more code.
    alphabet = lexicon.spelling.alphabet
    code_of = {letter: code for code, letter in enumerate(alphabet)}
    codes = np.array([code_of.get(each, len(alphabet)) for row in rows for each in row], np.int32)
    offsets = offsets_of(np.array([len(row) for row in rows], np.int64))
    numbers = np.array([-1 if at is None else at for at in map(lexicon.find, words)], np.int64)
    return Words(pa.array(words, pa.string()), Spelling(codes, offsets, (*alphabet, "")), numbers)


def _neighbours(words: Words, lexicon: Lexicon, workers: Workers) -> _Neighbours:
    """Find the edit graph of the list with the non-words added, and read each word's row of it."""
    listed, spelling, nodes = lexicon.spelling, words.spelling, words.numbers.copy()
    extra: dict[tuple[int, ...], int] = {}
    for row in np.flatnonzero(nodes < 0):
        letters = tuple(spelling.codes[spelling.offsets[row] : spelling.offsets[row + 1]].tolist())
        nodes[row] = extra.setdefault(letters, len(listed) + len(extra))
    codes = np.append(listed.codes, np.fromiter(chain(*extra), np.int32))
    lengths = np.append(listed.lengths, np.fromiter(map(len, extra), np.int32))
    graph = find_edits(Spelling(codes, offsets_of(lengths), spelling.alphabet), True, workers)

    found = pa.LargeListArray.from_arrays(graph.offsets, graph.targets).take(nodes)
    owners, targets = pc.list_parent_indices(found).to_numpy(), found.flatten().to_numpy()
    is_word = targets < len(listed)
    rows = Adjacency(
        offsets_of(np.bincount(owners[is_word], minlength=len(nodes))), targets[is_word]
    )
    return _Neighbours(rows, links_within(rows, graph) / np.maximum(pairs_among(rows.degrees), 1))


def _zipfs(words: Words, lexicon: Lexicon) -> tuple[Floats, Floats] | None:
    """wordfreq's figures for these words, and for every accepted word. None if it has none."""
    if not isinstance(lexicon, TranscribedLexicon):
        found = zipf_frequencies(lexicon.language, pa.concat_arrays([words.column, lexicon.column]))
        return None if found is None else (found[: len(words.column)], found[len(words.column) :])
    if not lexicon.has_spellings:
        return None
    if (found := zipf_frequencies(lexicon.language, lexicon.spellings.flatten())) is None:
        return None
    highest = np.zeros(len(lexicon) + 1)  # The last is for non-words.
    np.maximum.at(highest, pc.list_parent_indices(lexicon.spellings).to_numpy(), found)
    return highest[words.numbers], highest[:-1]


def _beside_given(
    table: pa.Table, given: list[Any], words: Words, lexicon: TranscribedLexicon
) -> pa.Table:
    """Add each text as it was given. A spelling that the dictionary lacks gets no figures."""
    texts = [text if isinstance(text, str) else " ".join(text) for text in given]
    is_foreign = words.spelling.codes == len(lexicon.spelling.alphabet)
    foreign = np.flatnonzero(np.logical_or.reduceat(is_foreign, words.spelling.offsets[:-1]))
    if len(foreign):
        outcome = "get no figures" if lexicon.has_spellings else "are measured all the same"
        log.warning(
            f"The dictionary lacks {counted(len(foreign), 'text')}, such as {texts[foreign[0]]!r}, "
            f"and some of the symbols in each. Such texts {outcome}."
        )
    if lexicon.has_spellings:
        # Without spaces between symbols, an unknown spelling can pass for a transcription.
        unknown = np.setdiff1d(np.flatnonzero(words.numbers < 0), foreign)
        if len(unknown) and lexicon.language.symbols != "spaces":
            log.warning(
                f"The dictionary lacks {counted(len(unknown), 'text')}, such as "
                f"{texts[unknown[0]]!r}, and measured them as transcriptions of non-words."
            )
        rows = np.arange(len(table))
        blanked = table.take(pa.array(rows, mask=np.isin(rows, foreign)))
        table = blanked.set_column(1, "accepted", table["accepted"])
    return table.append_column("given", pa.array(texts, pa.string()))


def _tally(
    words: Spelling, own_frequency: Floats, accepted: Spelling, frequency: Floats, workers: Workers
) -> tuple[Ints, Floats]:
    signatures, own_signatures = _signatures(_letters, accepted, words)
    pairs, own_pairs = _signatures(_pairs, accepted, words)
    order = np.argsort(accepted.lengths, kind="stable")
    shelves = offsets_of(np.bincount(accepted.lengths, minlength=LONGEST_WORD + 1))
    shelved = (
        accepted.codes,
        accepted.offsets[order],
        _lackers(signatures[order]),
        pairs[order],
        frequency[order],
    )
    measured = words.codes, words.offsets, own_signatures, own_pairs, own_frequency
    tallies, sums = np.zeros((len(words), kernels.TALLIES), np.int32), np.zeros(len(words))

    def measure_rows(rows: Ints) -> None:
        scratch = (
            np.zeros(len(words.alphabet), np.uint64),
            np.empty((5, kernels.CHUNK), np.uint64),
            np.empty(kernels.CHUNK + 1, np.int32),
        )
        kernels.measure_words(measured, shelved, shelves, rows, scratch, tallies, sums)

    workers.begin("measuring words", len(words))
    workers.in_batches(measure_rows, np.arange(len(words)), _BATCH)
    return tallies, sums


def _signatures(
    features_of: Callable[[Spelling], tuple[Ints, Ints]], accepted: Spelling, words: Spelling
) -> tuple[Bits, Bits]:
    """A bit for each feature of a word. Two features may share a bit: that only rules out less."""
    features, starts = features_of(accepted)
    uses = np.bincount(features % _FEATURES, minlength=_FEATURES)
    # Features go to bits 0, 1 ... 63, 63 ... 0 by falling use, so that all are used about equally.
    ranks = np.argsort(np.argsort(-uses, kind="stable")) % (2 * _BITS)
    bits = np.uint64(1) << np.minimum(ranks, 2 * _BITS - 1 - ranks).astype(np.uint64)
    own_features, own_starts = features_of(words)
    return (
        np.bitwise_or.reduceat(bits[features % _FEATURES], starts),
        np.bitwise_or.reduceat(bits[own_features % _FEATURES], own_starts),
    )


def _lackers(signatures: Bits) -> Bits:
    """For each bit, the words whose signatures lack it, as a row of bits."""
    padded = np.pad(signatures, (0, -len(signatures) % kernels.BLOCK))
    rows = [
        np.packbits(padded & np.uint64(1 << bit) == 0, bitorder="little") for bit in range(_BITS)
    ]
    return np.stack(rows).view("<u8")


def _letters(words: Spelling) -> tuple[Ints, Ints]:
    """Features such as "a second E", and where each word's begin."""
    keys = np.repeat(np.arange(len(words), dtype=np.int64) << 32, words.lengths) | words.codes
    keys.sort()
    repeats = np.arange(len(keys)) - np.searchsorted(keys, keys)
    return (keys & 0xFFFFFFFF) * LONGEST_WORD + repeats, words.offsets[:-1]


def _pairs(words: Spelling) -> tuple[Ints, Ints]:
    """The same for pairs of adjacent letters. A word's two ends count as letters."""
    padded = np.insert(words.codes.astype(np.int64) + 1, words.offsets, 0)
    return padded[:-1] * 251 + padded[1:], words.offsets[:-1] + np.arange(len(words))


def _means(sums: Ints | Floats, counts: Ints) -> pa.Array:
    return pa.array(sums / np.maximum(counts, 1), mask=counts == 0)
