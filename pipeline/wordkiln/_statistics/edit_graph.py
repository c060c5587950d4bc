"""Counts over the whole edit graph: edges, components, degrees and hubs."""

import numpy as np
import pandas as pd
import pyarrow as pa

from wordkiln._analysis.analysis import Analysis
from wordkiln._analysis.results import Results, best_by_length, highest, ratio
from wordkiln._graphs.moves import ANAGRAM, INSERT, MOVES, REPLACE


def count_edit_graph(analysis: Analysis, results: Results) -> None:
    lexicon, degrees = analysis.lexicon, analysis.adjacency.degrees
    sizes = np.bincount(analysis.components)
    moves = _moves_by_length(analysis)
    results.figures.update(
        language=lexicon.language.code,
        moves=analysis.rule.name,
        words=len(lexicon),
        common_words=int(lexicon.common.sum()),
        edges=len(analysis.adjacency.targets) // 2,
        edges_by_move=_edges_by_move(moves),
        components=len(sizes),
        largest_component=int(sizes[0]),
        common_in_largest_component=int(lexicon.common[analysis.components == 0].sum()),
        isolated=int((degrees == 0).sum()),
        mean_degree=ratio(len(analysis.adjacency.targets), len(lexicon)),
        max_degree=int(degrees.max()),
    )
    results.add_tally("component_sizes", "size", "components", sizes)
    results.add_tally("degrees", "degree", "words", degrees)
    results.add_frame("by_length", _by_length(analysis, moves))
    pairs = pd.DataFrame({"length": lexicon.lengths, "degree": degrees})
    tally = pairs.groupby(["length", "degree"]).size().reset_index(name="words")
    results.tables["degrees_by_length"] = pa.Table.from_pandas(tally, preserve_index=False)
    hubs = highest(degrees)
    results.add_ranking("hubs", word=lexicon.column.take(hubs), degree=degrees[hubs])


def _by_length(analysis: Analysis, moves: pd.DataFrame) -> pd.DataFrame:
    lexicon, degrees = analysis.lexicon, analysis.adjacency.degrees
    words = pd.DataFrame(
        {
            "length": lexicon.lengths,
            "common": lexicon.common,
            "degree": degrees,
            "isolated": degrees == 0,
            "component": analysis.components,
            "in_largest": (analysis.components == 0) & (degrees > 0),
            "in_smaller": (analysis.components != 0) & (degrees > 0),
        }
    )
    table = words.groupby("length").agg(
        words=("degree", "size"),
        common_words=("common", "sum"),
        isolated=("isolated", "sum"),
        in_largest_component=("in_largest", "sum"),
        in_smaller_components=("in_smaller", "sum"),
        mean_degree=("degree", "mean"),
        max_degree=("degree", "max"),
    )
    shares = words.groupby(["length", "component"]).size().groupby("length")
    table = table.assign(
        hub=best_by_length(lexicon, degrees),
        replace_edges=moves[REPLACE.name] // 2,
        insert_edges=moves[INSERT.name],
        components=shares.size(),
        largest_component=shares.max(),
    )
    if ANAGRAM.name in moves:
        table["anagram_edges"] = moves[ANAGRAM.name] // 2
    return table.reset_index()


def _moves_by_length(analysis: Analysis) -> pd.DataFrame:
    """How many moves of each kind lead from the words of each length. An edge is two moves."""
    lexicon, graph = analysis.lexicon, analysis.adjacency
    kinds = analysis.rule.moves_of(lexicon, graph.sources, graph.targets)
    lengths = np.repeat(lexicon.lengths.astype(np.int8), graph.degrees)
    size = int(lexicon.lengths.max()) + 1
    counts = (np.bincount(lengths[kinds == kind], minlength=size) for kind in range(len(MOVES)))
    table = pd.DataFrame({move.name: count for move, count in zip(MOVES, counts, strict=True)})
    return table if analysis.rule.rearranges else table.drop(columns=ANAGRAM.name)


def _edges_by_move(moves: pd.DataFrame) -> dict[str, int]:
    both_ways = moves.sum().groupby({move.name: move.edge_name for move in MOVES}, sort=False).sum()
    return {str(name): int(count) // 2 for name, count in both_ways.items()}
