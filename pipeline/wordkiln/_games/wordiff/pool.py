"""The pool of Wordiff starts, each with its winner and winning move."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
import pyarrow as pa

from wordkiln._analysis.results import Chart, Groups, Results
from wordkiln._base.arrays import Flags, Ints, rank_within
from wordkiln._base.errors import InputError
from wordkiln._base.hashing import hashes_of
from wordkiln._games.contract import Puzzle
from wordkiln._games.pool import (
    Pool,
    PuzzleRequest,
    StartingWords,
    among,
    difficulties_by_thirds,
)
from wordkiln._games.rejections import Rejections
from wordkiln._games.word_quality import (
    COMMON,
    GOOD_REPLY,
    GOOD_START,
    WELCOME,
    printable,
    why_unprintable,
    word_quality,
)
from wordkiln._games.wordiff import GAME
from wordkiln._games.wordiff import solver as wordiff

MOST_STARTS = 10_000
"""Of a list that has more than twice as many, only so many for each winner are kept, at random."""


class WordiffPool(Pool):
    game, file, noun = GAME, "wordiff.parquet", "wordiff start"

    def search(self, request: PuzzleRequest, rejections: Rejections) -> pa.Table:
        lexicon, sift = self.build.lexicon, rejections.sift
        words = request.admit(lexicon, np.arange(len(lexicon)), rejections)
        quality = word_quality(self.list_to_search(request))
        words = quality.sift(words, WELCOME if request.theme is None else COMMON, rejections)
        if request.audience:
            moves, known = self._winning_moves(words), lexicon.column.filter(quality.meets(WELCOME))
            is_known = among(moves, known.to_pylist()) | ~self._wins[words]
            words = sift("starts won by a word that a child does not know", words, is_known)
        words = self._with_enough_replies(words, rejections)
        words = sift("starts won only by a sensitive word", words, self._is_won_cleanly(words))
        if len(words) > 2 * (most := max(MOST_STARTS, request.count)):
            luck = hashes_of("wordiff", lexicon.column.take(words).to_pylist())
            words = sift("spare starts", words, rank_within(1 * self._wins[words], luck) < most)
        table = self._rated(words, request.is_whole_pool)
        return table.append_column("rank", [~self._is_good(words, table) * 1])

    def _make(self, *words: str, cells: Mapping[str, str]) -> Puzzle:
        (start,) = words
        build, word = self.build, self.build.number(start)
        if not wordiff.may_start(build.lexicon)[word]:
            raise InputError(f"Wordiff starts from 3 or 4 letters, not {start!r}. Choose another.")
        if not wordiff.playable(build.lexicon)[build.adjacency[word]].any():
            raise InputError(f"No word answers {start!r} in Wordiff. Choose another.")
        (puzzle,) = self.puzzles(self.with_ids(self._rated(np.array([word]))))
        printable(build.lexicon, build.lexicon.numbers(GAME.shown_words(puzzle)))
        return puzzle

    def fault(self, puzzle: Puzzle) -> str | None:
        lexicon, move = self.build.lexicon, puzzle["winning_move"]
        if fault := why_unprintable(lexicon, GAME.shown_words(puzzle)):
            return fault
        start, *reply = lexicon.numbers(GAME.shown_words(puzzle))
        if self._wins[start] != puzzle["first_player_wins"]:
            return f"the first player now {'wins' if self._wins[start] else 'loses'}"
        if not reply or self._winning_moves(np.array([start]))[0].as_py() == move:
            return None
        winning = wordiff.winning_replies(self.build, [start], wordiff.best_play(self.build).mate)
        return None if reply[0] in winning else f"{move!r} no longer wins"

    def starting_words(
        self, words: Ints, request: PuzzleRequest, rejections: Rejections
    ) -> StartingWords:
        words = self._with_enough_replies(words, rejections)
        facts = self._rated(words, True).select(
            ["common_replies", "first_player_wins", "winning_move"]
        )
        return StartingWords(words, facts, unclean=~self._is_won_cleanly(words))

    def measure(self, results: Results) -> None:
        lexicon, wins = self.build.lexicon, self._wins
        in_play, starts = wordiff.playable(lexicon), wordiff.may_start(lexicon)
        results.figures["wordiff"] = {
            "words": int(in_play.sum()),
            "first_player_wins": int(wins.sum()),
            "starts": int(starts.sum()),
            "starts_first_player_wins": int(wins[starts].sum()),
        }
        by_length = Groups(lexicon.lengths[in_play])
        results.add_summary(
            "wordiff_by_length",
            length=by_length.keys,
            first_player_wins=by_length.sum(wins[in_play]),
            second_player_wins=by_length.sum(~wins[in_play]),
        )
        legend = {"first_player_wins": "first player", "second_player_wins": "second player"}
        results.charts["wordiff_by_length"] = Chart(
            "shares", "Letters", "Per cent of words", legend
        )

    def _with_enough_replies(self, words: Ints, rejections: Rejections) -> Ints:
        sift, least = rejections.sift, wordiff.MIN_COMMON_REPLIES
        is_short = wordiff.may_start(self.build.lexicon)[words]
        words = sift("words not of 3 or 4 letters", words, is_short)
        enough = wordiff.common_replies(self.build, words) >= least
        return sift(f"words with under {least} common replies", words, enough)

    def _is_won_cleanly(self, words: Ints) -> Flags:
        """False where only a sensitive word wins."""
        sensitive = self.build.lexicon.column.filter(self.build.lexicon.sensitive)
        return ~among(self._winning_moves(words), sensitive.to_pylist())

    def _is_good(self, words: Ints, table: pa.Table) -> Flags:
        """Whether the start and the winning move are both words that everyone uses.

        Players try other first letters aloud, so none of those should make a blocked word.
        """
        moves = table["winning_move"].fill_null(table["start"]).to_pylist()
        is_known = self.quality.meets(GOOD_REPLY)[self.build.lexicon.numbers(moves)]
        bad_rhymes = {word[1:] for word in self.build.blocked}
        is_safe = np.array(
            [each[1:] not in bad_rhymes for each in table["start"].to_pylist()], bool
        )
        return np.asarray(self.quality.meets(GOOD_START)[words] & is_known & is_safe)

    def _rated(self, words: Ints, among_themselves: bool = False) -> pa.Table:
        """A start with fewer common replies is harder: than the pool's, or than the others."""
        replies, moves = wordiff.common_replies(self.build, words), self._winning_moves(words)
        others = replies if among_themselves else np.asarray(self.from_file["common_replies"])
        return pa.table(
            {
                "start": self.build.lexicon.column.take(words),
                "difficulty": difficulties_by_thirds(-replies, -others),
                "first_player_wins": moves.is_valid(),
                "winning_move": moves,
                "common_replies": replies,
            }
        )

    def _winning_moves(self, words: Ints) -> pa.Array:
        """Null where the first player loses."""
        moves, row_of = self._outcomes
        return moves.take(row_of[words])

    @cached_property
    def _outcomes(self) -> tuple[pa.Array, Ints]:
        moves = wordiff.outcomes(self.build)["winning_move"].combine_chunks()
        return moves, np.cumsum(wordiff.playable(self.build.lexicon)) - 1

    @cached_property
    def _wins(self) -> Flags:
        return wordiff.best_play(self.build).wins


POOL = WordiffPool
