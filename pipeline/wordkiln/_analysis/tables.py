"""The two graphs as tables, for the stages and the API."""

import numpy as np
import pyarrow as pa

from wordkiln._base.arrays import Ints
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._graphs.adjacency import Adjacency
from wordkiln._graphs.letter_classes import LetterClasses
from wordkiln._graphs.moves import MOVES, MoveRule
from wordkiln._graphs.routes import steps_to


def edge_table(lexicon: Lexicon, adjacency: Adjacency, rule: MoveRule) -> pa.Table:
    sources, targets = adjacency.edges()
    words = lexicon.column.cast(pa.large_string())
    names = pa.array([move.name for move in MOVES], pa.large_string())
    moves = names.take(rule.moves_of(lexicon, sources, targets))
    return pa.table({"source": words.take(sources), "target": words.take(targets), "move": moves})


def component_table(lexicon: Lexicon, adjacency: Adjacency, components: Ints) -> pa.Table:
    return pa.table({"word": lexicon.column, "component": components, "degree": adjacency.degrees})


def step_table(lexicon: Lexicon, adjacency: Adjacency, end: int) -> pa.Table:
    """Every word that can reach `end`, the nearest first. `end` itself has no next word."""
    layers, steps = zip(([end], [end]), *steps_to(end, adjacency, lexicon.rarity), strict=True)
    distances = np.repeat(np.arange(len(layers)), list(map(len, layers)))
    words = lexicon.column.take(np.concatenate(layers))
    nexts = lexicon.column.take(pa.array(np.concatenate(steps), mask=distances == 0))
    return pa.table({"word": words, "distance": distances, "next": nexts})


def class_table(classes: LetterClasses) -> pa.Table:
    members = classes.members
    words = pa.ListArray.from_arrays(members.offsets, classes.lexicon.column.take(members.targets))
    return pa.table({"letters": classes.key_texts(), "words": words})


def arrow_table(classes: LetterClasses, arrows: Adjacency) -> pa.Table:
    keys = classes.key_texts().cast(pa.large_string())
    return pa.table({"source": keys.take(arrows.sources), "target": keys.take(arrows.targets)})
