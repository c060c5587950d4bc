"""The stored Wordiff starts."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import ceil
from typing import TYPE_CHECKING

import numpy as np

from wordkiln._analysis.job import Job
from wordkiln._base.arrays import Flags, Ints
from wordkiln._base.errors import InputError
from wordkiln._games.contract import Pool, Puzzle
from wordkiln._games.draws.chance import POOL_SEED
from wordkiln._games.draws.familiarity import unwelcome_words, zipf_of_common
from wordkiln._games.draws.order import FRESH, Limit, Order, thirds
from wordkiln._games.draws.rejections import Rejections, supply_note
from wordkiln._games.draws.starting_words import StartingWords
from wordkiln._games.wordiff import GAME
from wordkiln._games.wordiff import solver as wordiff
from wordkiln._games.wordiff.starts import fit_starts, good_starts, is_won_cleanly, start_table

if TYPE_CHECKING:
    from wordkiln._analysis.results import Results


_LEAST_PLAIN_ZIPF = 3.0


class WordiffPool(Pool):
    file = "starts", "wordiff.parquet"

    @cached_property
    def puzzles(self) -> dict[str, Puzzle]:
        return {row["start"]: self._named(row) for row in self.table.to_pylist()}

    @cached_property
    def candidates(self) -> list[Puzzle]:
        return list(self.puzzles.values())

    def gather(self, job: Job) -> Rejections:
        build, rejections = self.build, Rejections()
        words = fit_starts(build, Order(0, POOL_SEED), rejections)
        cuts = thirds(-wordiff.common_replies(build, words))
        job.output.arrays(wordiff_cuts=cuts)
        job.output.table("wordiff.parquet", table := start_table(build, words, cuts))
        difficulties = table["difficulty"].to_pylist()
        job.output.notes.append(supply_note("wordiff start", difficulties, rejections))
        return rejections

    def rank(self, candidate: Puzzle) -> int:
        """Plain, well-used starts come first, if a winning move is as well used.

        Players try other first letters aloud, so none should make a blocked word.
        """
        start, reply = candidate["start"], candidate["winning_move"] or candidate["start"]
        is_plain = self._is_well_used[self._words.find(reply)] and start[1:] not in self._bad_rhymes
        return int(not (is_plain and self._is_plain_start[self._words.find(start)]))

    def supplies(self, order: Order, rejections: Rejections) -> Iterator[Sequence[Puzzle]]:
        cuts = self.build.array("starts", "wordiff_cuts")
        table = start_table(self.build, fit_starts(self.build, order, rejections), cuts)
        # The scarcer winner's starts come first, so that the others leave room for them.
        puzzles = list(map(self._named, table.to_pylist()))
        scarce = 2 * sum(each["first_player_wins"] for each in puzzles) < len(puzzles)
        for winner in (scarce, not scarce):
            yield [each for each in puzzles if each["first_player_wins"] == winner]

    def limits(self, order: Order) -> list[Limit]:
        return [Limit(lambda puzzle: [puzzle["first_player_wins"]], ceil(order.count / 2), FRESH)]

    def remarks(self, puzzles: Sequence[Puzzle]) -> list[str]:
        first = sum(puzzle["first_player_wins"] for puzzle in puzzles)
        second = len(puzzles) - first
        note = f"the first player wins {first:,} and the second {second:,}"
        if abs(first - second) > 1:
            note += ": the supply allows no better balance"
        return [note] if puzzles else []

    def starting_words(self, words: Ints, rejections: Rejections) -> StartingWords:
        build, words = self.build, good_starts(self.build, words, rejections)
        facts = start_table(build, words, np.zeros(0, np.int64))
        facts = facts.select(["common_replies", "first_player_wins", "winning_move"])
        return StartingWords(words, facts, unclean=words[~is_won_cleanly(build, words)])

    def measure(self, results: "Results") -> None:
        from wordkiln._games.wordiff.figures import count_winners

        count_winners(self.build.lexicon, self._wins, results)

    def make(self, *words: str) -> Puzzle:
        (start,) = words
        build, word = self.build, self.build.number(start)
        if not wordiff.may_start(build.lexicon)[word]:
            raise InputError(f"Wordiff starts from 3 or 4 letters, not {start!r}. Choose another.")
        if not wordiff.playable(build.lexicon)[build.adjacency[word]].any():
            raise InputError(f"No word answers {start!r} in Wordiff. Choose another.")
        table = start_table(build, np.array([word]), build.array("starts", "wordiff_cuts"))
        puzzle = self._named(table.to_pylist()[0])
        self._words.spell(self._words.numbers(GAME.shown_words(puzzle)))
        return puzzle

    def fault(self, puzzle: Puzzle) -> str | None:
        move, stored = puzzle["winning_move"], self.puzzles.get(puzzle["start"])
        if stored and stored["winning_move"] == move:
            return None
        if fault := self._words.fault(GAME.shown_words(puzzle)):
            return fault
        start, *reply = self._words.numbers(GAME.shown_words(puzzle))
        if self._wins[start] != puzzle["first_player_wins"]:
            return f"the first player now {'wins' if self._wins[start] else 'loses'}"
        if reply and reply[0] not in wordiff.winning_replies(self.build, [start], self._mate):
            return f"{move!r} no longer wins"
        return None

    def _named(self, row: Puzzle) -> Puzzle:
        return {"id": GAME.puzzle_id(self.build.rule, row), **row}

    @cached_property
    def _bad_rhymes(self) -> set[str]:
        return {word[1:] for word in self.build.blocked}

    @cached_property
    def _is_well_used(self) -> Flags:
        lexicon = self.build.lexicon
        return (zipf_of_common(lexicon) >= _LEAST_PLAIN_ZIPF) & ~unwelcome_words(lexicon)

    @cached_property
    def _is_plain_start(self) -> Flags:
        lexicon = self.build.lexicon
        flags = wordiff.may_start(lexicon) & self._is_well_used
        flags[flags] = ~lexicon.forms.inflected_or_grammar(np.flatnonzero(flags))
        return flags

    @cached_property
    def _wins(self) -> Flags:
        return self.build.array("wordiff", "wins")

    @cached_property
    def _mate(self) -> Ints:
        return self.build.array("wordiff", "mate")


POOL = WordiffPool
