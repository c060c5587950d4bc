"""Figures on the anagram graph: its classes, the scores, and where best chains meet."""

import numpy as np
import pandas as pd
import pyarrow as pa

from wordkiln._base.arrays import Ints
from wordkiln._games.survival import NONE, SurvivalPlan
from wordkiln._graphs.letter_classes import LetterClasses
from wordkiln._languages.language import split_letters
from wordkiln._stats.results import Results, best_by_length, highest, ratio
from wordkiln._stored import StoredBuild


def measure_anagram_graph(build: StoredBuild, results: Results) -> None:
    classes, lexicon = build.classes, build.lexicon
    sizes, scores = classes.members.degrees, build.survival.scores
    results.figures.update(
        classes=len(classes),
        arrows=len(build.arrows.targets) if build.has_arrows else None,
        words_with_anagrams=int(sizes[sizes > 1].sum()),
        max_score=int(scores.max()),
        max_score_from_common_word=int(scores[lexicon.common].max(initial=0)),
        mean_score=ratio(scores.sum(), len(scores)),
    )
    if not build.has_arrows:
        results.left_out["arrows"] = (
            "The anagram graph's arrows are not counted: a list this long needs --arrows for that."
        )
    results.add_tally("class_sizes", "size", "classes", sizes)
    results.add_tally("scores", "score", "words", scores)
    results.add_frame("scores_by_length", _scores_by_length(build))
    top = highest(scores)
    results.add_ranking("top_scores", word=lexicon.column.take(top), max_score=scores[top])
    _rank_classes(results, "largest_classes", classes, "size", sizes)
    _rank_classes(results, "busiest_classes", classes, "chains", _chains_through(build.survival))


def _scores_by_length(build: StoredBuild) -> pd.DataFrame:
    scores = build.survival.scores
    words = pd.DataFrame(
        {"length": build.lexicon.lengths, "any": scores, "common": build.common_survival.scores}
    )
    table = words.groupby("length").agg(
        words=("any", "size"),
        mean_score=("any", "mean"),
        max_score=("any", "max"),
        mean_common_score=("common", "mean"),
        max_common_score=("common", "max"),
    )
    return table.assign(top_word=best_by_length(build.lexicon, scores)).reset_index()


def _chains_through(plan: SurvivalPlan) -> Ints:
    """For each class, how many longer words have a best chain that passes through it.

    Of a word's equally long chains, the one that counts is the one that `score` gives.
    """
    members = plan.classes.members
    lengths = plan.classes.lexicon.lengths[members.targets[members.offsets[:-1]]]
    sizes, through = members.degrees, np.zeros(len(members), np.int64)
    for length in range(lengths.max(), 0, -1):
        leaving = np.flatnonzero((lengths == length) & (plan.follow != NONE))
        np.add.at(through, plan.follow[leaving], through[leaving] + sizes[leaving])
    return through


def _rank_classes(
    results: Results, name: str, classes: LetterClasses, column: str, values: Ints
) -> None:
    top = highest(values)
    words = [list(map(classes.lexicon.word, classes.members[number])) for number in top]
    results.add_ranking(
        name,
        letters=pa.array(["".join(sorted(split_letters(each[0]))) for each in words], pa.string()),
        words=pa.array(words, pa.list_(pa.string())),
        **{column: values[top]},
    )
