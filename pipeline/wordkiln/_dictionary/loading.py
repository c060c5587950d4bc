"""From the settings to the accepted words: read each list, merge them, rate and block."""

import logging
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from wordkiln._base.arrays import Ints
from wordkiln._base.errors import InputError
from wordkiln._base.messages import counted, log
from wordkiln._base.settings import Settings
from wordkiln._dictionary import accepting, blocking, commonness, limits, sources
from wordkiln._dictionary.catalogue import (
    BUNDLED,
    BUNDLED_LANGUAGE,
    hunspell_listing,
    implied_language,
)
from wordkiln._dictionary.cleaned_list import (
    CleanedList,
    counts_in,
    examples_of,
    first_rejected,
    make_list,
    reasons_in,
    sort_and_group,
    warn_of_surprises,
    write_rejected,
    written_in,
)
from wordkiln._dictionary.commonness import Rating
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._dictionary.readers.entries import Choice, Entries
from wordkiln._dictionary.readers.formats import Hints, read_entries
from wordkiln._dictionary.readers.hunspell import INFLECTED
from wordkiln._dictionary.spelling import respellings
from wordkiln._languages.alphabets import ALPHABETS
from wordkiln._languages.language import Language

__all__ = ["Loaded", "check_language", "load", "load_words", "read_word_list", "write_rejected"]

_DICTIONARY_FLAG = re.compile(r"--(column|format|encoding|inflect|symbols|dictionary)\b")

_Rated = tuple[pa.Array, Ints, Rating]
"""Words, their lengths and their rating."""


@dataclass(frozen=True)
class Loaded:
    """`blocked` holds every word that these settings block, whether or not a list had it.

    `taken_out` holds those that would otherwise have been accepted.
    """

    lexicon: Lexicon
    rejected: pa.Table
    blocked: list[str]
    notes: list[str]
    taken_out: pa.Array


def load(settings: Settings) -> Loaded:
    """Read, clean and merge the lists in `settings.dictionary`."""
    check_language(settings)
    _warn_of_other_languages(settings)
    hints = Hints(
        settings.format, settings.encoding, settings.column, settings.count_column, settings.inflect
    )
    lists = [
        _read(sources.locate(source, settings), source, settings, hints)
        for source in dict.fromkeys(settings.dictionary)
    ]
    if settings.inflect and not any(each.description.startswith(INFLECTED) for each in lists):
        log.warning("No list is a Hunspell .dic, so --inflect is not used.")
    return _assemble(lists, settings)


def load_words(words: Iterable[Any], settings: Settings) -> Loaded:
    """Clean words that are already in memory, as if they were in a file."""
    from wordkiln._dictionary.readers.in_memory import read_in_memory  # It loads pandas.

    check_language(settings)
    name = "the given list"
    entries = read_in_memory(words, name, Choice(settings.column, settings.count_column))
    return _assemble([make_list(entries, name, settings)], settings)


def read_word_list(path: Path, language: Language) -> list[str]:
    """The distinct folded words of a list in any supported form, in the file's order."""
    words = _read_set(path, language)
    return list(words.words.take(np.argsort(words.places)).to_pylist())


def _read_set(path: Path, language: Language) -> CleanedList:
    words = _read_extra_list(path, str(path), language, Hints(is_set=True))
    if len(words.rejected):
        log.warning(
            f"{path}: {counted(len(words.rejected), 'entry', 'entries')} left out "
            f"({reasons_in(words.rejected)}); {first_rejected(words.rejected)}."
        )
    elif not len(words):
        log.warning(f"{path} holds no words.")
    return words


def _warn_of_other_languages(settings: Settings) -> None:
    for source in settings.dictionary:
        code = implied_language([source]) or BUNDLED_LANGUAGE
        if source in sources.NAMES and code != Language(settings.language).base:
            name = "English" if code == BUNDLED_LANGUAGE else source.title()
            log.warning(
                f"The list {source} is {name}, but --language {settings.language} turns the "
                f"{name} blocklist off. Name a list in that language with --dictionary."
            )


def check_language(settings: Settings) -> None:
    """A misspelt code would turn the blocklist off, so it must not pass for another language."""
    language = Language(settings.language)
    if not re.fullmatch("[a-z]{2,3}", language.base) or language.base == "eng":
        raise InputError(
            f"--language {settings.language} is not a language code. Give one such as en, de or "
            "pt-BR."
        )
    if settings.fold_accents and language.base not in ALPHABETS:
        log.warning(
            f"The alphabet of language {settings.language} is not known, so --fold-accents removes "
            "every accent."
        )


