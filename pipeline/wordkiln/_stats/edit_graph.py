"""Counts over the whole edit graph: edges, components, degrees and hubs."""

import numpy as np
import pandas as pd
import pyarrow as pa

from wordkiln._analysis import Analysis
from wordkiln._base.arrays import Ints
from wordkiln._stats.results import Results, best_by_length, highest, ratio


def count_edit_graph(analysis: Analysis, results: Results) -> None:
    lexicon, degrees = analysis.lexicon, analysis.adjacency.degrees
    sizes = np.bincount(analysis.components)
    by_length = _by_length(analysis)
    results.figures.update(
        language=lexicon.language.code,
        moves=analysis.moves,
        words=len(lexicon),
        common_words=int(lexicon.common.sum()),
        edges=len(analysis.adjacency.targets) // 2,
        edges_by_move={
            "replace": int(by_length["replace_edges"].sum()),
            "insert-delete": int(by_length["insert_edges"].sum()),
        },
        components=len(sizes),
        largest_component=int(sizes[0]),
        common_in_largest_component=int(lexicon.common[analysis.components == 0].sum()),
        isolated=int((degrees == 0).sum()),
        mean_degree=ratio(len(analysis.adjacency.targets), len(lexicon)),
        max_degree=int(degrees.max()),
    )
    results.add_tally("component_sizes", "size", "components", sizes)
    results.add_tally("degrees", "degree", "words", degrees)
    results.add_frame("by_length", by_length)
    pairs = pd.DataFrame({"length": lexicon.lengths, "degree": degrees})
    tally = pairs.groupby(["length", "degree"]).size().reset_index(name="words")
    results.tables["degrees_by_length"] = pa.Table.from_pandas(tally, preserve_index=False)
    hubs = highest(degrees)
    results.add_ranking("hubs", word=lexicon.column.take(hubs), degree=degrees[hubs])


def _by_length(analysis: Analysis) -> pd.DataFrame:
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
    same, longer = _edges_by_length(analysis)
    return table.assign(
        hub=best_by_length(lexicon, degrees),
        replace_edges=same[table.index],
        insert_edges=longer[table.index],
        components=shares.size(),
        largest_component=shares.max(),
    ).reset_index()


def _edges_by_length(analysis: Analysis) -> tuple[Ints, Ints]:
    """For each length, the edges within it and the edges to the next length up."""
    lengths = analysis.lexicon.lengths.astype(np.int8)
    own = np.repeat(lengths, analysis.adjacency.degrees)
    other = lengths[analysis.adjacency.targets]
    size = int(lengths.max()) + 1
    same, longer = (np.bincount(own[kept], minlength=size) for kept in (own == other, own < other))
    return same // 2, longer
