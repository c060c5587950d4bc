"""Checks on the words that a puzzle shows, shared by the pools."""

from collections.abc import Iterable
from functools import cache, cached_property

from wordkiln._base.errors import InputError
from wordkiln._dictionary.lexicon import Lexicon


class ShownWords:
    """Looks words up both ways, and remembers them: puzzles use the same few again and again."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.word, self._sensitive = cache(lexicon.word), lexicon.sensitive.data

    @cached_property
    def _numbers(self) -> dict[str, int | None]:
        return dict(self._lexicon.common_numbers)

    def find(self, word: str) -> int | None:
        if word not in self._numbers:
            self._numbers[word] = self._lexicon.find(word)
        return self._numbers[word]

    def numbers(self, words: Iterable[str]) -> list[int]:
        """The numbers of those words that are accepted."""
        return [number for number in map(self.find, words) if number is not None]

    def fault(self, words: Iterable[str]) -> str | None:
        """Why these words cannot all be printed, or None."""
        for word in words:
            number = self.find(word)
            if number is None:
                return f"{word!r} is blocked or no longer in the dictionary"
            if self._sensitive[number]:
                return f"{word!r} is a sensitive word"
        return None

    def spell(self, numbers: Iterable[int]) -> list[str]:
        """Words to print. Raises InputError if one is sensitive."""
        words = []
        for number in numbers:
            words.append(self.word(number))
            self._numbers[words[-1]] = number
            if self._sensitive[number]:
                raise InputError(
                    f"This puzzle would print the sensitive word {words[-1]!r}. "
                    "Choose another, or list the word in --allow."
                )
        return words
