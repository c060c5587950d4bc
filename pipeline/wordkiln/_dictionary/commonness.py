"""Which words players know. Every rating covers the words of one list, in its order."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from wordkiln._base.arrays import Flags, Floats, Ints
from wordkiln._base.errors import InputError
from wordkiln._base.messages import log
from wordkiln._dictionary.catalogue import BUNDLED
from wordkiln._dictionary.cleaned_list import CleanedList
from wordkiln._dictionary.readers.hunspell import INFLECTED
from wordkiln._languages import en as english
from wordkiln._languages.frequencies import zipf_frequencies
from wordkiln._languages.language import Language

DEFAULT_TOP = 30_000
# A list this short was picked for its players, such as a class's words, so they know all of it.
SHORT_LIST = 2_000
UNLISTED_SIZE = 100
_LEAST_KNOWN_SHARE = 0.1
_FEWEST_TO_TELL_ORDER = 20


@dataclass(frozen=True)
class Rating:
    """`rarity` is lower for a better-known word. `origin` tells the user where it came from."""

    rarity: Ints
    common: Flags
    origin: str
    is_blanket: bool = False


def all_common(count: int, why: str) -> Rating:
    origin = f"every word, {why}"
    return Rating(np.zeros(count, np.int32), np.ones(count, np.bool_), origin, is_blanket=True)


def rate_dictionary(words: CleanedList, top: int | None, language: Language) -> Rating:
    """Rate by the list's own numbers, else by SCOWL sizes or wordfreq, else call all common."""
    if words.name == BUNDLED or words.figures is not None:
        return rate_common_list(words, top)
    if top is not None and not _is_alphabetical(words):
        return rate_common_list(words, top)
    if top is None and words.all_common:
        return all_common(len(words), f"as {words.short_name} holds only well-known ones")
    if top is None and len(words) <= SHORT_LIST:
        return all_common(len(words), f"as {words.short_name} is a short list")
    if language.profile.graded_words:
        sizes = _bundled_sizes(words.words)
        if np.mean(sizes < UNLISTED_SIZE) >= _LEAST_KNOWN_SHARE:
            return _by_size(sizes, top)
        log.warning(f"Few words of {words.name} are English. Is --language right?")
    elif (zipfs := zipf_frequencies(language, words.words)) is not None:
        if np.count_nonzero(zipfs) >= _LEAST_KNOWN_SHARE * min(len(words), DEFAULT_TOP):
            rating = _by_rank(np.where(zipfs > 0, -zipfs, np.nan), top or DEFAULT_TOP, "wordfreq")
            return replace(rating, common=rating.common & (zipfs > 0))
        log.warning(f"wordfreq knows few words of {words.name}. Is --language right?")
    if top is not None:
        log.warning(f"{words.name} has no counts or ranks, so --common-top is not used.")
    return all_common(len(words), f"as {words.short_name} has no counts (--common FILE can tell)")


def rate_common_list(words: CleanedList, top: int | None) -> Rating:
    """A list of well-known words: counted, ranked by its order if there is a `top`, or plain."""
    if words.name == BUNDLED:
        return _by_size(_bundled_sizes(words.words), top)
    if words.figures is not None:
        measure, values = words.figures.measure, words.figures.values
        keys = values if measure == "ranks" else -values
        return _by_rank(keys, top or DEFAULT_TOP, f"the {measure} in {words.short_name}")
    if top is None:
        return replace(all_common(len(words), ""), origin=f"those in {words.short_name}")
    if top < len(words) and _is_alphabetical(words):
        raise InputError(
            f"{words.name} is in alphabetical order and has no counts, so it has no top {top:,}. "
            "Leave out --common-top, or give a ranked or counted list."
        )
    return _by_rank(words.places.astype(np.float64), top, f"the order of {words.short_name}")


def carried_over(rating: Rating, rated: pa.Array, words: pa.Array) -> Rating:
    """Apply a rating of `rated` to `words`. Those not in `rated` are uncommon, and rank last."""
    if not pc.any(pc.match_substring(rated, "ß")).as_py():
        words = pc.replace_substring(words, "ß", "ss")  # As case-folded frequency lists spell it.
    places = pc.index_in(words, rated).fill_null(len(rated)).to_numpy()
    rarity = np.append(rating.rarity, rating.rarity.max(initial=0) + 1)
    return Rating(rarity[places], np.append(rating.common, False)[places], rating.origin)


def without(rating: Rating, unfit: Flags) -> Rating:
    """These words are no longer common, and rank last. No other word takes their places."""
    demoted = rating.common & unfit
    rarity = np.where(demoted, rating.rarity.max(initial=0), rating.rarity).astype(np.int32)
    return replace(rating, rarity=rarity, common=rating.common & ~unfit)


def layered(rarity: Ints, common: Flags, sensitive: Flags) -> Ints:
    """Shift rarities as little as it takes for common < uncommon < sensitive."""
    rarity = rarity.astype(np.int32)
    below = common & ~sensitive
    for layer in (~common & ~sensitive, sensitive):
        if layer.any():
            rarity[layer] += max(0, rarity[below].max(initial=0) + 1 - rarity[layer].min())
        below |= layer
    return rarity


def _by_rank(keys: Floats, top: int, basis: str) -> Rating:
    """The least key has rank 1, and equal keys share a rank. Words without one come last."""
    keys = np.where(np.isnan(keys), np.inf, keys)
    _, groups, sizes = np.unique(keys, return_inverse=True, return_counts=True)
    ranks = (np.cumsum(sizes) - sizes + 1)[groups].astype(np.int32)
    common = (ranks <= top) & ((keys < np.inf) | (len(keys) <= top))
    return Rating(ranks, common, f"the top {top:,} by {basis}, ties included")


def _by_size(sizes: Ints, top: int | None) -> Rating:
    if top is None:
        return Rating(sizes, sizes <= english.COMMON_SIZE, "by the bundled English sizes")
    keys = np.where(sizes < UNLISTED_SIZE, sizes, np.nan)
    rating = _by_rank(keys, top, "the bundled English sizes")
    return Rating(sizes, rating.common, rating.origin)


def _bundled_sizes(words: pa.Array) -> Ints:
    bundled = bundled_table()
    places = pc.index_in(words, bundled["word"])
    return np.asarray(bundled["size"].take(places).fill_null(UNLISTED_SIZE), np.int32)


def bundled_table() -> pa.Table:
    """The bundled English words, each with its SCOWL size."""
    return pyarrow.csv.read_csv(
        english.WORDS_PATH,
        pyarrow.csv.ReadOptions(column_names=["word", "size"], use_threads=False),
        pyarrow.csv.ParseOptions(delimiter="\t"),
        pyarrow.csv.ConvertOptions(column_types={"word": pa.string(), "size": pa.int32()}),
    )


def _is_alphabetical(words: CleanedList) -> bool:
    """Whether a list is about in alphabetical order. Languages and programs sort differently."""
    if words.description.startswith(INFLECTED):
        return True  # Its stems are, although their forms are not.
    return len(words) >= _FEWEST_TO_TELL_ORDER and bool(np.mean(np.diff(words.places) > 0) > 0.9)
