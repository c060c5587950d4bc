"""Counting the candidates that each rule turns away."""

import textwrap
from collections import Counter
from collections.abc import Mapping

import numpy as np

from wordkiln._base.arrays import Flags, Ints

FILE_NAME = "rejected.json"
_FORMAT_VERSION = 1
_NOTE_WIDTH = 80
_GLUE = "\N{NO-BREAK SPACE}"


class Rejections:
    """For each reason, how many candidates were tested and how many failed.

    A reason is a plural noun phrase, such as "uncommon words".
    """

    def __init__(self) -> None:
        self._tested: Counter[str] = Counter()
        self._failed: Counter[str] = Counter()

    def add(self, reason: str, failed: int, tested: int) -> None:
        self._failed[reason] += int(failed)
        self._tested[reason] += int(tested)

    def excuse(self, reason: str, failed: int) -> None:
        """Count failures that cannot be why a pack ran dry."""
        self._failed[reason] += failed

    def rejects(self, reason: str, fails: bool) -> bool:
        """Count one test, and hand back its result."""
        self._failed[reason] += fails
        self._tested[reason] += 1
        return fails

    def sift(self, reason: str, items: Ints, passes: Flags) -> Ints:
        """The items that pass."""
        self.add(reason, len(items) - int(np.count_nonzero(passes)), len(items))
        return items[passes]

    def counts(self) -> dict[str, int]:
        """The failures by reason, in the order that the rules were applied."""
        return {reason: count for reason, count in self._failed.items() if count}

    def dry_note(self) -> str:
        """Blames the rule that let the smallest share through."""
        reason = max(
            (each for each in self.counts() if self._tested[each]), key=self._share, default=None
        )
        if reason is None:
            return "the list holds no more"
        figures = f"{self._failed[reason]:,} of {self._tested[reason]:,}"
        return f"it ran dry by rejecting {reason} ({figures})"

    def _share(self, reason: str) -> float:
        return self._failed[reason] / self._tested[reason]


def rejection_notes(game: str, counts: Mapping[str, int]) -> list[str]:
    """The counts as lines of the summary."""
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


def rejection_file(by_game: Mapping[str, Rejections]) -> dict[str, object]:
    """The contents of `rejected.json`."""
    counts = {game: rejections.counts() for game, rejections in by_game.items()}
    return {"format_version": _FORMAT_VERSION, "rejected": counts}
