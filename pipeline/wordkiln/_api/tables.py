"""The tables that follow from a word list alone, named like their files in a build."""

from collections.abc import Callable

import pyarrow as pa

from wordkiln._analysis import tables
from wordkiln._analysis.analysis import Analysis
from wordkiln._games.survival.plan import best_plan, common_plan, score_table
from wordkiln._games.wordiff.solver import outcome_table

TABLES: dict[str, Callable[[Analysis], pa.Table]] = {
    "dictionary/words": lambda of: of.lexicon.to_table(),
    "graph/edges": lambda of: tables.edge_table(of.lexicon, of.adjacency, of.rule),
    "graph/components": lambda of: tables.component_table(of.lexicon, of.adjacency, of.components),
    "anagrams/classes": lambda of: tables.class_table(of.classes),
    "anagrams/edges": lambda of: tables.arrow_table(of.classes, of.arrows),
    "survival/scores": lambda of: score_table(best_plan(of), common_plan(of)),
    "wordiff/outcomes": outcome_table,
}
