"""Puzzles that someone has named, and the file of `--veto`."""

import re
from collections.abc import Set
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from wordkiln._base.errors import InputError
from wordkiln._base.messages import log
from wordkiln._games.contract import Game, Puzzle

if TYPE_CHECKING:
    from wordkiln._dictionary.lexicon import Lexicon

BETWEEN_WORDS = re.compile(r"[\s,;:/|>→–—-]+")

_ID = re.compile("[a-z][0-9a-f]{16}")


class NamedPuzzles(NamedTuple):
    """Puzzles by id, by game and identity, or by words in any game: a start, or a sorted pair."""

    ids: Set[str] = frozenset()
    puzzles: Set[tuple[str, tuple[str, ...]]] = frozenset()
    words: Set[tuple[str, ...]] = frozenset()

    def holds(self, game: Game, puzzle: Puzzle) -> bool:
        if not any(self):
            return False
        identity = game.identity(puzzle)
        return (
            puzzle["id"] in self.ids
            or (game.name, identity) in self.puzzles
            or not self.words.isdisjoint((identity, (puzzle["start"],)))
        )


def read_veto(path: Path | None, lexicon: "Lexicon") -> NamedPuzzles:
    """Each row holds ids, a start or a pair. A row with an id may hold anything else beside it."""
    from wordkiln._dictionary.readers.tables import read_rows

    ids: set[str] = set()
    words = set()
    for place, (line, cells) in enumerate(read_rows(path) if path else ()):
        text = " ".join(cells).partition("#")[0]
        parts = [lexicon.language.fold(part) for part in BETWEEN_WORDS.split(text) if part]
        if named := set(filter(_ID.fullmatch, parts)):
            ids |= named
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
        words.add(tuple(sorted(parts)))
    return NamedPuzzles(ids=ids, words=words)


def _is_heading(parts: list[str]) -> bool:
    return {"start", "end"} <= set(parts) or not {"id", "puzzle_id"}.isdisjoint(parts)