def _read(path: Path, source: str, settings: Settings, hints: Hints) -> CleanedList:
    name = sources.name_in_messages(source)
    if name == BUNDLED:
        texts = commonness.bundled_table()["word"].combine_chunks()
        return make_list(Entries(texts, lambda rows: rows + 1, "bundled"), name, settings)
    if name in sources.NAMES:
        hints = Hints(inflect=hunspell_listing(name) is not None)
    try:
        entries = read_entries(path, name, Language(settings.language).alphabet, hints)
        words = make_list(entries, name, settings)
    except (MemoryError, pa.ArrowCapacityError) as error:
        raise InputError(f"{name}: it does not fit in memory. Give a smaller list.") from error
    listing = sources.listing_of(path)
    return replace(words, all_common=listing is not None and listing.all_common)


def _read_extra_list(path: Path, name: str, language: Language, hints: Hints) -> CleanedList:
    """Read a list such as --common or --block. The dictionary's flags and limits do not apply."""

    def reword(warning: logging.LogRecord) -> bool:
        warning.msg = _without_dictionary_flags(str(warning.msg))
        return True

    settings = Settings(language=language.code, fold_accents=language.fold_accents, min_length=1)
    log.addFilter(reword)
    try:
        return _read(path, name, settings, hints)
    except InputError as error:
        raise InputError(_without_dictionary_flags(str(error))) from error
    finally:
        log.removeFilter(reword)


def _without_dictionary_flags(message: str) -> str:
    """Replace a reader's advice to pass a flag, such as --column, with advice that works here."""
    cause, *rest = re.split(r"(?<=[.;]) |, (?=or name its)", message)
    kept = [part for part in rest if not _DICTIONARY_FLAG.search(part)]
    if kept == rest:
        return message
    sentences = " ".join([cause, *kept]).rstrip(".;")
    return f"{sentences}. Save this list as UTF-8 text, with one word a line."


def _assemble(lists: list[CleanedList], settings: Settings) -> Loaded:
    language = Language(settings.language, settings.fold_accents)
    for each in lists:
        _check_has_words(each, "name its --format")
        warn_of_surprises(each, settings)
    known = _common_list(settings, language)
    _check_count_column([*lists, *filter(None, [known])], settings.count_column)
    block, shun, allow = (
        {word for path in paths for word in read_word_list(path, language)}
        for paths in (settings.block, settings.sensitive, settings.allow)
    )
    rules = blocking.decide(language, not settings.no_blocklist, block, shun, allow)
    ratings = zip(lists, _ratings(lists, known, settings, language), strict=True)
    listed, _, rating = own = _merge([_reviewed(*each, language, allow) for each in ratings])
    asked = [_read_set(path, language) for path in settings.accept]
    words, lengths, rating = _merge(
        [own, *((each.words, each.lengths, accepting.rate(each, rating)) for each in asked)]
    )
    fits = (lengths >= settings.min_length) & (lengths <= settings.max_length)
    is_respelling = fits & respellings(words, rating.rarity)
    fits &= ~is_respelling
    is_blocked = fits & blocking.among(words, rules.blocked)
    keep = fits & ~is_blocked
    if not keep.any():
        raise InputError(
            f"{', '.join(each.name for each in lists)}: no words are left, as each is blocked or "
            "outside the length limits. Check --min-length, --max-length and --block."
        )
    words, taken_out = words.filter(keep), words.filter(is_blocked)
    sensitive = blocking.among(words, rules.sensitive)
    if not settings.no_blocklist:
        flagged = pa.concat_arrays([each.words.filter(each.not_suggested) for each in lists])
        sensitive |= blocking.also_sensitive(words, flagged, language, allow)
    common = rating.common[keep] & ~sensitive
    if not common.any():
        log.warning("No word is common, so no puzzle can start. Check --common, or pass 'all'.")
    rarity = commonness.layered(rating.rarity[keep], common, sensitive)
    frequency = counts_in(lists, words)
    if frequency is None and known is not None:
        frequency = counts_in([known], words)
    written = written_in([*lists, *asked], words) if language.fold_accents else None
    lexicon = Lexicon(words, lengths[keep], rarity, common, sensitive, language, frequency, written)
    notes = [note for each in lists for note in _notes_on(each)]
    notes += [accepting.review(each, listed, lexicon) for each in asked]
    if is_respelling.any():
        notes.append(f"{counted(int(is_respelling.sum()), 'word')} merged with another spelling")
    shunned = f"{sensitive.sum():,} sensitive (accepted, but never common)"
    remark = "; ".join(
        filter(None, [shunned if sensitive.any() or not rules.caveat else "", rules.caveat])
    )
    notes.append(f"{counted(int(is_blocked.sum()), 'word')} blocked; {remark}")
    notes.append(f"common words: {rating.origin}")
    rejected = pa.concat_tables([each.rejected for each in lists])
    return Loaded(lexicon, rejected, sorted(rules.blocked), notes, taken_out)


