"""Anagram Survival scores, from the words alone.

A set of letter classes is a Python integer with a bit for each. So "the classes that fit inside
this one" is one AND for each letter of the alphabet, and every class is compared with every other.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import accumulate, groupby
from operator import or_

from wordkiln._verify.plain_graph import Letters


class Classes:
    """The letter classes, numbered from the shortest."""

    def __init__(self, letters_of: Mapping[str, Letters]) -> None:
        members = defaultdict(list)
        for word, letters in letters_of.items():
            members[tuple(sorted(letters))].append(word)
        self.keys = sorted(members, key=len)
        self.words = [members[key] for key in self.keys]
        self.number_of = {word: at for at, words in enumerate(self.words) for word in words}

        holders: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        for number, key in enumerate(self.keys):
            for letter, count in Counter(key).items():
                holders[letter][count].append(number)
        everything = (1 << len(self.keys)) - 1
        # For each letter and count, the classes that need that letter no more often.
        self._at_most = {
            letter: [everything ^ more for more in _at_least(by_count)[1:]]
            for letter, by_count in holders.items()
        }

    def inside(self, number: int) -> int:
        """The set of the other classes that can be spelt from a class."""
        key, fitting = self.keys[number], (1 << number) - 1
        for letter, at_most in self._at_most.items():
            fitting &= at_most[key.count(letter)]
        return fitting

    def words_inside(self, word: str) -> list[str]:
        """All the words that can be spelt from a word, itself included."""
        own = self.number_of[word]
        return [
            each for number in (own, *_members(self.inside(own))) for each in self.words[number]
        ]


class Scores:
    """Best play with the `playable` words: a class's words, plus the best of a class inside it."""

    def __init__(self, classes: Classes, playable: Collection[str]) -> None:
        self._classes, self._playable = classes, playable
        self._best: list[int] = []
        by_best: dict[int, list[int]] = defaultdict(list)
        for _, alike in groupby(range(len(classes.keys)), lambda at: len(classes.keys[at])):
            reaching = _at_least(by_best)
            for number in alike:
                inside = classes.inside(number)
                unreached = bisect_left(reaching, True, lo=1, key=lambda them: not them & inside)
                self._best.append(len(self._words(number)) + unreached - 1)
                by_best[self._best[-1]].append(number)
        self._with_best = {best: _set_of(numbers) for best, numbers in by_best.items()}

    def of(self, word: str) -> int:
        """The most words that can follow a word."""
        return self._best[self._classes.number_of[word]] - (word in self._playable)

    def good_words(self, played: list[str]) -> list[str]:
        """The words that keep the best score within reach, after best play so far."""
        here = self._classes.number_of[played[-1]]
        if anagrams := [word for word in self._words(here) if word not in played]:
            return anagrams
        best_inside = self._best[here] - len(self._words(here))
        onward = self._classes.inside(here) & self._with_best.get(best_inside, 0)
        return [word for number in _members(onward) for word in self._words(number)]

    def _words(self, number: int) -> list[str]:
        return [word for word in self._classes.words[number] if word in self._playable]


def _at_least(by_value: Mapping[int, list[int]]) -> list[int]:
    """For each value from 0 to one above the highest, the set of those with that value or more."""
    downwards = range(max(by_value, default=0) + 1, -1, -1)
    return list(accumulate((_set_of(by_value.get(value, [])) for value in downwards), or_))[::-1]


def _set_of(ascending: list[int]) -> int:
    bits = bytearray(ascending[-1] // 8 + 1 if ascending else 0)
    for number in ascending:
        bits[number // 8] |= 1 << number % 8
    return int.from_bytes(bits, "little")


def _members(classes: int) -> Iterator[int]:
    while classes:
        yield (highest := classes.bit_length() - 1)
        classes ^= 1 << highest
