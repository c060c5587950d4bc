"""Plain counts: of the whole edit graph, the anagram graph, and each game's puzzles."""

from collections import Counter

import numpy as np
import pyarrow as pa

from wordkiln._analysis.analysis import Analysis, StoredBuild
from wordkiln._analysis.results import Groups, Results, highest, ratio
from wordkiln._base.arrays import Ints
from wordkiln._base.settings import DIFFICULTIES, Settings
from wordkiln._games.contract import all_games
from wordkiln._games.pool import open_pool
from wordkiln._graphs.moves import ANAGRAM, INSERT, MOVES, REPLACE, Move

_WEEK = Counter(Settings.pattern.split(","))
"""Days a week of each difficulty in the default pattern. `--pattern` changes no statistic."""


def count_edit_graph(analysis: Analysis, results: Results) -> None:
    lexicon, degrees = analysis.lexicon, analysis.adjacency.degrees
    sizes = np.bincount(analysis.components)
    moves = _moves_by_length(analysis)
    both_ways: Counter[str] = Counter()
    for move, counts in moves.items():
        both_ways[move.edge_name] += int(counts.sum())
    results.figures.update(
        language=lexicon.language.code,
        moves=analysis.rule.name,
        words=len(lexicon),
        common_words=int(lexicon.common.sum()),
        edges=len(analysis.adjacency.targets) // 2,
        edges_by_move={name: count // 2 for name, count in both_ways.items()},
        components=len(sizes),
        largest_component=int(sizes[0]),
        common_in_largest_component=int(lexicon.common[analysis.components == 0].sum()),
        isolated=int((degrees == 0).sum()),
        mean_degree=ratio(len(analysis.adjacency.targets), len(lexicon)),
        max_degree=int(degrees.max()),
    )
    results.add_tally("component_sizes", "size", "components", sizes)
    results.add_tally("degrees", "degree", "words", degrees)
    _count_by_length(analysis, moves, results)
    hubs = highest(degrees)
    results.add_ranking("hubs", word=lexicon.column.take(hubs), degree=degrees[hubs])


def _moves_by_length(analysis: Analysis) -> dict[Move, Ints]:
    """How many moves of each kind lead from the words of each length. An edge is two moves."""
    lexicon, graph = analysis.lexicon, analysis.adjacency
    kinds = analysis.rule.moves_of(lexicon, graph.sources, graph.targets)
    lengths = np.repeat(lexicon.lengths.astype(np.int8), graph.degrees)
    return {
        move: np.bincount(lengths[kinds == kind], minlength=lexicon.lengths.max() + 1)
        for kind, move in enumerate(MOVES)
        if move != ANAGRAM or analysis.rule.rearranges
    }


def _count_by_length(analysis: Analysis, moves: dict[Move, Ints], results: Results) -> None:
    lexicon, degrees, components = analysis.lexicon, analysis.adjacency.degrees, analysis.components
    groups = Groups(lexicon.lengths)
    lengths = groups.keys
    shares = [np.unique_counts(each).counts for each in groups.split(components)]
    results.add_summary(
        "by_length",
        length=lengths,
        words=groups.sizes,
        common_words=groups.sum(lexicon.common),
        isolated=groups.sum(degrees == 0),
        in_largest_component=groups.sum((components == 0) & (degrees > 0)),
        in_smaller_components=groups.sum((components != 0) & (degrees > 0)),
        mean_degree=groups.mean(degrees),
        max_degree=groups.max(degrees),
        hub=groups.top_words(lexicon, degrees),
        replace_edges=moves[REPLACE][lengths] // 2,
        insert_edges=moves[INSERT][lengths],
        components=[len(each) for each in shares],
        largest_component=[int(each.max()) for each in shares],
        **({"anagram_edges": moves[ANAGRAM][lengths] // 2} if ANAGRAM in moves else {}),
    )
    tallies = [np.unique_counts(each) for each in groups.split(degrees)]
    results.tables["degrees_by_length"] = pa.table(
        {
            "length": np.repeat(lengths, [len(tally.values) for tally in tallies]),
            "degree": np.concatenate([tally.values for tally in tallies]),
            "words": np.concatenate([tally.counts for tally in tallies]),
        }
    )


def count_anagram_graph(analysis: Analysis, with_arrows: bool, results: Results) -> None:
    sizes = analysis.classes.members.degrees
    results.figures.update(
        classes=len(sizes),
        arrows=len(analysis.arrows.targets) if with_arrows else None,
        words_with_anagrams=int(sizes[sizes > 1].sum()),
    )
    if not with_arrows:
        results.left_out["arrows"] = (
            "The anagram graph's arrows are not counted: a list this long needs --arrows for that."
        )
    results.add_tally("class_sizes", "size", "classes", sizes)


def measure_games(build: StoredBuild, results: Results) -> None:
    """Let each game add its own figures, and count its puzzles of each difficulty."""
    pools = {game.name: open_pool(game, build) for game in all_games()}
    for pool in pools.values():
        pool.measure(results)
    supplies = [Counter(pool.from_file["difficulty"].to_pylist()) for pool in pools.values()]
    weeks = [min(supply[name] // days for name, days in _WEEK.items()) for supply in supplies]
    results.add_summary(
        "puzzles",
        game=list(pools),
        **{name: [supply[name] for supply in supplies] for name in DIFFICULTIES},
        days=[supply.total() for supply in supplies],
        days_in_pattern=[count * _WEEK.total() for count in weeks],
    )
