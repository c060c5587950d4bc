"""How well known and how welcome a word must be, for each part that it can play in a puzzle.

The `vocabulary` stage looks the common words up in wordfreq and simplemma, which are slow to load,
and stores the answers for the pools.
"""

from collections.abc import Collection, Iterable
from enum import IntFlag, auto
from functools import cached_property
from itertools import compress
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa

from wordkiln._analysis.analysis import Analysis, Derived, InMemory, Job, StoredBuild
from wordkiln._base.arrays import Flags, Floats, Ints
from wordkiln._base.errors import InputError
from wordkiln._base.messages import counted
from wordkiln._base.settings import CHILD
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._games.contract import VOCABULARY
from wordkiln._games.rejections import Rejections
from wordkiln._languages.frequencies import zipf_frequencies
from wordkiln._languages.language import letters_key


class Flaw(IntFlag):
    """What can count against a common word."""

    GRIM = auto()
    """BULLET, DROWN."""
    UNWELCOME = auto()
    """Grim words, and those that are sour, political or about drink: MALICE, GIN."""
    PLURAL = auto()
    INFLECTED = auto()
    """Any inflection, and words that only serve the grammar: TOLD, THAN."""
    CONJUGATED = auto()
    """Outside English, a form that is neither a headword nor a plain plural: French DIRAS."""
    ED_OR_ING = auto()
    """In English. A ladder may have one such rung."""
    SPELLS_COARSE_WORD = auto()
    """An anagram of a well-known blocked or sensitive word, which a player would try."""


class Standard(NamedTuple):
    """What a common word needs: a Zipf frequency (3 is once in a million words), and no `flaws`."""

    least_zipf: float = 0
    flaws: Flaw = Flaw(0)
    least_zipf_unless_familiar: float = 0


COMMON = Standard()
WELCOME = Standard(flaws=Flaw.UNWELCOME)
NO_PLURAL = Standard(flaws=Flaw.PLURAL)
BASE_FORM = Standard(flaws=Flaw.PLURAL | Flaw.INFLECTED)
LADDER_END = Standard(2.5, Flaw.UNWELCOME)
LADDER_RUNG = Standard(2.5, Flaw.UNWELCOME | Flaw.CONJUGATED)
DUEL_CARD = Standard(3.2, Flaw.UNWELCOME | Flaw.INFLECTED, least_zipf_unless_familiar=3.7)
"""For each word on a duel's board."""
CHAIN_WORD = Standard(2.5, Flaw.GRIM)
"""For each word of a survival target that is to be drawn early."""
GOOD_START = Standard(3.0, Flaw.UNWELCOME | Flaw.INFLECTED)
GOOD_REPLY = Standard(3.0, Flaw.UNWELCOME)

EVERYDAY, FAMILIAR, KNOWN, UNCOMMON = range(4)
"""The tiers. An EVERYDAY word is among the best-known 2,000, and a FAMILIAR one among 8,000."""
SIGHT = np.array([230, 205, 155, 0], np.int16)
"""For each tier, the chances in 256 that a simulated player thinks of a short word."""

_TIER_SIZES = (2_000, 8_000)
_TIER_COST, _INFLECTION_COST = np.array([0, 40, 260, 1_000]), 200
_ZIPF_IF_UNKNOWN, _WELL_KNOWN_ZIPF, _USUAL_FORM_ZIPF = 4.0, 3.3, 4.0
REASONS = {
    Flaw.GRIM: "grim words",
    Flaw.UNWELCOME: "grim or unwelcome words",
    Flaw.PLURAL: "plurals",
    Flaw.INFLECTED: "inflections and grammar words",
    Flaw.CONJUGATED: "conjugated or declined words",
    Flaw.ED_OR_ING: "-ed and -ing forms",
    Flaw.SPELLS_COARSE_WORD: "anagrams of a coarse word",
}


