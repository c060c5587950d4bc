"""The rules of a Hunspell `.aff`, and the words that they make of a stem. No compounds are made."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from wordkiln._languages.language import NON_JOINER

FlagSet = frozenset[str]

_ONE_FLAG = {"long": "..", "num": "[0-9]+"}
_CONDITION_PART = re.compile(r"\[(\^?)([^\]]+)\]|(.)")
_REMEMBERED_EDGES = 1 << 16


@dataclass(frozen=True)
class Affix:
    """One PFX or SFX line. It tests `reach` characters of a stem, and adds `flags` to it."""

    flag: str
    crosses: bool
    strip: str
    add: str
    condition: re.Pattern[str]
    reach: int
    flags: FlagSet


class _Side:
    """The prefixes, or the suffixes, by their flags."""

    def __init__(self, is_suffix: bool, may_strip_all: bool) -> None:
        self.rules: dict[str, list[Affix]] = {}
        self._is_suffix, self._least_left = is_suffix, 0 if may_strip_all else 1
        self._reach: dict[str, int] = defaultdict(lambda: 1)
        # A flag may have hundreds of rules, and thousands of stems that end alike.
        self._fitting = lru_cache(_REMEMBERED_EDGES)(self._find_fitting)

    def add(self, affix: Affix) -> None:
        self.rules.setdefault(affix.flag, []).append(affix)
        self._reach[affix.flag] = max(self._reach[affix.flag], affix.reach)

    def apply(self, word: str, flags: FlagSet) -> Iterator[tuple[Affix, str]]:
        """Each affix of these flags that fits the word, with what it makes of it."""
        for flag in sorted(self.rules.keys() & flags) if flags else ():
            reach = self._reach[flag]
            for affix in self._fitting(flag, word[-reach:] if self._is_suffix else word[:reach]):
                left = len(word) - len(affix.strip)
                if left < self._least_left:
                    continue
                if self._is_suffix:
                    yield affix, word[:left] + affix.add
                else:
                    yield affix, affix.add + word[len(affix.strip) :]

    def _find_fitting(self, flag: str, edge: str) -> list[Affix]:
        has = edge.endswith if self._is_suffix else edge.startswith
        return [
            rule for rule in self.rules[flag] if has(rule.strip) and rule.condition.search(edge)
        ]


class Affixes:
    """An `.aff`. `unread` holds the numbers of the affix lines that make no sense."""

    def __init__(self, text: str) -> None:
        lines = re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))
        rows = [re.findall(r"[^ \t]+", line) for line in lines]
        options = {row[0]: row[1] if len(row) > 1 else "" for row in rows if row}
        self._flag_kind = options.get("FLAG", "")
        # The first AF line gives their number, so that the others count from 1.
        aliases = [row[1] for row in rows if len(row) > 1 and row[0] == "AF"]
        self._aliases = {str(number): flags for number, flags in enumerate(aliases) if number}
        self._flag_sets: dict[str, FlagSet] = {}
        self.forbidden = self._flag(options.get("FORBIDDENWORD", ""))
        self.no_suggest = self._flag(options.get("NOSUGGEST", ""))
        self._ignored = dict.fromkeys(map(ord, options.get("IGNORE", "")))
        self._needs_affix = self._flag(options.get("NEEDAFFIX") or options.get("PSEUDOROOT", ""))
        self._in_compounds = self._flag(options.get("ONLYINCOMPOUND", ""))
        self._circumfix = self._flag(options.get("CIRCUMFIX", ""))
        self.has_twofold_prefixes = "COMPLEXPREFIXES" in options
        self._conversions = {row[1]: row[2] for row in rows if len(row) > 2 and row[0] == "OCONV"}
        self._prefixes = _Side(False, "FULLSTRIP" in options)
        self._suffixes = _Side(True, "FULLSTRIP" in options)
        self.unread: list[int] = []
        self._read_affixes(rows)
        lenders = chain.from_iterable(self._prefixes.rules.values())
        self._lent_by = defaultdict[str, set[str]](set)
        for prefix in lenders:
            self._lent_by[prefix.flag] |= prefix.flags

    def flags_in(self, text: str) -> FlagSet:
        """The flags that follow the slash of a stem or an affix."""
        if text not in self._flag_sets:
            self._flag_sets[text] = frozenset(self._split(self._aliases.get(text, text)))
        return self._flag_sets[text]

    def without_ignored(self, text: str) -> str:
        """Text without the characters that IGNORE names, such as Arabic vowel marks."""
        return text.translate(self._ignored) if self._ignored else text

    def is_word(self, stem: str, flags: FlagSet) -> bool:
        """Whether a stem is a word by itself. With NEEDAFFIX, only if an affix is empty."""
        return self.forbidden not in flags and stem in self.forms(stem, flags)

    def forms(self, stem: str, flags: FlagSet) -> Iterator[str]:
        """Every word of a stem, some more than once. A forbidden stem gives misspellings."""
        if self._in_compounds in flags:
            return
        if self._needs_affix not in flags:
            yield stem
        own_prefixes = flags.intersection(self._prefixes.rules)
        lent = (self._lent_by[flag] for flag in own_prefixes)
        for suffixes, word in self._suffixed(stem, flags.union(*lent)):
            first = suffixes[0]
            is_whole = len(suffixes) > 1 or self._needs_affix not in first.flags
            is_circumfix = self._circumfix in first.flags
            if first.flag in flags and is_whole and not is_circumfix:
                yield word
            if not (first.crosses and suffixes[-1].crosses):
                continue
            offered = own_prefixes | first.flags | suffixes[-1].flags
            for prefix, prefixed in self._prefixes.apply(word, offered):
                if (
                    prefix.crosses
                    and (first.flag in flags or first.flag in prefix.flags)
                    and (is_whole or self._needs_affix not in prefix.flags)
                    and is_circumfix == (self._circumfix in prefix.flags)
                ):
                    yield prefixed
        for prefix, prefixed in self._prefixes.apply(stem, own_prefixes):
            if prefix.flags.isdisjoint((self._needs_affix, self._circumfix)):
                yield prefixed

    def converted(self, text: str) -> str:
        """Text as OCONV writes it: at each place, the longest pattern that fits is replaced."""
        if not self._conversions:
            return text
        patterns = map(re.escape, sorted(self._conversions, key=len, reverse=True))
        return re.sub("|".join(patterns), lambda found: self._conversions[found[0]], text)

    def _suffixed(self, stem: str, flags: FlagSet) -> Iterator[tuple[tuple[Affix, ...], str]]:
        for first, word in self._suffixes.apply(stem, flags):
            yield (first,), word
            if not self.has_twofold_prefixes:
                for second, longer in self._suffixes.apply(word, first.flags):
                    yield (first, second), longer

    def _split(self, text: str) -> list[str]:
        flags = re.findall(_ONE_FLAG.get(self._flag_kind, "."), text)
        return [flag.lstrip("0") or "0" for flag in flags] if self._flag_kind == "num" else flags

    def _flag(self, text: str) -> str:
        """The first flag in a text. If there is none, the empty string, which matches no word."""
        return next(iter(self._split(text)), "")

    def _read_affixes(self, rows: list[list[str]]) -> None:
        """A heading, `SFX flag Y|N count`, is followed by `SFX flag strip add/flags condition`."""
        crosses, awaited = False, 0
        for number, row in enumerate(rows, 1):
            if not row or row[0] not in ("PFX", "SFX"):
                continue
            if len(row) >= 4 and row[2] in ("Y", "N") and re.fullmatch("0*[1-9][0-9]{0,8}", row[3]):
                crosses, awaited = row[2] == "Y", int(row[3])
                continue
            if len(row) < 4 or awaited <= 0:
                self.unread.append(number)
            else:
                self._add_affix(row, crosses)
            awaited -= 1

    def _add_affix(self, row: list[str], crosses: bool) -> None:
        kind, flag, strip, addition, condition, *_ = *row, "."
        add, _, lent = addition.partition("/")
        strip, add = ("" if text == "0" else self.without_ignored(text) for text in (strip, add))
        flags = self.flags_in(lent)
        if self._in_compounds in flags or not _is_letters(add):
            return
        parts = [
            f"[{negation}{re.escape(choice)}]" if choice else "." if one == "." else re.escape(one)
            for negation, choice, one in _CONDITION_PART.findall(condition)
        ]
        pattern = re.compile(("{}$" if kind == "SFX" else "^{}").format("".join(parts)))
        reach = max(len(parts), len(strip))
        side = self._suffixes if kind == "SFX" else self._prefixes
        side.add(Affix(self._flag(flag), crosses, strip, add, pattern, reach, flags))


def _is_letters(text: str) -> bool:
    """False for an elision such as `l'`, which makes a phrase."""
    plain = text.replace("l·l", "ll").replace(NON_JOINER, "")
    return all(unicodedata.category(character)[0] in "LM" for character in plain)
