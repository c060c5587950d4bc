"""Counting the candidates that each rule turns away."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Mapping

import numpy as np

from wordkiln._base.arrays import Flags, Ints
from wordkiln._base.settings import DIFFICULTIES
from wordkiln._runner.output import Output

_FORMAT_VERSION = 1
_NOTE_WIDTH = 80
_GLUE = "\N{NO-BREAK SPACE}"


class Rejections:
    """For each reason, how many candidates were tested and how many failed.

    A reason is a plural noun phrase, such as "uncommon words". `why` keeps the latest reason for
    which each of the `watched` words was sifted out, so that a run can account for a --theme.
    """

    def __init__(self, watched: Ints | None = None) -> None:
        self._watched = watched
        self.why: dict[int, str] = {}
        self._tested: Counter[str] = Counter()
        self._failed: Counter[str] = Counter()

    def add(self, reason: str, failed: int, tested: int) -> None:
        self._failed[reason] += int(failed)
        self._tested[reason] += int(tested)

    def count_only(self, reason: str, failed: int) -> None:
        """Count failures, but never give them as the reason that there are too few puzzles."""
        self._failed[reason] += failed

    def sift(self, reason: str, items: Ints, passes: Flags) -> Ints:
        """The items that pass."""
        self.add(reason, len(items) - int(np.count_nonzero(passes)), len(items))
        if self._watched is not None:
            for word in np.intersect1d(items[passes], self._watched).tolist():
                self.why.pop(word, None)
            self.why |= dict.fromkeys(
                np.intersect1d(items[~passes], self._watched).tolist(), reason
            )
        return items[passes]

    def keep(self, reason: str, passes: Flags) -> Flags:
        """Count a test of candidates that are not words, and hand back its results."""
        self.add(reason, len(passes) - int(np.count_nonzero(passes)), len(passes))
        return passes

    def counts(self) -> dict[str, int]:
        """The failures by reason, in the order that the rules were applied."""
        return {reason: count for reason, count in self._failed.items() if count}

    def why_too_few(self) -> str:
        """Why a search found too little: the rule that let the smallest share through."""
        reason = max(
            (each for each in self.counts() if self._tested[each]), key=self._share, default=None
        )
        if reason is None:
            return "the list holds no more"
        figures = f"{self._failed[reason]:,} of {self._tested[reason]:,}"
        return f"it ran dry by rejecting {reason} ({figures})"

    def _share(self, reason: str) -> float:
        return self._failed[reason] / self._tested[reason]


def by_difficulty(difficulties: Iterable[str]) -> str:
    """`3 easy, 2 medium, 0 hard`."""
    counts = Counter(difficulties)
    return ", ".join(f"{counts[each]:,} {each}" for each in DIFFICULTIES)


def write_rejections(by_game: Mapping[str, Rejections], output: Output) -> None:
    """Write `rejected.json`, and the same counts as details of the summary."""
    counts = {game: rejections.counts() for game, rejections in by_game.items()}
    output.json("rejected.json", {"format_version": _FORMAT_VERSION, "rejected": counts})
    output.details += [line for game in counts for line in _notes(game, counts[game])]


def _notes(game: str, counts: Mapping[str, int]) -> list[str]:
    items = (f"{reason} {count:,}".replace(" ", _GLUE) for reason, count in counts.items())
    lines = textwrap.wrap(
        "; ".join(items),
        _NOTE_WIDTH,
        initial_indent=f"rejected for {game}: ",
        subsequent_indent="  ",
        break_long_words=False,
        break_on_hyphens=False,
    )
    return [line.replace(_GLUE, " ") for line in lines]
