"""English plurals and other forms of a word: told from its spelling, or else listed here."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._base.arrays import Flags, Ints
from wordkiln._languages.accents import Accents
from wordkiln._languages.forms import Forms

_ENDINGS = ("s", "es", "ed", "en", "er", "ers", "est", "ing", "ings", "ly", "y", "ness", "ful")
_SHORTEST_STEM = 2
_ED_OR_ING = ".[^e]ed$|[aeiouy].*ing$|^(?:agreed|fed|freed|led|teed)$"

_PLURALS = """
    men feet teeth geese mice lice dice oxen children brethren people pence these those
    data media bacteria criteria phenomena strata genera spectra quanta errata addenda
    algae larvae pupae antennae formulae vertebrae alumni cacti foci fungi loci nuclei radii stimuli
    alibis bikinis chilis corgis delis khakis kiwis minis rabbis safaris semis skis taxis yetis
    yogis bayous beaus bureaus emus gnus gurus haikus menus plateaus tutus
"""

_SINGULARS_IN_S = """
    alas alias always asbestos atlas besides bias canvas chaos christmas cosmos ethos gas kudos
    lens news pancreas pathos perhaps rhinoceros thermos whereas yes
    abdomen acumen regimen specimen stamen
"""

_GRAMMAR_WORDS = """
    about ago all also although among and any because both but did each either else etc even ever
    every few for from hence here how into its may might must neither nor not off onto ought other
    own per rather same shall she since some such than that the thee then thence there they this
    thou though thus thy too unless until unto upon very via what when whence where whether which
    while who why with within without yet you
    above across after again against along amid around before behind below beside between beyond
    could during herself himself itself myself ours out over should theirs through toward under
    whereas would yours
"""

_FAMILIES = """
    arise arose arisen, awake awoke awoken, bad worse worst, be am is are was were been,
    bear bore born borne, become became, begin began begun, bend bent, bid bade, bind bound,
    bite bit bitten, bleed bled, blow blew blown, break broke broken, breed bred, bring brought,
    build built, burn burnt, buy bought, can could, catch caught, child children,
    choose chose chosen, cling clung, come came, creep crept, deal dealt, die dice, dig dug,
    dive dove, do did does done, draw drew drawn, dream dreamt, drink drank drunk,
    drive drove driven, dwell dwelt, eat ate eaten, fall fell fallen,
    far farther further, feed fed, feel felt,
    fight fought, find found, flee fled, fling flung, fly flew flown, foot feet, forbid forbade,
    forget forgot, forgive forgave, freeze froze frozen, get got gotten, give gave given,
    go went gone,
    good well better best, goose geese, grind ground, grow grew grown, hang hung, have has had,
    he him his, hear heard, hide hid hidden, hold held, keep kept, kneel knelt, knife knives,
    know knew known, lay laid, lead led, lean leant, leap leapt, learn learnt, leave left,
    lend lent, lie lay lain, life lives, light lit, little less least, lose lost, louse lice,
    make made, man men, many much more most, may might, mean meant, meet met, mouse mice,
    mow mown, pay paid, person people, ride rode ridden, ring rang rung, rise rose, run ran,
    say said, see saw seen, seek sought, sell sold, send sent, sew sewn, shake shook,
    shall should, she her hers, shear shorn, shine shone, shoe shod, shoot shot, show shown,
    shrink shrank shrunk, sing sang sung, sink sank sunk, sit sat, slay slew slain, sleep slept,
    slide slid, sling slung, slink slunk, smell smelt, smite smote smitten, sow sown,
    speak spoke spoken, speed sped, spell spelt, spend spent, spill spilt, spin spun, spit spat,
    spoil spoilt, spring sprang sprung, stand stood, steal stole stolen, stick stuck, sting stung,
    stink stank stunk, stride strode, strike struck, string strung, strive strove,
    swear swore sworn, sweep swept, swell swollen, swim swam swum, swing swung, take took taken,
    teach taught, tear tore torn, tell told, that those, they them their, think thought,
    this these, throw threw thrown, tooth teeth, tread trod, wake woke woken, we us our,
    wear wore worn, weave wove woven, weep wept, who whom whose, wife wives, will would, win won,
    wind wound, woman women, wring wrung, write wrote written, you your
"""

GRAMMAR_WORDS = tuple(_GRAMMAR_WORDS.split())
PLURALS = tuple(_PLURALS.split())
SINGULARS_IN_S = tuple(_SINGULARS_IN_S.split())

FAMILIES: dict[str, set[str]] = {}
"""The plain words that each irregular form belongs to: LAY to both LAY and LIE."""
for _family in map(str.split, _FAMILIES.split(",")):
    for _form in _family:
        FAMILIES.setdefault(_form, set()).add(_family[0])


def forms_in(column: pa.Array, _: Accents) -> Forms:
    return EnglishForms(column)


class EnglishForms(Forms):
    def plurals(self, words: Ints) -> Flags:
        """Verbs in -s count too. A list may have BOATS without BOAT, so no singular is needed."""
        plural = f"[^isu]s$|..men$|^(?:{'|'.join(PLURALS)})$"
        singular = f"^(?:{'|'.join(SINGULARS_IN_S)})$"
        return self._match(words, plural) & ~self._match(words, singular)

    def inflected_or_grammar(self, words: Ints) -> Flags:
        irregular = (form for form, plain in FAMILIES.items() if form not in plain)
        listed = "|".join([*irregular, *GRAMMAR_WORDS])
        pattern = f"{_ED_OR_ING}|..ie(?:r|st)$|...est$|^(?:{listed})$"
        return self.plurals(words) | self._match(words, pattern) | self._comparatives(words)

    def ed_or_ing(self, words: Ints) -> Flags:
        return self._match(words, _ED_OR_ING)

    def are_forms(self, one: str, other: str) -> bool:
        """As HOPE and HOPING are, or TAKE and TOOK."""
        return not _stems(one).isdisjoint(_stems(other))

    def ending_moves(self, route: Sequence[str]) -> int:
        return sum(not _bare(one).isdisjoint(_bare(other)) for one, other in pairwise(route))

    def _comparatives(self, words: Ints) -> Flags:
        """LARGER is one, because LARGEST is a word; LATTER is not."""
        superlatives = self.column.filter(pc.ends_with(self.column, "est"))
        comparatives = pc.replace_substring_regex(superlatives, "est$", "er")
        return np.asarray(pc.is_in(self.column.take(words), comparatives))

    def _match(self, words: Ints, pattern: str) -> Flags:
        found = pc.match_substring_regex(self.column.take(words), pattern)
        return np.asarray(found.to_numpy(zero_copy_only=False))


@cache
def _bare(word: str) -> frozenset[str]:
    """A word, and the word without an ending of one letter if it has one."""
    if word.endswith(("s", "ed", "er", "en", "wn")) or re.search("..[^aeiou]y$", word):
        return frozenset((word, word[:-1]))
    return frozenset((word,))


@cache
def _stems(word: str) -> frozenset[str]:
    """Every word that this one could be a form of, itself included."""
    stems = {word}
    for ending in _ENDINGS:
        stem = word.removesuffix(ending)
        if stem != word and len(stem) >= _SHORTEST_STEM:
            stems |= {stem, stem + "e", re.sub(r"(.)\1$", r"\1", stem)}
            stems |= {re.sub("i$", "y", stem), re.sub("y$", "ie", stem), re.sub("v$", "f", stem)}
    return frozenset(stems.union(*(FAMILIES.get(stem, ()) for stem in stems)))
