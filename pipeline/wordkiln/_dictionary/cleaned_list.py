"""One list after cleaning: its distinct words, what it says of them, and what was left out."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._base.arrays import Flags, Floats, Ints
from wordkiln._base.messages import counted, log
from wordkiln._base.settings import Settings
from wordkiln._dictionary import blocking, cleaning, limits
from wordkiln._dictionary.catalogue import hunspell_listing
from wordkiln._dictionary.cleaning import FINE, REASONS, Cleaned, add_fault
from wordkiln._dictionary.readers.entries import (
    NEARLY_ALL,
    SOME,
    Entries,
    Figures,
    flags,
    sample_of,
    share,
    trimmed,
)
from wordkiln._languages.accents import right_spellings
from wordkiln._languages.language import Language

_LONGEST_SHOWN = 200
_EXAMPLES = 3
# More entries than this for each distinct word mean that the wrong column was read, such as `noun`.
_MOST_REPEATS = 20
_KANA = ("[ぁ-ゖ]", "[ァ-ヶ]")
_FORMULA_STARTS = ("=", "+", "-", "@", '"')
_ESCAPES = {code: f"\\x{code:02x}" for code in (*range(0x20), *range(0x7F, 0xA0))} | {
    ord(character): repr(character)[1:-1] for character in "\t\n\r\\\u2028\u2029"
}


@dataclass(frozen=True)
class CleanedList:
    """A list's distinct words, in code point order.

    `places` tells where each first stood among the `entries` of the file. Words that are too long,
    too short or `left_out` are dropped only after ranking. Otherwise rarer words, which nobody has
    reviewed, would move up into the top ranks and become common. With --fold-accents,
    `spellings` has the entries as the file wrote them.
    """

    name: str
    description: str
    words: pa.Array
    spellings: pa.Array | None
    language: Language
    lengths: Ints
    places: Ints
    figures: Figures | None
    rejected: pa.Table
    entries: int
    only_capitalised: Flags
    left_out: Flags
    not_suggested: Flags
    all_common: bool = False

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def written(self) -> pa.Array:
        """The words with their accents. It is slow, and a list such as --block never needs it."""
        if self.spellings is None:
            return self.words
        return right_spellings(self.words, self.spellings, self.language)

    @property
    def short_name(self) -> str:
        return Path(self.name).name


def make_list(entries: Entries, name: str, settings: Settings) -> CleanedList:
    is_entry = flags(pc.not_equal(entries.texts, ""))
    limits.check_words(int(is_entry.sum()), name)
    language = Language(settings.language, settings.fold_accents)
    cleaned = cleaning.clean(entries, language)
    listing = hunspell_listing(name)
    if listing and listing.unwanted:
        is_unwanted = flags(pc.match_substring_regex(entries.texts, listing.unwanted))
        add_fault(cleaned, is_unwanted, cleaning.NAME)
    if settings.drop_capitalised:
        _drop_capitalised(cleaned, name)
    rows = np.flatnonzero(cleaned.faults == FINE)
    rows, starts = sort_and_group(cleaned.words, rows)
    firsts = rows[starts]
    _warn_of_collapse(len(rows), cleaned.words.take(firsts), name)
    _warn_of_transcriptions(entries, cleaned, len(rows) - len(firsts), name)
    figures = entries.figures and _combined(entries.figures, rows, starts)
    add_fault(cleaned, cleaned.lengths < settings.min_length, cleaning.SHORT)
    add_fault(cleaned, cleaned.lengths > settings.max_length, cleaning.LONG)
    if listing:
        its_own = Language(listing.language, settings.fold_accents)
        is_name = blocking.names_and_abbreviations(cleaned.words, cleaned.lengths, its_own)
        add_fault(cleaned, is_name, cleaning.NAME)
    rejected = _rejected(entries, cleaned, is_entry)
    only_capitalised = np.logical_and.reduceat(cleaned.has_capital[rows], starts)
    return CleanedList(
        name,
        entries.description,
        cleaned.words.take(firsts),
        trimmed(entries.texts.take(rows)) if language.fold_accents else None,
        language,
        cleaned.lengths[firsts],
        firsts,
        figures,
        rejected,
        int(is_entry.sum()),
        only_capitalised,
        cleaned.faults[firsts] == cleaning.NAME,
        _not_suggested(entries, cleaned, rows, starts),
    )


def _not_suggested(entries: Entries, cleaned: Cleaned, rows: Ints, starts: Ints) -> Flags:
    """The words that Hunspell flags NOSUGGEST, unless another entry in lower case gives them too.

    Dutch flags vóór, which --fold-accents makes the same word as the everyday voor.
    """
    if entries.not_suggested is None:
        return np.zeros(len(starts), np.bool_)
    is_flagged = entries.not_suggested[rows]
    is_cleared = np.logical_or.reduceat(~is_flagged & ~cleaned.has_capital[rows], starts)
    return np.asarray(np.logical_or.reduceat(is_flagged, starts) & ~is_cleared)


def sort_and_group(words: pa.Array, rows: Ints) -> tuple[Ints, Ints]:
    """These rows in the order of their words (stable), and where each run of one word starts."""
    rows = rows[pc.sort_indices(words.take(rows)).to_numpy()]
    ordered = words.take(rows)
    is_first = np.ones(len(rows), np.bool_)
    is_first[1:] = flags(pc.not_equal(ordered[1:], ordered[:-1]))
    return rows, np.flatnonzero(is_first)


def _combined(figures: Figures, rows: Ints, starts: Ints) -> Figures:
    """`The` and `the` add their counts; of two scores or ranks, the better is kept."""
    values = figures.values[rows]
    best = (np.fmin if figures.measure == "ranks" else np.fmax).reduceat(values, starts)
    if figures.measure == "counts":
        with np.errstate(over="ignore", invalid="ignore"):
            best = np.where(np.isnan(best), best, np.add.reduceat(np.nan_to_num(values), starts))
    return replace(figures, values=best)


def counts_in(lists: list[CleanedList], words: pa.Array) -> Floats | None:
    """Each word's count in the first list that has one, else NaN. None if no list has counts."""
    counts = None
    for each in lists:
        if each.figures and each.figures.measure == "counts":
            places = pc.index_in(words, each.words).fill_null(len(each)).to_numpy()
            found = np.append(each.figures.values, np.nan)[places]
            counts = found if counts is None else np.where(np.isnan(counts), found, counts)
    return counts


