"""A row for each word or non-word: its neighbours, and its OLD20.

OLD20 is the mean Levenshtein distance to the 20 nearest other accepted words (Yarkoni, Balota and
Yap, 2008). The cost grows with the words measured times the words accepted.
"""

from collections.abc import Callable, Iterable

import numpy as np
import pyarrow as pa

from wordkiln._base.arrays import Bits, Floats, Ints, offsets_of
from wordkiln._base.errors import InputError
from wordkiln._base.messages import log
from wordkiln._base.settings import LONGEST_WORD
from wordkiln._base.workers import Workers
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._dictionary.spelling import Spelling
from wordkiln._languages.language import split_letters
from wordkiln._statistics import nearest_kernels as kernels

_BATCH = 256
_BITS = 64
_FEATURES = 65_521


def measure(lexicon: Lexicon, texts: Iterable[str] | None, workers: Workers) -> pa.Table:
    """Measure these texts in their order, repeats included; or else every accepted word."""
    known = np.full(len(lexicon), np.nan) if lexicon.frequency is None else lexicon.frequency
    if texts is None:
        column, spelling, numbers = lexicon.column, lexicon.spelling, np.arange(len(lexicon))
    else:
        words = [_folded(text, lexicon) for text in texts]
        column, spelling = pa.array(words, pa.string()), _spell(words, lexicon.spelling.alphabet)
        numbers = np.array([-1 if at is None else at for at in map(lexicon.find, words)], np.int64)
    accepted, frequency = numbers >= 0, np.append(known, np.nan)[numbers]
    tallies, sums = _tally(spelling, np.nan_to_num(frequency), lexicon.spelling, known, workers)
    others = np.minimum(len(lexicon) - accepted, kernels.NEAREST)
    if (others < kernels.NEAREST).any():
        log.warning(
            "The list has fewer than 20 other words, so old20 is the mean over all of them."
        )
    table = {
        "word": column,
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
    return pa.table(table)


def _folded(text: object, lexicon: Lexicon) -> str:
    if not isinstance(text, str) or any("\ud800" <= each <= "\udfff" for each in text):
        raise InputError(f"{text!r} cannot be measured. Give each word as a string of valid text.")
    word = lexicon.language.fold(text[: 100 * LONGEST_WORD])
    if not 0 < len(split_letters(word)) <= LONGEST_WORD:
        raise InputError(f"{text[:80]!r} cannot be measured. Give 1 to {LONGEST_WORD} letters.")
    return word


def _spell(words: list[str], alphabet: tuple[str, ...]) -> Spelling:
    """In the list's own codes. Letters that it lacks match nothing, so they share one more."""
    code_of = {letter: code for code, letter in enumerate(alphabet)}
    rows = [split_letters(word) for word in words]
    codes = [code_of.get(letter, len(alphabet)) for row in rows for letter in row]
    offsets = offsets_of(np.array([len(row) for row in rows], np.int64))
    return Spelling(np.array(codes, np.int32), offsets, (*alphabet, ""))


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
    """A bit for each feature of a word. Sharing a bit weakens a bound, and never breaks it."""
    features, starts = features_of(accepted)
    uses = np.bincount(features % _FEATURES, minlength=_FEATURES)
    # The bits are dealt out and back, so that each is about as busy as the next.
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
