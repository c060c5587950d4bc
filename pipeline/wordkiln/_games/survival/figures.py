"""Figures on the scores, the classes that give them, and where best chains meet."""

import numpy as np
import pyarrow as pa

from wordkiln._analysis.analysis import Analysis
from wordkiln._analysis.results import Chart, Groups, Results, highest, ratio
from wordkiln._base.arrays import Ints
from wordkiln._games.survival import NONE
from wordkiln._games.survival.plan import SurvivalPlan, best_plan, common_plan
from wordkiln._graphs.letter_classes import LetterClasses
from wordkiln._languages.language import letters_key

_LEGEND = {"max_score": "highest", "mean_score": "mean", "mean_common_score": "mean, common words"}


def measure_scores(analysis: Analysis, results: Results) -> None:
    classes, lexicon, plan = analysis.classes, analysis.lexicon, best_plan(analysis)
    scores = plan.scores
    results.figures.update(
        max_score=int(scores.max()),
        max_score_from_common_word=int(scores[lexicon.common].max(initial=0)),
        mean_score=ratio(scores.sum(), len(scores)),
    )
    results.add_tally("scores", "score", "words", scores)
    by_length, common_scores = Groups(lexicon.lengths), common_plan(analysis).scores
    results.add_summary(
        "scores_by_length",
        length=by_length.keys,
        words=by_length.sizes,
        mean_score=by_length.mean(scores),
        max_score=by_length.max(scores),
        mean_common_score=by_length.mean(common_scores),
        max_common_score=by_length.max(common_scores),
        top_word=by_length.top_words(lexicon, scores),
    )
    top = highest(scores)
    results.add_ranking("top_scores", word=lexicon.column.take(top), max_score=scores[top])
    _rank_classes(results, "largest_classes", classes, "size", classes.members.degrees)
    _rank_classes(results, "busiest_classes", classes, "chains", _chains_through(plan))
    results.charts["scores"] = Chart("bars", "Maximum score", "Words", {"words": ""})
    results.charts["scores_by_length"] = Chart("lines", "Letters", "Score", _LEGEND)


def _chains_through(plan: SurvivalPlan) -> Ints:
    """For each class, how many longer words have a best chain that passes through it.

    Of a word's equally long chains, the one that counts is the one that `score` gives.
    """
    members, lengths = plan.classes.members, plan.classes.lengths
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
        letters=pa.array([letters_key(each[0]) for each in words], pa.string()),
        words=pa.array(words, pa.list_(pa.string())),
        **{column: values[top]},
    )
