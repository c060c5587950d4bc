"""Keeps a word, a topic or a run of words from coming back too soon, looking both ways in time.

A scheduled puzzle leaves marks, each with the hours for which it holds. A candidate breaks a rule
on a day if one of the keys that it has for that rule is marked within reach of the day.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence, Set
from functools import cached_property
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

import numpy as np

from wordkiln._base.arrays import Ints
from wordkiln._games.contract import Game, Puzzle
from wordkiln._games.registry import all_games
from wordkiln._languages.language import letters_key
from wordkiln._schedule.periods import DAY

SPACING_DAYS = 30
SPACING = SPACING_DAYS * DAY

ECHOES, OTHER_GAMES, RECURRING, OWN_WORDS = RULES = range(4)
NEVER = -(1 << 40)


class Mark(NamedTuple):
    key: int
    moment: int
    hours: int


class Spacing:
    """The marks of all that is scheduled. In some games a word stands for its anagrams."""

    def __init__(self) -> None:
        self.marks: list[Mark] = []
        self.numbers: dict[Hashable, int] = defaultdict(count().__next__)
        """Every watch looks every mark up, and a number is far quicker to find than a tuple."""

    def add(self, game: Game, puzzle: Puzzle, moment: int) -> None:
        for word in game.heading_words(puzzle):
            self.marks.append(Mark(self.numbers[_in_game(game, word)], moment, SPACING))
            self.marks.append(Mark(self.numbers[letters_key(word)], moment, SPACING))
        for rule, features in _features(game, puzzle):
            for key, days in features:
                self.marks.append(Mark(self.numbers[game, rule, key], moment, days * DAY))

    def gap(self, game: Game, words: Iterable[str], moment: int) -> float:
        """The hours to the nearest use of one of these words in any game."""
        keys = {self.numbers[key] for word in words for key in _in_any_game(game, word)}
        gaps = (abs(mark.moment - moment) for mark in self.marks if mark.key in keys)
        return min(gaps, default=math.inf)


class Watch:
    """For each rule and each of one game's candidates, the last moment at which it breaks the rule.

    Days are drawn in order, so a mark is entered once, when the day comes within its reach.
    """

    def __init__(
        self, game: Game, candidates: Sequence[Puzzle], spacing: Spacing, constant: Set[str]
    ) -> None:
        self._game, self._candidates, self._constant = game, candidates, constant
        self._spacing, self._read = spacing, 0
        self._coming: list[tuple[int, int, int]] = []
        self._busy_until = np.full((len(RULES), len(candidates)), NEVER)

    @cached_property
    def _watchers(self) -> dict[int, list[int]]:
        """The cells that each key bears on. Most piles are never drawn from, and need none."""
        game, size, numbers = self._game, len(self._candidates), self._spacing.numbers
        by_word: dict[str, list[int]] = defaultdict(list)
        watchers: dict[int, list[int]] = defaultdict(list)
        for place, candidate in enumerate(self._candidates):
            for word in game.heading_words(candidate):
                by_word[word].append(place)
            for rule, features in _features(game, candidate):
                cell = rule * size + place
                for key, _ in features:
                    watchers[numbers[game, rule, key]].append(cell)
        for word in by_word.keys() - self._constant:
            in_other_games = [OTHER_GAMES * size + at for at in by_word[word]]
            for key in _in_any_game(game, word):
                watchers[numbers[key]] += in_other_games
            watchers[numbers[_in_game(game, word)]] += [
                OWN_WORDS * size + at for at in by_word[word]
            ]
        return watchers

    def busy_until(self, moment: int) -> Ints:
        """A row for each rule. Ask for moments in rising order."""
        marks, flat = self._spacing.marks, self._busy_until.reshape(-1)
        watchers, unread, self._read = self._watchers, marks[self._read :], len(marks)
        for key, used, hours in [mark for mark in unread if mark[0] in watchers]:
            if used + hours >= moment:
                heappush(self._coming, (used - hours, used + hours, key))
        cells: list[int] = []
        ends: list[int] = []
        while self._coming and self._coming[0][0] <= moment:
            _, end, key = heappop(self._coming)
            cells += watchers[key]
            ends += [end] * len(watchers[key])
        np.maximum.at(flat, np.array(cells, np.int64), np.array(ends, np.int64))
        return self._busy_until


def _features(game: Game, puzzle: Puzzle) -> Iterable[tuple[int, list[tuple[Hashable, int]]]]:
    return (RECURRING, game.recurring(puzzle)), (ECHOES, game.echoes(puzzle))


def in_every_heading(game: Game, candidates: Sequence[Puzzle]) -> Set[str]:
    """Such a word, as that of --daily-end, is meant to come back."""
    words = game.heading_words(candidates[0]) if len(candidates) > 1 else ()
    return {word for word in words if all(word in game.heading_words(each) for each in candidates)}


def _in_game(game: Game, word: str) -> Hashable:
    return game.name, word if game.follows_moves else letters_key(word)


def _in_any_game(game: Game, word: str) -> Iterator[Hashable]:
    if game.follows_moves:
        yield from (_in_game(each, word) for each in all_games())
    else:
        yield letters_key(word)
