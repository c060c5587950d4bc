"""From the settings to a `TranscribedLexicon`. `loading.py` does the same for ordinary words."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._base.arrays import Flags, Ints, offsets_of
from wordkiln._base.errors import InputError
from wordkiln._base.messages import counted, log
from wordkiln._base.settings import LONGEST_WORD, Settings, flag_of
from wordkiln._dictionary import blocking, commonness, limits, sources
from wordkiln._dictionary.cleaned_list import first_rejected, reasons_in, sort_and_group
from wordkiln._dictionary.loading import Loaded, check_language, load, load_words, read_word_list
from wordkiln._dictionary.readers.entries import flags
from wordkiln._dictionary.readers.pronunciations import (
    Entry,
    Pronunciations,
    read_file,
    read_objects,
)
from wordkiln._dictionary.readers.unpacking import lists_in
from wordkiln._dictionary.transcribed import TranscribedLexicon
from wordkiln._languages.language import Language
from wordkiln._languages.symbols import Notation

_ONLY_FOR_LETTERS = ("inflect", "drop_capitalised", "fold_accents", "common_top", "accept")
_REJECTED = pa.schema({"entry": pa.string(), "line": pa.int64(), "reason": pa.string()})
_LONGEST_TEXT = 16 * LONGEST_WORD


def load_any(settings: Settings, words: Iterable[Any] | None = None) -> Loaded:
    """Read these `words`, or else the lists that the settings name, as `--symbols` says."""
    if settings.is_transcribed:
        return _load_transcribed(settings, words)
    return load(settings) if words is None else load_words(words, settings)


def _load_transcribed(settings: Settings, words: Iterable[Any] | None) -> Loaded:
    check_language(settings)
    unusable = [name for name in _ONLY_FOR_LETTERS if getattr(settings, name)]
    if settings.common not in (None, sources.ALL_COMMON):
        unusable.append("common")
    if unusable:
        raise InputError(
            f"{flag_of(unusable[0])} does not apply to transcriptions. Leave it or --symbols out; "
            "--reset forgets the last build's settings."
        )
    notation = Notation(settings.language, False, settings.symbols, settings.ignore_stress)
    if words is not None:
        lists = {"the given list": read_objects(words, notation, settings)}
    else:
        lists = dict(chain(*(_read(each, notation, settings) for each in settings.dictionary)))
    entries = [entry for each in lists.values() for entry in each.entries]
    limits.check_words(len(entries), ", ".join(lists))
    notes = [
        f"{Path(name).name}: {each.description}; {counted(len(each.entries), 'entry', 'entries')}"
        for name, each in lists.items()
    ]
    has_spellings = any(spelling for _, _, spelling, _ in entries)
    rules = _blocking(has_spellings, notation, settings)
    accepted, rejected = _cleaned(entries, ", ".join(lists), notation, settings)
    if len(rejected):
        notes.append(f"{len(rejected):,} rejected: {reasons_in(rejected)}")

    # Where a list has spellings, they are what is blocked. An innocent homophone stays.
    names = accepted["spelling" if has_spellings else "word"]
    is_blocked, is_sensitive = (
        flags(pc.is_in(names, pa.array(each, pa.string())))
        for each in (rules.blocked, rules.sensitive)
    )
    if is_blocked.all():
        raise InputError(f"{', '.join(lists)}: no words are left, as each is blocked.")
    taken_out = pc.unique(names.filter(is_blocked))
    lexicon = _lexicon(accepted.filter(~is_blocked), is_sensitive[~is_blocked], notation)
    symbols = lexicon.spelling.alphabet
    notes.append(f"{counted(len(symbols), 'symbol')}: {' '.join(symbols[:80])}")
    remark = rules.caveat or f"{lexicon.sensitive.sum():,} sensitive"
    notes.append(f"{counted(len(taken_out), 'word')} blocked; {remark}")
    return Loaded(lexicon, rejected, sorted(rules.blocked), notes, taken_out)


def _read(source: str, notation: Notation, settings: Settings) -> list[tuple[str, Pronunciations]]:
    if source in sources.NAMES:
        raise InputError(
            f"The list {source} holds no transcriptions. Name one that does with --dictionary, or "
            "pass --symbols letters."
        )
    path, name = sources.locate(source, settings), sources.name_in_messages(source)
    files = {str(each): each for each in lists_in(path)} if path.is_dir() else {name: path}
    return [(label, read_file(file, label, notation, settings)) for label, file in files.items()]


def _blocking(has_spellings: bool, notation: Notation, settings: Settings) -> blocking.Blocking:
    """The user's lists hold spellings if the dictionary does, and else transcriptions."""
    language, as_found = Language(notation.code), Settings(symbols=notation.symbols)

    def read(path: Path) -> list[str]:
        if has_spellings:
            return read_word_list(path, language)
        entries = read_file(path, str(path), notation, as_found).entries
        return [notation.fold(text) for _, text, _, _ in entries]

    block, shun, allow = (
        {word for path in paths for word in read(path)}
        for paths in (settings.block, settings.sensitive, settings.allow)
    )
    if not has_spellings:
        caveat = "the built-in blocklist needs spellings"
        return blocking.Blocking(frozenset(block), frozenset(shun), caveat)
    return blocking.decide(language, not settings.no_blocklist, block, shun, allow)


