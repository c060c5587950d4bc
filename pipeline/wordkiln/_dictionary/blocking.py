"""Which words are blocked, sensitive or never common, by the language's lists and the user's."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._base.arrays import Flags, Ints
from wordkiln._base.messages import counted, log
from wordkiln._dictionary.readers.entries import flags
from wordkiln._dictionary.spelling import plain_column
from wordkiln._languages import offensive
from wordkiln._languages.language import Language, plain_shapes


@dataclass(frozen=True)
class Blocking:
    """Whole folded words. `caveat` says what is lacking, if there is no built-in blocklist."""

    blocked: frozenset[str]
    sensitive: frozenset[str]
    caveat: str


def decide(
    language: Language, built_in: bool, block: set[str], shun: set[str], allow: set[str]
) -> Blocking:
    """The language's lists less the allowed words, plus the user's blocked and sensitive ones."""
    if both := sorted(shun & allow):
        log.warning(
            f"--sensitive and --allow share {counted(len(both), 'word')} ({', '.join(both[:5])}). "
            "Such words stay sensitive."
        )
    if both := sorted(block & allow):
        log.warning(
            f"--block and --allow share {counted(len(both), 'word')} ({', '.join(both[:5])}). "
            "Such words stay blocked."
        )
    if not built_in:
        return Blocking(frozenset(block), frozenset(shun), "the built-in blocklist is off")
    if not language.profile.listed("blocked"):
        caveat = f"there is {_lack(language)} (--block FILE and --sensitive FILE add yours)"
        return Blocking(frozenset(block), frozenset(shun), caveat)
    blocked, sensitive = (
        frozenset(language.fold_lines("\n".join(language.profile.listed(name))).split()) - allow
        for name in ("blocked", "sensitive")
    )
    return Blocking(blocked | block, sensitive | shun, "")


def among(words: pa.Array, chosen: Iterable[str]) -> Flags:
    """Which words are among these folded ones, whatever their final forms and non-joiners."""
    plain = plain_shapes("\n".join(chosen)).splitlines()
    return flags(pc.is_in(plain_column(words), pa.array(plain, pa.string())))


def also_sensitive(
    words: pa.Array, flagged: pa.Array, language: Language, allow: set[str]
) -> Flags:
    """Which words are on the language's short list, or `flagged` NOSUGGEST by Hunspell."""
    found = _on_short_list(words, language) | flags(pc.is_in(words, flagged))
    harmless = map(language.fold, language.profile.listed("harmless"))
    found[found] = ~among(words.filter(found), {*allow, *harmless})
    return found


def _on_short_list(words: pa.Array, language: Language) -> Flags:
    """Which words are sensitive by the language's file in `_languages/offensive`, if it has one."""
    path = offensive.list_for(language.code)
    if path is None:
        return np.zeros(len(words), np.bool_)
    sensitive, harmless = offensive.read_patterns(path)
    found = _fitting(words, sensitive, language)
    found[found] = ~_fitting(words.filter(found), harmless, language)
    return found


def _fitting(words: pa.Array, patterns: list[str], language: Language) -> Flags:
    folded = plain_shapes(language.fold_lines("\n".join(patterns))).split()
    found = among(words, folded)
    if wild := [each.replace("*", ".*") for each in folded if "*" in each]:
        found |= flags(pc.match_substring_regex(plain_column(words), f"^({'|'.join(wild)})$"))
    return found


def _lack(language: Language) -> str:
    lack = f"no blocklist for language {language.code}"
    has_some = offensive.list_for(language.code)
    return f"{lack}, only a short list of sensitive words" if has_some else lack


def warn_if_unfiltered(language: Language, blocked: frozenset[str] | None) -> None:
    """Warn before a book or a site is made with no blocklist. `blocked` is None without a build."""
    if blocked:
        return
    if not language.profile.listed("blocked"):
        log.warning(
            f"There is {_lack(language)}, so a puzzle may show a slur. "
            "Read the puzzles before you publish them, or build with --block and --sensitive."
        )
    elif blocked is not None:
        log.warning(
            "This build was made without a blocklist, so a puzzle may show a slur. "
            "`wordkiln build --blocklist` applies the built-in one."
        )


def never_common(words: pa.Array, written: pa.Array, lengths: Ints, language: Language) -> Flags:
    """Names, odd forms, and the short words that are not everyday ones.

    The `written` spelling decides: with --fold-accents, the rare TÈTE does not count against TÊTE.
    """
    odd = frozenset().union(*map(language.profile.listed, ("names", "uncommon", "filler")))
    is_odd = _listed(written, odd, Language(language.code))
    return is_odd | _short_unless(words, lengths, language, "common")


def names_and_abbreviations(words: pa.Array, lengths: Ints, language: Language) -> Flags:
    """Entries to drop from the catalogue's dictionaries, or survival solutions would print them."""
    is_name = _listed(words, language.profile.listed("names"), language)
    return is_name | _short_unless(words, lengths, language, "common", "accepted")


def _short_unless(words: pa.Array, lengths: Ints, language: Language, *labels: str) -> Flags:
    reviewed = language.profile.short_words(*labels)
    is_short = (lengths >= 2) & (lengths <= 3) & bool(reviewed)
    return is_short & ~_listed(words, reviewed, language)


def _listed(words: pa.Array, listed: Iterable[str], language: Language) -> Flags:
    return among(words, map(language.fold, listed))