class WordQuality:
    """The Zipf frequency and the flaws of each word. Both are 0 for an uncommon word."""

    def __init__(self, lexicon: Lexicon, zipf: Floats, flaws: Ints) -> None:
        self.lexicon, self.zipf, self.flaws = lexicon, zipf, flaws

    @classmethod
    def look_up(cls, lexicon: Lexicon, blocked: Collection[str] = ()) -> Self:
        """In a language that wordfreq does not cover, every common word is frequent enough."""
        common, forms = np.flatnonzero(lexicon.common), lexicon.forms
        zipf, flaws = np.zeros(len(lexicon)), np.zeros(len(lexicon), np.int16)
        found = zipf_frequencies(lexicon.language, lexicon.column.take(common))
        zipf[common] = _ZIPF_IF_UNKNOWN if found is None else found
        grim = lexicon.listed("grim")[common]
        for flaw, has_it in (
            (Flaw.GRIM, grim),
            (Flaw.UNWELCOME, grim | lexicon.listed("unwelcome")[common]),
            (Flaw.PLURAL, forms.plurals(common)),
            (Flaw.INFLECTED, forms.inflected_or_grammar(common)),
            (Flaw.CONJUGATED, forms.conjugated(common)),
            (Flaw.ED_OR_ING, forms.ed_or_ing(common)),
            (Flaw.SPELLS_COARSE_WORD, _spell_a_coarse_word(lexicon, common, blocked)),
        ):
            flaws[common[has_it]] |= flaw.value
        return cls(lexicon, zipf, flaws)

    @classmethod
    def read(cls, build: StoredBuild) -> Self:
        """Also hands the stored base forms to the lexicon, which then need not load simplemma.

        A build of an earlier release has no `vocabulary` stage, and is looked up afresh.
        """
        if not build.folder.manifest.is_current(stage := VOCABULARY.name):
            return cls.look_up(build.lexicon, build.blocked)
        words, bases = build.table(stage, "base_forms.parquet").to_pydict().values()
        build.lexicon.forms.known_bases.update(zip(words, map(frozenset, bases), strict=True))
        return cls(build.lexicon, build.array(stage, "zipf"), build.array(stage, "flaws"))

    @cached_property
    def tiers(self) -> Ints:
        return tiers_of(self.lexicon)

    def has(self, flaws: Flaw) -> Flags:
        """Which words have one of these flaws."""
        return np.asarray(self.flaws & flaws.value != 0)

    def is_stilted(self) -> Flags:
        """Which words are conjugations that a native speaker seldom meets: French COULENT."""
        return self.has(Flaw.CONJUGATED) & (self.zipf < _USUAL_FORM_ZIPF)

    def meets(self, standard: Standard) -> Flags:
        return self.lexicon.common & self._is_frequent(standard) & ~self.has(standard.flaws)

    def sift(self, words: Ints, standard: Standard, rejections: Rejections) -> Ints:
        """Those of `words` that meet a standard. The others are counted under their reasons."""
        words = rejections.sift("uncommon words", words, self.lexicon.common[words])
        reason = "words that are too seldom used"
        words = rejections.sift(reason, words, self._is_frequent(standard)[words])
        for flaw in standard.flaws:
            words = rejections.sift(REASONS[flaw], words, ~self.has(flaw)[words])
        return words

    def heading_cost(self, words: Ints) -> Ints:
        """How poor each word is as a start or an end: 0 for HORSE, 200 for THAN or TOLD."""
        is_inflected = self.has(Flaw.INFLECTED)[words]
        return np.asarray(_TIER_COST[self.tiers[words]] + _INFLECTION_COST * is_inflected)

    def _is_frequent(self, standard: Standard) -> Flags:
        is_known = (self.tiers <= FAMILIAR) | (self.zipf >= standard.least_zipf_unless_familiar)
        return is_known & (self.zipf >= standard.least_zipf)


def tiers_of(lexicon: Lexicon) -> Ints:
    """Each word's tier. Where a list cannot tell its common words apart, all are EVERYDAY."""
    ranked = np.sort(lexicon.rarity[lexicon.common])
    if not len(ranked):
        return np.full(len(lexicon), UNCOMMON, np.int8)
    highest = ranked[np.minimum([*_TIER_SIZES, len(ranked)], len(ranked)) - 1]
    return np.searchsorted(highest, lexicon.rarity).astype(np.int8)


