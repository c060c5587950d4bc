"""Best play in Wordiff.

It is undirected vertex geography (Fraenkel, Scheinerman and Ullman, 1993). The player who answers
a word wins exactly when every maximum matching covers that word, and wins by following one.
The matching module is imported inside the functions, because it loads Numba.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from wordkiln._analysis.analysis import Analysis, Derived, Job, StoredBuild
from wordkiln._base.arrays import Flags, Ints
from wordkiln._base.messages import counted
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._games.wordiff import MIN_LETTERS
from wordkiln._graphs.adjacency import Adjacency

MAX_START_LETTERS = 4
MIN_COMMON_REPLIES = 5
NONE = -1

_SEARCH_BUDGET = 1_000_000
"""Words to visit in the search for better-known moves than the matching's: this many for the
starts of puzzles, and as many again for the other words."""


@dataclass(frozen=True)
class WordiffSolution:
    """Best play from every word. Each array has an entry for each word of the lexicon.

    `wins` is for the player who answers the word. `mate` is a maximum matching (NONE for a word
    left out), and `barrier` is the set of words that proves it maximum by the Tutte-Berge formula.
    """

    mate: Ints
    wins: Flags
    barrier: Flags


def playable(lexicon: Lexicon) -> Flags:
    return lexicon.lengths >= MIN_LETTERS


def may_start(lexicon: Lexicon) -> Flags:
    return playable(lexicon) & (lexicon.lengths <= MAX_START_LETTERS)


def common_replies(analysis: Analysis, words: Ints) -> Ints:
    """How many common words answer each of these."""
    counts = analysis.lexicon.common & playable(analysis.lexicon)
    rows = map(analysis.adjacency.__getitem__, words.tolist())
    return np.array([np.count_nonzero(counts.take(row)) for row in rows], np.int32)


def starting_words(analysis: Analysis) -> Ints:
    """The common words of 3 or 4 letters that have enough common replies."""
    words = np.flatnonzero(may_start(analysis.lexicon) & analysis.lexicon.common)
    return words[common_replies(analysis, words) >= MIN_COMMON_REPLIES]


def solve_wordiff(analysis: Analysis) -> WordiffSolution:
    from wordkiln._graphs.matching import maximum_matching

    present = playable(analysis.lexicon)
    matching = maximum_matching(analysis.adjacency, present)
    return WordiffSolution(matching.mate, present & ~matching.missable, matching.barrier)


def winning_replies(analysis: Analysis, played: Sequence[int], mate: Ints | None = None) -> Ints:
    """Every winning answer to the last of the words `played`, none of which may be used again.

    `mate`, the whole game's matching, saves some of the work.
    """
    from wordkiln._graphs.matching import maximum_matching

    present = playable(analysis.lexicon)
    present[list(played)] = False
    replies = analysis.adjacency[played[-1]]
    return replies[maximum_matching(analysis.adjacency, present, mate).missable[replies]]


def winning_moves(analysis: Analysis, solution: WordiffSolution) -> Ints:
    """A well-known winning answer to each word, or NONE. It is sensitive only if no other wins.

    A barrier word is answered by any word from which the first player loses. The other winning
    words are matched among themselves, and are answered by their partner in any such matching.
    """
    from wordkiln._graphs.matching import cheapest_partners, pair_test

    lexicon, graph, mate = analysis.lexicon, analysis.adjacency, solution.mate
    rarity, inner = lexicon.rarity, solution.wins & ~solution.barrier
    moves = _best_known(graph, playable(lexicon) & ~solution.wins, rarity)
    moves = np.select([inner, solution.barrier], [mate, moves], NONE)
    ideal = _best_known(graph, inner, rarity)
    doubtful = inner & (rarity[ideal] < rarity[mate])
    starts = may_start(lexicon) & lexicon.common
    for words in map(np.flatnonzero, (doubtful & starts, doubtful & ~starts)):
        reach = _SEARCH_BUDGET // max(len(words), 1)
        moves[words] = cheapest_partners(graph, mate, inner, rarity, words, reach)
    can_pair, polite = pair_test(graph, mate, inner), inner & ~lexicon.sensitive
    for word in np.flatnonzero(inner & lexicon.sensitive[moves]).tolist():
        others = sorted(graph[word][polite[graph[word]]].tolist(), key=rarity.__getitem__)
        moves[word] = next((other for other in others if can_pair(word, other)), moves[word])
    return moves


def _best_known(graph: Adjacency, allowed: Flags, rarity: Ints) -> Ints:
    """Each word's least rare `allowed` neighbour, the first of equals; NONE if it has none."""
    ranked = np.flatnonzero(allowed)
    ranked = ranked[np.argsort(rarity[ranked], kind="stable")]
    rank = np.full(len(graph), len(ranked), np.int32)
    rank[ranked] = np.arange(len(ranked))
    best = np.full(len(graph), len(ranked), np.int32)
    joined = graph.degrees > 0
    best[joined] = np.minimum.reduceat(rank[graph.targets], graph.offsets[:-1][joined])
    return np.append(ranked, NONE)[best]


def outcome_table(analysis: Analysis, solution: WordiffSolution | None = None) -> pa.Table:
    """Who wins from each playable word, and by which move."""
    solution = solution or best_play(analysis)
    column, words = analysis.lexicon.column, np.flatnonzero(playable(analysis.lexicon))
    moves = winning_moves(analysis, solution)[words]
    return pa.table(
        {
            "word": column.take(words),
            "first_player_wins": solution.wins[words],
            "winning_move": column.take(pa.array(moves, mask=moves == NONE)),
        }
    )


def _read_solution(build: StoredBuild) -> WordiffSolution:
    return WordiffSolution(*(build.array("wordiff", name) for name in ("mate", "wins", "barrier")))


best_play = Derived(solve_wordiff, _read_solution)
outcomes = Derived(outcome_table, lambda build: build.table("wordiff", "outcomes.parquet"))


def run(job: Job) -> None:
    """The `wordiff` stage: who wins from every word, and the words that make good starts."""
    build, output = job.build, job.output
    lexicon, solution = build.lexicon, solve_wordiff(build)
    output.table("outcomes.parquet", outcome_table(build, solution))
    output.arrays(mate=solution.mate, wins=solution.wins, barrier=solution.barrier)
    good = starting_words(build)
    output.lines("starting_words.txt", (lexicon.language.upper(lexicon.word(at)) for at in good))

    starts = solution.wins[may_start(lexicon)]
    if not len(starts):
        output.notes.append("no word of 3 or 4 letters to start from")
        return
    output.notes += [
        f"the first player wins from {starts.sum():,} of {counted(len(starts), 'start')}",
        f"{counted(len(good), 'common start')} with {MIN_COMMON_REPLIES} common replies "
        f"or more; the first player wins from {solution.wins[good].sum():,}",
    ]
