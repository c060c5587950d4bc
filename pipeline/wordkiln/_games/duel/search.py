"""Finding duels: boards of everyday words, grown round each start."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wordkiln._analysis.analysis import Analysis
from wordkiln._base.arrays import Ints
from wordkiln._base.hashing import hashes_of
from wordkiln._base.settings import DIFFICULTIES, LONGEST_WORD
from wordkiln._games.duel import LARGEST_BOARD, LEAST_FIRST_MOVES, SMALLEST_BOARD, kernels
from wordkiln._games.pool import PuzzleRequest, within
from wordkiln._games.rejections import Rejections
from wordkiln._games.word_quality import DUEL_CARD, WELCOME, word_quality
from wordkiln._graphs.adjacency import Adjacency

MOST_STARTS = 1_500
LENGTH = (3, 6)

_TRIES = ((range(SMALLEST_BOARD, LARGEST_BOARD + 1), 45), (range(12, LARGEST_BOARD + 1), 45))
"""Sizes of board, and the tries for each duel that is wanted. Long wins need the larger ones."""
_BATCH = 64


class Duel(NamedTuple):
    """`words` are the start and its sorted board. If forced, the winning move has one reply."""

    difficulty: str
    is_forced: bool
    words: list[int]


class DuelSearch:
    """Boards of short, everyday words; or if not `strict`, of any welcome common ones."""

    def __init__(self, analysis: Analysis, strict: bool) -> None:
        self._analysis = analysis
        is_short = within(analysis.lexicon.lengths, LENGTH if strict else (LENGTH[0], LONGEST_WORD))
        self._fit = word_quality(analysis).meets(DUEL_CARD if strict else WELCOME) & is_short

    def starts(self, request: PuzzleRequest, rejections: Rejections) -> Ints:
        """Up to MOST_STARTS of the words that pass the filters and have enough answers."""
        lexicon, sift = self._analysis.lexicon, rejections.sift
        words = request.admit(lexicon, np.arange(len(lexicon)), rejections)
        words = sift("words that are not everyday", words, self._fit[words])
        enough = self._answers.degrees[words] >= LEAST_FIRST_MOVES
        words = sift(f"words with under {LEAST_FIRST_MOVES} everyday answers", words, enough)
        return np.sort(words[np.argsort(self._graph.hashes[words])[:MOST_STARTS]])

    def boards(self, starts: Ints, each: int, rejections: Rejections) -> list[Duel]:
        """Up to `each` duels of every difficulty for a start, and if it can, ones with a choice."""
        sizes = np.concatenate([np.resize(span, tries * each) for span, tries in _TRIES])
        graph, workers = self._graph, self._analysis.workers

        def search(batch: Ints) -> Ints:
            found = np.full((len(batch), 2 * kernels.FORCED, each, LARGEST_BOARD + 1), -1)
            board, *rows = np.zeros((5, LARGEST_BOARD + 2), np.int64)
            room = kernels.Room._make([np.zeros(len(graph.hashes), np.int64), *rows])
            for board[0], of_start in zip(batch, found, strict=True):
                kernels.find_boards(graph, room, sizes, board, of_start)
            return found

        workers.begin("growing boards", len(starts))
        boards = [
            one for batch in workers.in_batches(search, starts, _BATCH) for one in _read(batch)
        ]
        lucky = {duel.words[0] for duel in boards}
        rejections.add(
            "starts with no board that one move wins", len(starts) - len(lucky), len(starts)
        )
        return boards

    @cached_property
    def _answers(self) -> Adjacency:
        """From every word to its fit neighbours."""
        graph = self._analysis.adjacency
        kept = self._fit[graph.targets]
        return Adjacency.from_arrows(len(graph), graph.sources[kept], graph.targets[kept])

    @cached_property
    def _graph(self) -> kernels.DuelGraph:
        lexicon, answers = self._analysis.lexicon, self._answers
        hashed = np.flatnonzero(self._fit & (answers.degrees > 0))
        hashes = np.zeros(len(lexicon), np.int64)
        hashes[hashed] = hashes_of("duel", lexicon.column.take(hashed).to_pylist())
        return kernels.DuelGraph(answers.offsets, answers.targets, hashes)


def _read(found: Ints) -> Iterator[Duel]:
    for of_start in found:
        for at, difficulty in enumerate(DIFFICULTIES):
            rows = of_start[[at, at + kernels.FORCED]]
            for is_forced, row in np.argwhere(rows[:, :, 0] >= 0)[: rows.shape[1]].tolist():
                start, *board = rows[is_forced, row].tolist()
                yield Duel(difficulty, bool(is_forced), [start, *sorted(set(board) - {-1})])