word_quality = Derived(lambda analysis: WordQuality.look_up(analysis.lexicon), WordQuality.read)


def part_of(analysis: Analysis, kept: Flags, common: Flags, moves: str = "edit") -> Analysis:
    """A shorter list in memory: the `kept` words, of which only those marked `common` still are.

    The same solvers then work on it. Each word keeps its tier, its frequency and its flaws.
    """
    whole, quality = analysis.lexicon, word_quality(analysis)
    lengths, rarity, common = whole.lengths[kept], whole.rarity[kept], (common & whole.common)[kept]
    column, sensitive = whole.column.filter(kept), whole.sensitive[kept]
    written = whole.written and whole.written.filter(kept)
    lexicon = Lexicon(column, lengths, rarity, common, sensitive, whole.language, None, written)
    lexicon.forms.known_bases = whole.forms.known_bases
    part = InMemory(lexicon, moves, analysis.workers)
    part.known[word_quality] = WordQuality(lexicon, quality.zipf[kept], quality.flaws[kept])
    word_quality(part).tiers = np.where(lexicon.common, quality.tiers[kept], UNCOMMON).astype(
        np.int8
    )
    return part


def _childrens_list(analysis: Analysis) -> Analysis:
    lexicon = analysis.lexicon
    if not lexicon.language.profile.listed(CHILD):
        raise InputError(
            f"There is no list of the words that a child knows in language "
            f"{lexicon.language.code}. Leave out the audience, and name such a list with --common."
        )
    return part_of(analysis, np.full(len(lexicon), True), lexicon.listed(CHILD), analysis.rule.name)


known_to_children = Derived(_childrens_list, _childrens_list)
"""The same words with the same numbers, but only those that a child of eight knows are common."""


def run(job: Job) -> None:
    """The `vocabulary` stage."""
    lexicon = job.build.lexicon
    quality, bases = WordQuality.look_up(lexicon, job.build.blocked), lexicon.forms.known_bases
    job.output.arrays(zipf=quality.zipf, flaws=quality.flaws)
    words = sorted(
        bases.keys() & lexicon.column.filter(lexicon.common).to_pylist() if bases else ()
    )
    columns = {"word": words, "bases": [sorted(bases[word]) for word in words]}
    schema = pa.schema({"word": pa.string(), "bases": pa.list_(pa.string())})
    job.output.table("base_forms.parquet", pa.table(columns, schema))
    rungs = counted(int(quality.meets(LADDER_RUNG).sum()), "common word")
    job.output.notes.append(f"{rungs} well known and welcome enough for a ladder")


def why_unprintable(lexicon: Lexicon, words: Iterable[str]) -> str | None:
    """Why a puzzle may not show all of these words, or None if it may."""
    for word in words:
        numbers = lexicon.numbers([word])
        if not numbers:
            return f"{word!r} is blocked or no longer in the dictionary"
        if lexicon.sensitive[numbers[0]]:
            return f"{word!r} is a sensitive word"
    return None


def printable(lexicon: Lexicon, numbers: Iterable[int]) -> list[str]:
    """The words for a puzzle that someone asked for. Raises InputError if one is sensitive."""
    words = []
    for number in numbers:
        words.append(lexicon.word(number))
        if lexicon.sensitive[number]:
            raise InputError(
                f"This puzzle would print the sensitive word {words[-1]!r}. "
                "Choose another, or list the word in --allow."
            )
    return words


def _spell_a_coarse_word(lexicon: Lexicon, words: Ints, blocked: Collection[str]) -> Flags:
    coarse = [*blocked, *lexicon.column.filter(lexicon.sensitive).to_pylist()]
    zipfs = zipf_frequencies(lexicon.language, pa.array(coarse, pa.string()))
    known = coarse if zipfs is None else compress(coarse, zipfs >= _WELL_KNOWN_ZIPF)
    keys = set(map(letters_key, known))
    texts = lexicon.column.take(words).to_pylist()
    return np.array([bool(keys) and letters_key(word) in keys for word in texts], np.bool_)
