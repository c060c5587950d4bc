"""Drawing a pack of ladders: from the pool first, then by searching afresh."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._arrays import Ints
from wordkiln._puzzles.chance import dice, rank_within, seed_of
from wordkiln._puzzles.familiarity import dullness
from wordkiln._puzzles.ladders.ladder import Ladder
from wordkiln._puzzles.ladders.pool import LadderPool
from wordkiln._puzzles.ladders.selection import PAR, Selection
from wordkiln._puzzles.order import Drawn, Order, spelt, within
from wordkiln._puzzles.rejections import Rejections
from wordkiln._settings import DIFFICULTIES, LONGEST_WORD
from wordkiln._stored import StoredBuild

if TYPE_CHECKING:
    from wordkiln._puzzles.ladders.search import LadderSearch

MOST_USES = 2

_NOISE = 400


def draw_ladders(build: StoredBuild, order: Order) -> Drawn:
    """Evenly over the difficulties if that can be done at all; else with the fewest repeats."""
    stored = list(LadderPool(build).ladders.values())
    selection = _Draw(build, order, stored).run(evenly=True)
    if selection.shares.left and selection.ladders and len(order.difficulties) > 1:
        selection = _Draw(build, order, stored).run(evenly=False)
    drawn = Drawn([each.puzzle(build.moves) for each in selection.ladders], selection.rejections)
    if (uses := max(selection.uses.values(), default=0)) > MOST_USES:
        drawn.notes.append(f"--count forces some words to be an end up to {uses} times")
    return drawn


class _Draw:
    def __init__(self, build: StoredBuild, order: Order, stored: list[Ladder]) -> None:
        self._build, self._order = build, order
        self._selection = Selection(order, MOST_USES)
        self._stored = _in_drawing_order(build, order, stored, self._selection.rejections)

    def run(self, evenly: bool) -> Selection:
        """Let ends be used once more each time that nothing else is left."""
        selection, shares = self._selection, self._selection.shares
        while True:
            left = shares.left
            for shares.even in (True,) if evenly else (True, False):
                self._fill()
            if shares.left in (0, left) or not selection.allow_more_uses():
                return selection

    def _fill(self) -> None:
        selection = self._selection
        for ladder in self._stored:
            if ladder.start not in selection.partners[ladder.end] and selection.has_place_for(
                ladder
            ):
                selection.add(ladder)
        if selection.shares.left:
            self._search.fill()

    @cached_property
    def _search(self) -> "LadderSearch":
        from wordkiln._puzzles.ladders.search import LadderSearch

        return LadderSearch(self._build, self._order, self._selection)


def _in_drawing_order(
    build: StoredBuild, order: Order, ladders: list[Ladder], rejections: Rejections
) -> list[Ladder]:
    """The stored ladders that pass the filters: familiar words first, and the lengths in turn."""
    lexicon = build.lexicon
    words = [word for each in ladders for word in (each.start, each.end, each.rarest_word)]
    starts, ends, rarest = _numbers(lexicon.column, words).reshape(-1, 3).T
    rows = np.arange(len(ladders))
    allowed = order.admit(lexicon, np.union1d(starts, ends), rejections)
    rows = rows[np.isin(starts, allowed) & np.isin(ends, allowed)]
    pars = np.array([ladders[row].par for row in rows], np.int64)
    par = order.par or PAR
    rows = rejections.sift(f"pairs outside --par {spelt(par)}", rows, within(pars, par))

    costs = dice(seed_of(order.seed, "ladder"), rows, _NOISE)
    costs += dullness(lexicon, starts[rows]) + dullness(lexicon, ends[rows])
    costs += dullness(lexicon, rarest[rows]) // 2
    grades = np.array([DIFFICULTIES.index(ladders[row].difficulty) for row in rows], np.int64)
    lengths = lexicon.lengths[np.where(rows % 2, starts[rows], ends[rows])]
    turn = rank_within(grades * (LONGEST_WORD + 1) + lengths, costs)
    return [ladders[row] for row in rows[np.lexsort((costs, turn))]]


def _numbers(column: pa.Array, words: list[str | None]) -> Ints:
    """The numbers of many accepted words, without hashing the whole list."""
    wanted = pa.array(words, column.type)
    present = pc.indices_nonzero(pc.is_in(column, wanted))
    return np.asarray(present.take(pc.index_in(wanted, column.take(present))), np.int64)