def written_in(lists: list[CleanedList], words: pa.Array) -> pa.Array:
    """Each word's right spelling, in the first list that has it."""
    places = pc.index_in(words, pa.concat_arrays([each.words for each in lists]))
    return pa.concat_arrays([each.written for each in lists]).take(places)


def _warn_of_collapse(entries: int, words: pa.Array, name: str) -> None:
    if entries > _MOST_REPEATS * len(words):
        log.warning(
            f"{name} GAVE VERY FEW WORDS: {entries:,} entries came down to "
            f"{counted(len(words), 'word')} ({', '.join(words[:5].to_pylist())}). "
            "If it was misread, check --format and --column."
        )


def _warn_of_transcriptions(entries: Entries, cleaned: Cleaned, repeats: int, name: str) -> None:
    """Folding makes one word of `sIt` and `sit`, and `K AE T` is no word at all."""
    sample = [text for text in sample_of(entries.texts).to_pylist() if text]
    spaced = int((cleaned.faults == cleaning.SPACE).sum())
    if spaced > 1 and spaced >= SOME * len(entries.texts):
        log.warning(
            f"{name}: {spaced:,} entries hold spaces, and are dropped. If they are transcriptions "
            "such as K AE T, pass --symbols spaces."
        )
    # Ordinary lists repeat a few words with a first capital, but seldom have one further in.
    is_mixed = share(lambda text: text[1:] != text[1:].lower() and text != text.upper(), sample)
    if repeats and (is_mixed >= 0.1 or repeats >= max(100, SOME * len(entries.texts))):
        written = pc.count_distinct(entries.texts.filter(cleaned.faults == FINE)).as_py()
        lost = written - (int((cleaned.faults == FINE).sum()) - repeats)
        if lost and (is_mixed >= 0.1 or lost >= SOME * written):
            log.warning(
                f"{name}: folding case loses {counted(lost, 'entry', 'entries')}. If case matters, "
                "as in the transcriptions sIt and sit, pass --symbols exact."
            )


def _drop_capitalised(cleaned: Cleaned, name: str) -> None:
    has_capital = cleaned.has_capital[cleaned.faults == FINE]
    if has_capital.all() and len(has_capital):
        log.warning(f"{name}: every word has a capital, so --drop-capitalised is not applied.")
    else:
        add_fault(cleaned, cleaned.has_capital, cleaning.CAPITALISED)


