"""Best play in Anagram Survival, with any word and with common words only."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._analysis.analysis import Analysis, Derived, Job, StoredBuild
from wordkiln._base.arrays import Flags, Ints, offsets_of
from wordkiln._base.messages import counted
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._games.survival import NONE
from wordkiln._graphs.letter_classes import LetterClasses
from wordkiln._languages.language import SHAPES, split_letters

_STORED_AS = ("best", "comfort", "follow")
"""The names that a plan's three arrays have in a build."""


@dataclass(frozen=True)
class SurvivalPlan:
    """Best play with the `playable` words.

    Best play uses up a class and then moves to the class that `follow` names, or ends at NONE.
    `best` counts the words played from entering a class on, and `familiarity` is higher the better
    known they are. These three have an entry for each class.
    """

    classes: LetterClasses
    playable: Flags
    best: Ints
    familiarity: Ints
    follow: Ints

    @property
    def scores(self) -> Ints:
        """The maximum score of each word, which cannot itself be played."""
        return self.best[self.classes.class_of] - self.playable

    def chain(self, word: int) -> list[int]:
        """A best chain from a word, the word first."""
        rest = self._play(self.classes.class_of[word])
        return [word, *(other for other in rest if other != word)]

    def score(self, word: int) -> int:
        return int(self.best[self.classes.class_of[word]]) - int(self.playable[word])

    def chains(self, words: Ints) -> pa.Array:
        """`chain` for many words at once, as lists of text."""
        rows, played = [np.arange(len(words))], [words]
        for going, classes in self._steps(words):
            first, sizes = (
                self.classes.members.offsets[classes],
                self.classes.members.degrees[classes],
            )
            places = np.arange(sizes.sum()) + np.repeat(first - offsets_of(sizes)[:-1], sizes)
            owners, members = np.repeat(going, sizes), self.classes.members.targets[places]
            is_played = self.playable[members] & (members != words[owners])
            rows.append(owners[is_played])
            played.append(members[is_played])
        in_order = np.concatenate(played)[np.argsort(np.concatenate(rows), stable=True)]
        offsets = offsets_of(self.scores[words] + 1)
        return pa.ListArray.from_arrays(offsets, self.classes.lexicon.column.take(in_order))

    def count(self, words: Ints, marked: Flags) -> Ints:
        """How many marked words lie in the classes that each word's chain passes through."""
        in_class, counts = self.classes.total(marked.astype(np.int32)), np.zeros(len(words), int)
        for going, classes in self._steps(words):
            counts[going] += in_class[classes]
        return counts

    def meets(self, words: Ints, marked: Flags) -> Flags:
        return self.count(words, marked) > 0

    def _steps(self, words: Ints) -> Iterator[tuple[Ints, Ints]]:
        """Follow many chains at once. Each step has the chains that go on, and their classes."""
        going, classes = np.arange(len(words)), self.classes.class_of[words]
        while len(going):
            yield going, classes
            classes = self.follow[classes]
            going, classes = going[classes != NONE], classes[classes != NONE]

    def solve(self, start: str) -> list[str]:
        """A best chain from any folded letters, a word or not, with `start` first."""
        lexicon = self.classes.lexicon
        word = lexicon.find(start)
        if word is not None:
            return [lexicon.word(each) for each in self.chain(word)]
        inside = self.classes.class_of[words_inside(lexicon, start)]
        entry = max(
            inside, key=lambda each: (self.best[each], self.familiarity[each]), default=NONE
        )
        return [start, *map(lexicon.word, self._play(entry))]

    def _play(self, letter_class: int) -> list[int]:
        played: list[int] = []
        while letter_class != NONE:
            words = self.classes.members[letter_class]
            played += words[self.playable[words]].tolist()
            letter_class = self.follow[letter_class]
        return played


def _solve(analysis: Analysis, playable: Flags) -> SurvivalPlan:
    from wordkiln._games.survival.solver import plan_survival  # It loads Numba.

    arrays = plan_survival(analysis.classes, playable, analysis.workers)
    return SurvivalPlan(analysis.classes, playable, *arrays)


def _read(build: StoredBuild, playable: Flags) -> SurvivalPlan:
    prefix = "" if playable.all() else "common_"
    arrays = (build.array("survival", prefix + name) for name in _STORED_AS)
    return SurvivalPlan(build.classes, playable, *arrays)


def _every_word(analysis: Analysis) -> Flags:
    return np.ones(len(analysis.lexicon), np.bool_)


best_plan = Derived(
    lambda analysis: _solve(analysis, _every_word(analysis)),
    lambda build: _read(build, _every_word(build)),
)
common_plan = Derived(
    lambda analysis: _solve(analysis, analysis.lexicon.common),
    lambda build: _read(build, build.lexicon.common),
)


def score_table(best: SurvivalPlan, common: SurvivalPlan) -> pa.Table:
    words = best.classes.lexicon.column
    return pa.table({"word": words, "max_score": best.scores, "common_score": common.scores})


def words_inside(lexicon: Lexicon, letters: str) -> list[int]:
    """The words that can be spelt from these folded letters."""
    supply = Counter(split_letters(letters))
    characters = "".join(f"\\x{{{ord(each):x}}}" for each in {*"".join(supply), *SHAPES})
    short = np.flatnonzero(lexicon.lengths <= supply.total())
    matches = pc.match_substring_regex(lexicon.column.take(short), f"^[{characters}]+$")
    likely = short[matches.to_numpy(zero_copy_only=False)]
    pairs = zip(likely.tolist(), lexicon.column.take(likely).to_pylist(), strict=True)
    return [number for number, word in pairs if Counter(split_letters(word)) <= supply]


def ranked_starts(lexicon: Lexicon, scores: Ints) -> Ints:
    """The common words, the highest score first and ties in alphabetical order."""
    common = np.flatnonzero(lexicon.common)
    return common[np.argsort(-scores[common], kind="stable")]


def run(job: Job) -> None:
    """The `survival` stage: every word's score, and the best starts with their chains."""
    lexicon, output = job.build.lexicon, job.output
    plans = {"": best_plan.work_out(job.build)}
    if not lexicon.common.all():
        plans["common_"] = common_plan.work_out(job.build)
    for prefix, each in plans.items():
        arrays = zip(_STORED_AS, (each.best, each.familiarity, each.follow), strict=True)
        output.arrays(**{prefix + name: array for name, array in arrays})
    plan = plans[""]
    output.table("scores.parquet", score_table(plan, plans.get("common_", plan)))

    capitals = cache(lambda word: lexicon.language.upper(lexicon.word(word)))
    ranked, top = ranked_starts(lexicon, plan.scores), job.settings.top
    is_unclean = plan.meets(ranked, lexicon.sensitive)
    # The universal hash picks a word by its index in this list, so no word may be left out.
    keeps_all = job.settings.with_sensitive or "universal_hash" in job.inputs
    starts = (ranked if keeps_all else ranked[~is_unclean])[:top]
    chains = [list(map(capitals, plan.chain(start))) for start in starts]
    output.lines("starting_words.txt", (f"{chain[0]} {len(chain) - 1}" for chain in chains))
    output.lines("solutions.txt", (f"{chain[0]} {','.join(chain)}" for chain in chains))
    output.notes.append(
        f"top score {len(chains[0]) - 1}, from {chains[0][0]}" if chains else "no starting word"
    )
    if unclean := int(is_unclean[:top].sum()):
        some = f"{counted(unclean, 'start')} with a sensitive word in the best chain"
        output.notes.append(
            f"solutions.txt has {some}"
            if keeps_all
            else f"left out {some} (--with-sensitive keeps them)"
        )