def _check_has_words(words: CleanedList, advice: str) -> None:
    if len(words):
        return
    remedy = "Check that it is the right file."
    if len(words.rejected):
        remedy = (
            f"Every entry was rejected ({reasons_in(words.rejected)}); "
            f"{first_rejected(words.rejected)}. Check the file, or {advice}."
        )
    raise InputError(f"{words.name}: the file holds no words. {remedy}")


def _common_list(settings: Settings, language: Language) -> CleanedList | None:
    source = settings.common
    if source is None or source == sources.ALL_COMMON:
        return None
    known = _read_extra_list(
        sources.locate(source, settings),
        source,
        language,
        Hints(count_column=settings.count_column),
    )
    _check_has_words(known, "save it with one word a line")
    if 2 * len(known.rejected) > known.entries:
        log.warning(f"MOST OF {source} WAS DROPPED ({reasons_in(known.rejected)}). Check it.")
    return known


def _check_count_column(lists: list[CleanedList], column: str | None) -> None:
    if column is not None and not any(each.figures and each.figures.is_chosen for each in lists):
        raise InputError(
            f"{', '.join(each.name for each in lists)}: there is no column {column!r}. Give "
            "--count-column a heading as the file spells it, or a number from 1."
        )


def _ratings(
    lists: list[CleanedList], known: CleanedList | None, settings: Settings, language: Language
) -> list[Rating]:
    top = settings.common_top
    if settings.common == sources.ALL_COMMON:
        return [commonness.all_common(len(each), "by --common all") for each in lists]
    if known is None:
        return [commonness.rate_dictionary(each, top, language) for each in lists]
    rating = commonness.rate_common_list(known, top)
    return [commonness.carried_over(rating, known.words, each.words) for each in lists]


def _reviewed(words: CleanedList, rating: Rating, language: Language, allow: set[str]) -> _Rated:
    """Mark the words that the language lists as never common, and drop those `left_out`."""
    if not rating.is_blanket:
        unfit = blocking.never_common(words.words, words.written, words.lengths, language)
        rating = commonness.without(rating, unfit & ~blocking.among(words.words, allow))
    keep = ~words.left_out
    rating = replace(rating, rarity=rating.rarity[keep], common=rating.common[keep])
    return words.words.filter(keep), words.lengths[keep], rating


def _merge(lists: list[_Rated]) -> _Rated:
    """Merge lists. A word that is in several gets the best of its ratings."""
    if len(lists) == 1:
        return lists[0]
    columns, all_lengths, ratings = zip(*lists, strict=True)
    words = pa.concat_arrays(columns)
    rarity = np.concatenate([each.rarity for each in ratings])
    common = np.concatenate([each.common for each in ratings])
    rows, starts = sort_and_group(words, np.lexsort((rarity, ~common)))
    limits.check_words(len(starts), "The merged dictionary")
    best = rows[starts]
    lengths = np.concatenate(all_lengths)
    origin = "; ".join(dict.fromkeys(each.origin for each in ratings))
    return words.take(best), lengths[best], Rating(rarity[best], common[best], origin)


def _notes_on(words: CleanedList) -> list[str]:
    notes = [
        f"{words.short_name}: {words.description}; {counted(words.entries, 'entry', 'entries')}"
    ]
    if len(words.rejected):
        notes.append(f"{len(words.rejected):,} rejected: {reasons_in(words.rejected)}")
        notes += [f"  {line}" for line in examples_of(words.rejected)]
    return notes