def _rejected(entries: Entries, cleaned: Cleaned, is_entry: Flags) -> pa.Table:
    rows = np.flatnonzero((cleaned.faults != FINE) & is_entry)
    return pa.table(
        {
            "entry": pc.utf8_slice_codeunits(entries.texts.take(rows), 0, _LONGEST_SHOWN),
            "line": pa.array(entries.lines_of(rows), pa.int64()),
            "reason": pa.array(REASONS).take(cleaned.faults[rows]),
        }
    )


def reasons_in(rejected: pa.Table) -> str:
    """Such as `120 apostrophe, 3 digit`."""
    counts = Counter(
        dict(each.values() for each in pc.value_counts(rejected["reason"]).to_pylist())
    )
    return ", ".join(f"{count:,} {reason}" for reason, count in counts.most_common())


def examples_of(rejected: pa.Table) -> list[str]:
    """A line for each reason, such as `digit: '2nd', 'r2d2'`."""
    lines = []
    for reason in pc.unique(rejected["reason"]).to_pylist():
        entries = pc.unique(rejected["entry"].filter(pc.equal(rejected["reason"], reason)))
        shown = ", ".join(repr(entry[:30]) for entry in entries[:_EXAMPLES].to_pylist())
        lines.append(f"{reason}: {shown}{', ...' * (len(entries) > _EXAMPLES)}")
    return lines


def first_rejected(rejected: pa.Table) -> str:
    entry, line, _ = rejected.slice(0, 1).to_pylist()[0].values()
    return f"the first is {entry[:40]!r} on line {line}"


def warn_of_surprises(words: CleanedList, settings: Settings) -> None:
    """Say if most of a dictionary was dropped unasked, or if it mixes kana or holds names."""
    asked = pa.array(_reasons_asked_for(settings), pa.string())
    dropped = words.rejected.filter(pc.invert(pc.is_in(words.rejected["reason"], asked)))
    if 2 * len(dropped) > words.entries:
        log.warning(
            f"MOST OF {words.name} WAS DROPPED: {len(dropped):,} of "
            f"{counted(words.entries, 'entry', 'entries')} ({reasons_in(dropped)}); "
            f"{first_rejected(dropped)}. If you did not mean that, see rejected.tsv, and "
            "check --format, --column, --encoding and the length limits."
        )
    if Language(settings.language).base == "ja":
        _warn_of_two_kana(words)
    if hunspell_listing(words.name) or Language(settings.language).base in ("de", "lb"):
        return  # Its names are gone already, or its nouns have capitals too.
    names = np.flatnonzero(words.only_capitalised)
    if 0 < len(names) < NEARLY_ALL * len(words) and not settings.drop_capitalised:
        shown = ", ".join(words.words.take(names[:: len(names) // 3 + 1]).to_pylist())
        log.warning(
            f"{words.name} has {counted(len(names), 'word')} written only with a capital "
            f"({shown}). --drop-capitalised leaves out such names."
        )


def _reasons_asked_for(settings: Settings) -> list[str]:
    """The reasons for rejection that come from the user's own flags, and so are no surprise."""
    is_asked = {
        cleaning.SHORT: settings.min_length > Settings.min_length,
        cleaning.LONG: settings.max_length < Settings.max_length,
        cleaning.CAPITALISED: settings.drop_capitalised,
    }
    return [REASONS[fault] for fault in is_asked if is_asked[fault]]


def _warn_of_two_kana(words: CleanedList) -> None:
    found = [words.words.filter(pc.match_substring_regex(words.words, each)) for each in _KANA]
    if all(map(len, found)):
        log.warning(
            f"{words.name} has both hiragana ({found[0][0]}) and katakana ({found[1][0]}), which "
            "count as different letters. --language ja-Hira spells every word in hiragana, and "
            "--language ja-Kana in katakana."
        )


def write_rejected(table: pa.Table, path: Path) -> None:
    """Write `rejected.tsv`, one line for each entry, with nothing that a spreadsheet would run."""
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write("\t".join(table.column_names) + "\n")
        for batch in table.to_batches(1 << 16):
            entries, lines, reasons = (column.to_pylist() for column in batch.columns)
            rows = zip(map(_as_text, entries), lines, reasons, strict=True)
            file.writelines(f"{entry}\t{line}\t{reason}\n" for entry, line, reason in rows)


def _as_text(entry: str) -> str:
    if not entry.isprintable() or "\\" in entry:
        entry = entry.translate(_ESCAPES)
    return "'" + entry if entry.startswith(_FORMULA_STARTS) else entry