def _cleaned(
    entries: list[Entry], name: str, notation: Notation, settings: Settings
) -> tuple[pa.RecordBatch, pa.Table]:
    """A table of the usable entries, folded, and a table of the others."""
    if not entries:
        raise InputError(f"{name}: the file holds no words. Check that it is the right file.")
    lines, texts, spellings, counts = zip(*entries, strict=True)
    words = [notation.fold(text[:_LONGEST_TEXT]) for text in texts]
    lengths = np.array([len(notation.split(word)) for word in words], np.int32)
    faults: dict[str, Any] = {
        "not a letter": [not word.isprintable() for word in words],
        "space": [notation.symbols == "exact" and " " in word for word in words],
        "too long": (lengths > settings.max_length) | [len(t) > _LONGEST_TEXT for t in texts],
        "too short": lengths < settings.min_length,
    }
    reasons = np.select(list(faults.values()), list(faults), np.array(""))
    rows = [
        {"entry": (texts[at] or spellings[at])[:200], "line": lines[at], "reason": reasons[at]}
        for at in np.flatnonzero(reasons != "")
    ]
    rejected = pa.Table.from_pylist(rows, _REJECTED)
    if 2 * len(rejected) > len(entries):
        why = (
            f"({reasons_in(rejected)}); {first_rejected(rejected)}. "
            "Check --symbols, --format, --column and the length limits."
        )
        if len(rejected) == len(entries):
            raise InputError(f"{name}: every entry was rejected {why}")
        log.warning(f"MOST OF {name} WAS DROPPED {why}")
    one_a_line = "\n".join(each[:_LONGEST_TEXT].replace("\n", " ").strip() for each in spellings)
    folded = notation.fold_lines(one_a_line).split("\n")
    columns = {"word": words, "length": lengths, "spelling": folded, "count": np.array(counts)}
    return pa.record_batch(columns).filter(reasons == ""), rejected


def _lexicon(
    entries: pa.RecordBatch, is_sensitive: Flags, notation: Notation
) -> TranscribedLexicon:
    """One word for each distinct transcription. Its count is the sum over its entries."""
    rows, starts = sort_and_group(entries["word"], np.arange(len(entries)))
    words = entries["word"].take(rows[starts])
    numbers = pc.index_in(entries["word"], words).to_numpy().astype(np.int64)
    spellings = entries["spelling"]
    first_rows = pc.index_in(spellings, spellings).to_numpy()

    def lists_of(chosen: Ints) -> pa.Array:
        """For each word, its spellings among these entries, in the dictionary's order."""
        chosen = chosen[flags(pc.not_equal(spellings.take(chosen), ""))]
        chosen = chosen[np.lexsort((chosen, numbers[chosen]))]
        offsets = offsets_of(np.bincount(numbers[chosen], minlength=len(words)))
        return pa.ListArray.from_arrays(offsets, spellings.take(chosen))

    counts = entries["count"].to_numpy()
    totals = np.bincount(numbers, np.nan_to_num(counts))
    has_count = np.bincount(numbers, ~np.isnan(counts)) > 0
    sensitive = np.bincount(numbers, is_sensitive) > 0
    return TranscribedLexicon(
        column=words,
        lengths=entries["length"].to_numpy()[rows[starts]],
        rarity=commonness.layered(np.unique_inverse(-totals)[1], ~sensitive, sensitive),
        common=~sensitive,
        sensitive=sensitive,
        language=notation,
        frequency=np.where(has_count, totals, np.nan) if has_count.any() else None,
        spellings=lists_of(np.unique_all(numbers << 32 | first_rows).indices),
        first_for=lists_of(np.unique(first_rows)),
    )
