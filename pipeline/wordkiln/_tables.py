"""The tables that follow from a word list alone, for the stages and the API."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa

from wordkiln._analysis import Analysis
from wordkiln._games.wordiff import outcome_table

MOVES = ("delete", "replace", "insert")
"""What turns an edge's source into its target, indexed by the change in length plus 1."""


def edge_table(analysis: Analysis) -> pa.Table:
    lexicon = analysis.lexicon
    sources, targets = analysis.adjacency.edges()
    moves = (lexicon.lengths[targets] - lexicon.lengths[sources] + 1).astype(np.int8)
    words = lexicon.column.cast(pa.large_string())
    return pa.table(
        {"source": words.take(sources), "target": words.take(targets), "move": _named(moves)}
    )


def _named(moves: np.typing.NDArray[np.int8]) -> pa.Array:
    return pa.array(MOVES, pa.large_string()).take(moves)


def component_table(analysis: Analysis) -> pa.Table:
    return pa.table(
        {
            "word": analysis.lexicon.column,
            "component": analysis.components,
            "degree": analysis.adjacency.degrees,
        }
    )


def class_table(analysis: Analysis) -> pa.Table:
    members = analysis.classes.members
    words = pa.ListArray.from_arrays(members.offsets, analysis.lexicon.column.take(members.targets))
    return pa.table({"letters": analysis.classes.keys.texts(), "words": words})


def arrow_table(analysis: Analysis) -> pa.Table:
    keys, arrows = analysis.classes.keys.texts().cast(pa.large_string()), analysis.arrows
    return pa.table({"source": keys.take(arrows.sources), "target": keys.take(arrows.targets)})


def score_table(analysis: Analysis) -> pa.Table:
    return pa.table(
        {
            "word": analysis.lexicon.column,
            "max_score": analysis.survival.scores,
            "common_score": analysis.common_survival.scores,
        }
    )


BY_NAME: dict[str, Callable[[Analysis], pa.Table]] = {
    "dictionary/words": lambda analysis: analysis.lexicon.to_table(),
    "graph/edges": edge_table,
    "graph/components": component_table,
    "anagrams/classes": class_table,
    "anagrams/edges": arrow_table,
    "survival/scores": score_table,
    "wordiff/outcomes": outcome_table,
}
