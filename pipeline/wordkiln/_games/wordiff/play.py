"""The rules of a game of Wordiff, and its computer players."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean

import numpy as np

from wordkiln._analysis.analysis import Analysis
from wordkiln._base.errors import InputError
from wordkiln._games.play import (
    IllegalMoveError,
    accepted,
    best_known,
    capitals,
    check_one_change,
    check_unused,
)
from wordkiln._games.wordiff import MIN_LETTERS
from wordkiln._games.wordiff import solver as wordiff

MOST_SUGGESTIONS = 10

Clock = Callable[[], float]
"""Seconds since any fixed moment."""


@dataclass(frozen=True)
class Ending:
    """Who lost and why. Only a tie on time has several losers."""

    losers: list[str]
    reason: str
    would_have_worked: Sequence[int] = ()


class WordiffPlay:
    """Players answer in the order given, until `ending` is set.

    An answer's time runs from the one before it. `time_limit` is for all the answers together.
    """

    def __init__(
        self,
        analysis: Analysis,
        start: int,
        players: Sequence[str],
        clock: Clock,
        time_limit: float | None = None,
    ) -> None:
        self.analysis, self.players, self.time_limit = analysis, players, time_limit
        self.played = [start]
        self._times: dict[str, list[float]] = {player: [] for player in players}
        self._clock, self._asked = clock, clock()
        self.ending = self._stuck()

    @property
    def player(self) -> str:
        """Whose turn it is."""
        return self.players[(len(self.played) - 1) % len(self.players)]

    @property
    def time_used(self) -> float:
        return sum(map(sum, self._times.values()))

    def averages(self) -> dict[str, float]:
        """The mean answering time of each player who has answered."""
        return {player: fmean(times) for player, times in self._times.items() if times}

    def legal_words(self) -> list[int]:
        near, lengths = self.analysis.adjacency[self.played[-1]], self.analysis.lexicon.lengths
        long_enough = near[lengths[near] >= MIN_LETTERS].tolist()
        return [word for word in long_enough if word not in self.played]

    def answer(self, text: str) -> None:
        now = self._clock()
        self._times[self.player].append(now - self._asked)
        self._asked = now
        try:
            self.played.append(self._checked(text))
        except IllegalMoveError as error:
            others = best_known(self.analysis.lexicon, self.legal_words())
            self.ending = Ending([self.player], str(error), others[:MOST_SUGGESTIONS])
        else:
            self.ending = self._out_of_time() or self._stuck()

    def _checked(self, text: str) -> int:
        lexicon = self.analysis.lexicon
        word = accepted(lexicon, text)
        if lexicon.lengths[word] < MIN_LETTERS:
            raise IllegalMoveError(
                f"{capitals(lexicon, word)} is too short: words have {MIN_LETTERS} letters or more."
            )
        check_unused(lexicon, self.played, word)
        check_one_change(self.analysis, self.played[-1], word)
        return word

    def _out_of_time(self) -> Ending | None:
        if self.time_limit is None or self.time_used <= self.time_limit:
            return None
        averages = self.averages()
        slowest = [player for player in averages if averages[player] == max(averages.values())]
        return Ending(slowest, "Time is up, and the longest average time loses.")

    def _stuck(self) -> Ending | None:
        if self.legal_words():
            return None
        last = capitals(self.analysis.lexicon, self.played[-1])
        return Ending([self.player], f"There is no move left from {last}.")


class Bot:
    """A computer player that names a common word at random."""

    def __init__(self, analysis: Analysis, chance: Random) -> None:
        self._analysis, self._chance = analysis, chance

    def reply(self, game: WordiffPlay) -> str:
        lexicon = self._analysis.lexicon
        return lexicon.word(_pick(self._analysis, self._options(game), self._chance))

    def _options(self, game: WordiffPlay) -> list[int]:
        return game.legal_words()


class PerfectBot(Bot):
    """Solves the game afresh at each turn, so it also takes a win that a mistake hands it."""

    def __init__(self, analysis: Analysis, chance: Random) -> None:
        super().__init__(analysis, chance)
        self._mate = wordiff.solve_wordiff(analysis).mate

    def _options(self, game: WordiffPlay) -> list[int]:
        winning = wordiff.winning_replies(self._analysis, game.played, self._mate)
        return list(winning) or game.legal_words()


def chosen_start(analysis: Analysis, text: str) -> int:
    word = analysis.number(text)
    if not wordiff.may_start(analysis.lexicon)[word]:
        raise InputError(f"{text!r} cannot start Wordiff. Give --start-word 3 or 4 letters.")
    return word


def random_start(analysis: Analysis, chance: Random) -> int:
    """One of the good starting words; on a list with none, any that has a reply."""
    lexicon, starts = analysis.lexicon, wordiff.starting_words(analysis).tolist()
    if not starts:
        playable = wordiff.playable(lexicon)
        short = np.flatnonzero(wordiff.may_start(lexicon) & ~lexicon.sensitive).tolist()
        starts = [word for word in short if playable[analysis.adjacency[word]].any()]
    if not starts:
        raise InputError(
            "No word of 3 or 4 letters in this list has a reply, so Wordiff cannot start. "
            "Use a longer list."
        )
    return _pick(analysis, starts, chance)


def _pick(analysis: Analysis, options: list[int], chance: Random) -> int:
    """Any common word among these, or else the best known."""
    ranked = best_known(analysis.lexicon, options)
    return chance.choice([word for word in ranked if analysis.lexicon.common[word]] or ranked[:1])
