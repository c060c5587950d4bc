"""Keeps a word from coming back too soon, looking both ways in time."""

import math
from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterable

from wordkiln._base.registry import GAMES
from wordkiln._games.registry import game_named
from wordkiln._languages.language import letters_key
from wordkiln._schedule.periods import DAY

SPACING_DAYS = 30
SPACING = SPACING_DAYS * DAY


class Spacing:
    """When each word heads a puzzle. In some games a word stands for its anagrams."""

    def __init__(self) -> None:
        self._uses: dict[tuple[str, str], list[int]] = defaultdict(list)

    def add(self, game: str, words: Iterable[str], moment: int) -> None:
        for word in words:
            insort(self._uses[_in_game(game, word)], moment)
            insort(self._uses["letters", letters_key(word)], moment)

    def gap_in_game(self, game: str, words: Iterable[str], moment: int) -> float:
        """The hours to the nearest use of one of these words in the same game."""
        return self._gap((_in_game(game, word) for word in words), moment)

    def gap(self, game: str, words: Iterable[str], moment: int) -> float:
        """The hours to the nearest use of one of these words in any game."""
        if not game_named(game).follows_moves:
            return self._gap((("letters", letters_key(word)) for word in words), moment)
        return self._gap((_in_game(each, word) for word in words for each in GAMES), moment)

    def _gap(self, keys: Iterable[tuple[str, str]], moment: int) -> float:
        gaps = (nearest(self._uses[key], moment) for key in keys if key in self._uses)
        return min(gaps, default=math.inf)


def nearest(moments: list[int], moment: int) -> float:
    """The hours from a moment to the nearest in a sorted list."""
    place = bisect_left(moments, moment)
    before = moment - moments[place - 1] if place else math.inf
    return min(before, moments[place] - moment) if place < len(moments) else before


def _in_game(game: str, word: str) -> tuple[str, str]:
    return game, word if game_named(game).follows_moves else letters_key(word)
