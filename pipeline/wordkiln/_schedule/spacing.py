"""Keeps a word from coming back too soon, looking both ways in time."""

import math
from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from wordkiln._languages.language import split_letters
from wordkiln._schedule.periods import DAY

SPACING_DAYS = 30
SPACING = SPACING_DAYS * DAY


class Spacing:
    """When each starting or end word is scheduled. In survival a word stands for its anagrams."""

    def __init__(self) -> None:
        self._uses: dict[tuple[str, str], list[int]] = defaultdict(list)

    def add(self, game: str, words: Iterable[str], moment: int) -> None:
        for word in words:
            insort(self._uses[_in_game(game, word)], moment)
            insort(self._uses["letters", _letters(word)], moment)

    def gap_in_game(self, game: str, words: Iterable[str], moment: int) -> float:
        """The hours to the nearest use of one of these words in the same game."""
        return self._gap((_in_game(game, word) for word in words), moment)

    def gap(self, game: str, words: Iterable[str], moment: int) -> float:
        """The hours to the nearest use of one of these words in any game."""
        if game == "survival":
            return self._gap((("letters", _letters(word)) for word in words), moment)
        games = ("ladder", "survival", "wordiff")
        return self._gap((_in_game(each, word) for word in words for each in games), moment)

    def _gap(self, keys: Iterable[tuple[str, str]], moment: int) -> float:
        gaps = (nearest(self._uses[key], moment) for key in keys if key in self._uses)
        return min(gaps, default=math.inf)


def nearest(moments: list[int], moment: int) -> float:
    """The hours from a moment to the nearest in a sorted list."""
    place = bisect_left(moments, moment)
    before = moment - moments[place - 1] if place else math.inf
    return min(before, moments[place] - moment) if place < len(moments) else before


def _in_game(game: str, word: str) -> tuple[str, str]:
    return game, _letters(word) if game == "survival" else word


@cache
def _letters(word: str) -> str:
    return "".join(sorted(split_letters(word)))
