"""A Hunspell `.dic`: its stems, or all the words that its `.aff` makes of them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._base.arrays import Flags
from wordkiln._base.errors import InputError
from wordkiln._base.messages import counted, log
from wordkiln._dictionary import limits
from wordkiln._dictionary.readers.affixes import Affixes, FlagSet
from wordkiln._dictionary.readers.entries import Entries, Lines, flags, share, trimmed
from wordkiln._dictionary.spelling import as_one_text

INFLECTED = "Hunspell stems with their inflections"
_BATCH_WORDS = 1 << 16


def declared_encoding(affixes: bytes | None) -> str | None:
    """None without an `.aff`. Hunspell's default is Latin-1."""
    if affixes is None:
        return None
    found = re.search(rb"(?m)^(?:\xef\xbb\xbf)?SET[ \t]+([\w-]+)", affixes)
    name = found[1].decode() if found else "ISO8859-1"
    return name.removeprefix("microsoft-").replace("TIS620-2533", "tis-620")


def is_hunspell(lines: Lines, suffix: str) -> bool:
    """A count on the first line, and either the name `.dic` or flags on many stems."""
    if not lines or not re.fullmatch(r"[0-9]+(\s+#.*)?", lines.sample()[0].strip()):
        return False
    return suffix == ".dic" or share(re.compile(r"\S+/\S").match, lines.sample()) >= 0.1


def read_dic(lines: Lines, aff: str, name: str, inflect: bool) -> Entries:
    """`aff` is the text of the `.aff`, and empty if there is none."""
    if len(lines) and re.match(r"\s*[0-9]+\b", lines.texts[0].as_py()):
        lines = lines.after(1)
    kept = ~flags(pc.starts_with(lines.texts, "\t"))  # An indented line is a comment.
    lines = Lines(lines.texts.filter(kept), lines.numbers[kept])
    bare = pc.replace_substring_regex(lines.texts, r"(\t| +[a-z]{2}:| +#).*", "")
    parts = pc.extract_regex(bare, r"^(?P<stem>(?:\\/|[^/])*)/?(?P<flags>\S*)")
    affixes = Affixes(aff)
    texts = list(map(affixes.without_ignored, trimmed(parts.field("stem")).to_pylist()))
    flag_sets = map(affixes.flags_in, parts.field("flags").to_pylist())
    stems = list(zip(texts, flag_sets, strict=True))
    if inflect:
        _check_affixes(aff, affixes, name)
        return _inflected(stems, lines, affixes, name)
    log.warning(
        f"{name} is a Hunspell dictionary, and only its stems were read: plurals and other "
        "inflections are missing. For all forms, pass --inflect."
    )
    bound = np.array([not affixes.is_word(*stem) for stem in stems], np.bool_)
    entries = lines.entries(_converted(pa.array(texts, pa.string()), affixes), "Hunspell stems")
    return replace(entries, bound=bound, not_suggested=_flagged(stems, affixes.no_suggest))


def _flagged(stems: list[tuple[str, FlagSet]], flag: str) -> Flags:
    return np.array([flag in each for _, each in stems], np.bool_)


def _check_affixes(aff: str, affixes: Affixes, name: str) -> None:
    if not aff:
        raise InputError(
            f"{name}: --inflect needs its .aff, which is missing or empty. Put it beside the .dic "
            "under the same name, or both in one zip."
        )
    if affixes.unread:
        log.warning(
            f"The .aff of {name} has {counted(len(affixes.unread), 'affix line')} that cannot be "
            f"read, so some forms are missing; the first is line {affixes.unread[0]}."
        )
    if affixes.has_twofold_prefixes:
        log.warning(f"The .aff of {name} has COMPLEXPREFIXES. Forms with two prefixes are missing.")


def _inflected(
    stems: list[tuple[str, FlagSet]], lines: Lines, affixes: Affixes, name: str
) -> Entries:
    """Every form, with its stem's line number. The word limit is checked on the way."""
    forms = _numbered_forms(stems, affixes)
    texts, rows, count = [pa.array([], pa.string())], [np.zeros(0, np.int32)], 0
    while batch := dict.fromkeys(islice(forms, _BATCH_WORDS)):
        count += len(batch)
        limits.check_words(count, f"{name}, with its inflections")
        texts.append(pa.array([form for _, form in batch], pa.string()))
        rows.append(np.array([row for row, _ in batch], np.int32))
    words, stem_of = pa.concat_arrays(texts), np.concatenate(rows)
    # A forbidden stem's forms are misspellings, whichever other stem would make them.
    is_forbidden = _flagged(stems, affixes.forbidden)
    bound = flags(pc.is_in(words, words.filter(is_forbidden[stem_of])))
    for place in np.flatnonzero(bound & ~is_forbidden[stem_of]).tolist():
        stem, stem_flags = stems[stem_of[place]]
        bound[place] = words[place].as_py() != stem or not affixes.is_word(stem, stem_flags)
    bound |= flags(pc.is_in(words, _forbidden_stems(stems, affixes)))
    entries = Entries(_converted(words, affixes), lines.numbers[stem_of].take, INFLECTED)
    return replace(entries, bound=bound, not_suggested=_flagged(stems, affixes.no_suggest)[stem_of])


def _numbered_forms(
    stems: list[tuple[str, FlagSet]], affixes: Affixes
) -> Iterator[tuple[int, str]]:
    return ((row, form) for row, stem in enumerate(stems) for form in affixes.forms(*stem))


def _forbidden_stems(stems: list[tuple[str, FlagSet]], affixes: Affixes) -> pa.Array:
    return pa.array([stem for stem, each in stems if affixes.forbidden in each], pa.string())


def _converted(words: pa.Array, affixes: Affixes) -> pa.Array:
    if not len(words):
        return words
    converted = affixes.converted(as_one_text(words, "\n")).encode(errors="replace")
    return pc.split_pattern(pa.array([converted], pa.string()), "\n").values
