"""What is asked of a pack or a pool, and the shares of it that are still unfilled."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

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

    def admit(self, lexicon: Lexicon, words: Ints, rejections: Rejections) -> Ints:
        """Those of `words` that --theme and --length allow."""
        if self.theme is not None:
            words = rejections.sift("words outside --theme", words, np.isin(words, self.theme))
        if self.length:
            reason = f"words outside --length {spelt(self.length)}"
            words = rejections.sift(reason, words, within(lexicon.lengths[words], self.length))
        return words


@dataclass
class Drawn:
    """A game's pack, what was turned away on the way to it, and what its editor should know."""

    puzzles: list[Puzzle]
    rejections: Rejections
    notes: list[str] = field(default_factory=list)


class Shares:
    """Splits a count evenly over some kinds, and counts what has been taken of each.

    Once `even` is switched off, any of the kinds may make up the count.
    """

    def __init__(self, count: int, kinds: Sequence[str]) -> None:
        each, odd = divmod(count, len(kinds))
        self._shares = {kind: each + (place < odd) for place, kind in enumerate(kinds)}
        self.left = count
        self.taken: Counter[str] = Counter()
        self.even = True

    def room(self, kind: str) -> int:
        if kind not in self._shares:
            return 0
        return min(self._shares[kind] - self.taken[kind], self.left) if self.even else self.left

    @property
    def some_are_full(self) -> bool:
        return any(self.taken[kind] >= share for kind, share in self._shares.items())

    def take(self, kind: str) -> None:
        self.taken[kind] += 1
        self.left -= 1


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
