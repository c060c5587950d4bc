"""Drawing a pack of ladders: from the pool first, then by searching afresh."""

from math import ceil

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._analysis.analysis import StoredBuild
from wordkiln._base.arrays import Ints
from wordkiln._base.settings import DIFFICULTIES, LONGEST_WORD
from wordkiln._games.draws.chance import random_below, rank_within, seed_of
from wordkiln._games.draws.familiarity import heading_cost
from wordkiln._games.draws.order import Drawn, Order, within
from wordkiln._games.draws.rejections import Rejections
from wordkiln._games.ladder.ladder import Ladder
from wordkiln._games.ladder.selection import PAR, Selection

MOST_USES = 2

_LADDERS_PER_MOVE, _FEW = 60, 2
"""Long routes squeeze through the same places, such as SIGH to SIGN. While the pool has others, one
move may stand in only one ladder in this many, or in a few."""
_NOISE = 400


def draw_ladders(build: StoredBuild, pooled: list[Ladder], order: Order) -> Drawn:
    selection = Selection(order, MOST_USES)
    stored = _in_drawing_order(build, pooled, order, selection.rejections)
    _take(stored, selection, max(_FEW, order.count // _LADDERS_PER_MOVE))
    _take(stored, selection, order.count)
    if selection.shares.left:
        _complete(build, order, selection, stored)
    drawn = Drawn([each.puzzle(build.rule) for each in selection.ladders], selection.rejections)
    if (uses := max(selection.uses.values(), default=0)) > MOST_USES:
        drawn.notes.append(f"--count forces some words to be an end up to {uses} times")
    return drawn


def _take(ladders: list[Ladder], selection: Selection, most_alike: int) -> None:
    """Add those that have a place, unless `most_alike` ladders already make one of their moves."""
    for ladder in ladders:
        if not selection.shares.left:
            return
        if ladder.start not in selection.partners[ladder.end] and selection.has_place_for(ladder):
            worn = max(selection.moves[move] for move in ladder.moves) >= most_alike
            if not selection.rejections.rejects("routes with an overused move", worn):
                selection.add(ladder)


def _complete(build: StoredBuild, order: Order, selection: Selection, stored: list[Ladder]) -> None:
    """Search afresh. Even difficulties give way before a word is an end more than it need be."""
    from wordkiln._games.ladder.search import LadderSearch

    search, shares = LadderSearch(build, order, selection), selection.shares
    forced = ceil(2 * order.count / max(len(search.ends), 1))
    selection.most_uses = max(selection.most_uses, forced)
    while True:
        left = shares.left
        for shares.even in (True, False):
            if shares.even or shares.some_are_full:
                _take(stored, selection, order.count)
                search.fill()
        if shares.left in (0, left) or not selection.allow_more_uses():
            return


def _in_drawing_order(
    build: StoredBuild, ladders: list[Ladder], order: Order, rejections: Rejections
) -> list[Ladder]:
    """The stored ladders that pass the filters: familiar words first, and the lengths in turn."""
    lexicon = build.lexicon
    words = [word for each in ladders for word in (each.start, each.end, each.rarest_word)]
    starts, ends, rarest = _numbers(lexicon.column, words).reshape(-1, 3).T
    allowed = order.admit(lexicon, np.union1d(starts, ends), Rejections())
    passes = within(np.array([ladder.par for ladder in ladders], np.int64), order.par or PAR)
    rows = np.flatnonzero(passes & np.isin(starts, allowed) & np.isin(ends, allowed))
    rejections.excuse("pooled ladders outside the filters", len(ladders) - len(rows))

    costs = random_below(seed_of(order.seed, "ladder"), rows, _NOISE)
    costs += heading_cost(lexicon, starts[rows]) + heading_cost(lexicon, ends[rows])
    costs += heading_cost(lexicon, rarest[rows]) // 2
    grades = np.array([DIFFICULTIES.index(ladders[row].difficulty) for row in rows], np.int64)
    lengths = lexicon.lengths[np.where(rows % 2, starts[rows], ends[rows])]
    turn = rank_within(grades * (LONGEST_WORD + 1) + lengths, costs)
    return [ladders[row] for row in rows[np.lexsort((costs, turn))]]


def _numbers(column: pa.Array, words: list[str | None]) -> Ints:
    """The numbers of many accepted words, without hashing the whole list."""
    wanted = pa.array(words, column.type)
    present = pc.indices_nonzero(pc.is_in(column, wanted))
    return np.asarray(present.take(pc.index_in(wanted, column.take(present))), np.int64)
