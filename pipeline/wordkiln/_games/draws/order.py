"""What is asked of a pack or a pool, and the limits that keep a pack varied."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wordkiln._base.arrays import Flags, Ints
from wordkiln._base.settings import DIFFICULTIES, SIZES
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._games.contract import Puzzle
from wordkiln._games.draws.rejections import Rejections

Span = tuple[int, int]


@dataclass(frozen=True)
class Order:
    """How many puzzles are wanted, and the filters on them. `theme` holds word numbers."""

    count: int
    seed: int | str
    difficulties: tuple[str, ...] = DIFFICULTIES
    par: Span | None = None
    length: Span | None = None
    sizes: tuple[str, ...] = SIZES
    theme: Ints | None = None
    topics: tuple[str, ...] = ()
    end: str | None = None

    def admit(self, lexicon: Lexicon, words: Ints, rejections: Rejections) -> Ints:
        """Those of `words` that --theme and --length allow."""
        if self.theme is not None:
            words = rejections.sift("words outside --theme", words, np.isin(words, self.theme))
        if self.length:
            reason = f"words outside --length {spelt(self.length)}"
            words = rejections.sift(reason, words, within(lexicon.lengths[words], self.length))
        return words


POOLED, FRESH, RELAXED = range(3)
"""Where a pack's candidates come from, in turn: the pool, a new search, and one on looser rules."""


class Limit(NamedTuple):
    """No more than `most` puzzles of a pack may share one of their `keys`.

    When the supplies up to `holds_through` cannot make the count, the limit gives way. Then the
    summary shows `note`, with the number reached in place of `{}`.
    """

    keys: Callable[[Puzzle], Iterable[Hashable]]
    most: int
    holds_through: int = POOLED
    note: str = ""


def within(values: Ints, span: Span) -> Flags:
    return (values >= span[0]) & (values <= span[1])


def spelt(span: Span) -> str:
    """A span as it is typed: `5` or `4-6`."""
    return "-".join(map(str, dict.fromkeys(span)))


def thirds(ratings: Ints) -> Ints:
    """The lowest ratings of the middle and top thirds, for `grades`."""
    if not len(ratings):
        return np.full(2, np.iinfo(np.int64).max)
    values, counts = np.unique(ratings, return_counts=True)
    middles = 2 * np.cumsum(counts) - counts  # Equal ratings go together, where most of them lie.
    places = np.searchsorted(3 * middles, [2 * len(ratings), 4 * len(ratings)])
    return np.append(values, values[-1] + 1)[places].astype(np.int64)


def grades(ratings: Ints, cuts: Ints) -> list[str]:
    """The difficulty of each rating, where higher is harder. Each may have cuts of its own."""
    return [DIFFICULTIES[grade] for grade in (ratings[:, None] >= cuts).sum(axis=1).tolist()]
