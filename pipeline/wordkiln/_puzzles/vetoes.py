"""`--veto`: puzzles never to draw."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._base.arrays import Floats
from wordkiln._base.errors import InputError
from wordkiln._base.messages import log
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._games.contract import Game, Puzzle
from wordkiln._games.fields import BETWEEN_WORDS

_ID = re.compile("[a-z][0-9a-f]{16}")


class Vetoes(NamedTuple):
    """The line of the file on which each id, start or pair stands. A pair is in sorted order."""

    lines: dict[str, int] = {}  # noqa: RUF012

    def holds(self, game: Game, puzzle: Puzzle) -> bool:
        return not self.lines.keys().isdisjoint(
            (puzzle["id"], puzzle["start"], game.identity(puzzle))
        )

    def first_lines(self, candidates: pa.Table) -> Floats:
        """For each candidate, the first line that vetoes it; infinity if none does."""
        names, lines = pa.array(self.lines, pa.string()), np.array([*self.lines.values(), np.inf])
        found = (pc.index_in(candidates[name], names) for name in ("id", "start", "identity"))
        return np.asarray(np.min([lines[np.asarray(each.fill_null(-1))] for each in found], axis=0))


def read_vetoes(path: Path | None, lexicon: Lexicon) -> Vetoes:
    """Each row holds ids, a start or a pair. A row with an id may hold anything else beside it."""
    from wordkiln._dictionary.readers.tables import read_rows

    lines: dict[str, int] = {}
    for place, (line, cells) in enumerate(read_rows(path) if path else ()):
        text = " ".join(cells).partition("#")[0]
        parts = [lexicon.language.fold(part) for part in BETWEEN_WORDS.split(text) if part]
        if named := set(filter(_ID.fullmatch, parts)):
            lines = dict.fromkeys(sorted(named), line) | lines
            continue
        if not parts or (place == 0 and _is_heading(parts)):
            continue
        if len(parts) == 3 and parts[1] == "to":
            del parts[1]
        if len(parts) > 2:
            raise InputError(
                f"{path}, line {line}: {text.strip()!r} is not a puzzle's id, a start or a pair. "
                "Put one on each line, and any note after a #."
            )
        if unknown := [part for part in parts if lexicon.find(part) is None]:
            log.warning(
                f"{path}, line {line}: {unknown[0]!r} is neither a whole id nor a word of the "
                "dictionary, so it vetoes nothing."
            )
        lines.setdefault(" ".join(sorted(parts)), line)
    return Vetoes(lines)


def _is_heading(parts: list[str]) -> bool:
    return {"start", "end"} <= set(parts) or not {"id", "puzzle_id"}.isdisjoint(parts)
