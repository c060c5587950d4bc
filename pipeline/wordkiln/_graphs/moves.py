"""The move rules: which words the edit graph joins, and what each move is called."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from wordkiln._base.registry import MOVE_RULES, unknown_name
from wordkiln._languages.language import split_letters

if TYPE_CHECKING:
    from wordkiln._base.arrays import Ints
    from wordkiln._base.workers import Workers
    from wordkiln._dictionary.lexicon import Lexicon
    from wordkiln._graphs.adjacency import Adjacency
    from wordkiln._graphs.letter_classes import LetterClasses


class Change(NamedTuple):
    """One move: the name of its kind, the letter that it removes and the one that it adds."""

    kind: str
    old: str = ""
    new: str = ""


class Move(ABC):
    """A kind of move. `name` has a direction (insert), and `edge_name` none (insert-delete)."""

    name: str
    edge_name: str

    @abstractmethod
    def fits(self, lexicon: "Lexicon", sources: "Ints | int", targets: "Ints | int") -> Any:
        """For each of these edges, whether it could be of this kind."""

    @abstractmethod
    def describe(self, before: str, after: str) -> Change | None:
        """What turns one word into the other. None if no such move does."""


@dataclass(frozen=True)
class LetterMove(Move):
    """At one place in a word, take out `removed` letters and put in `added` ones."""

    name: str
    edge_name: str
    removed: int
    added: int

    def fits(self, lexicon: "Lexicon", sources: "Ints | int", targets: "Ints | int") -> Any:
        return lexicon.lengths[targets] - lexicon.lengths[sources] == self.added - self.removed

    def describe(self, before: str, after: str) -> Change | None:
        old, new = split_letters(before), split_letters(after)
        if old != new and len(new) - len(old) == self.added - self.removed:
            for at in range(max(len(old), len(new))):
                if old[:at] + old[at + self.removed :] == new[:at] + new[at + self.added :]:
                    gone, come = old[at : at + self.removed], new[at : at + self.added]
                    return Change(self.name, "".join(gone), "".join(come))
        return None


@dataclass(frozen=True)
class Rearrangement(Move):
    """Put the same letters in another order. No letter move does that, so no edge has two kinds."""

    name: str
    edge_name: str

    def fits(self, lexicon: "Lexicon", sources: "Ints | int", targets: "Ints | int") -> Any:
        if isinstance(sources, int) and isinstance(targets, int):
            old, new = (lexicon.language.split(lexicon.word(each)) for each in (sources, targets))
            return sorted(old) == sorted(new)
        class_of = _classes(lexicon).class_of
        return class_of[sources] == class_of[targets]

    def describe(self, before: str, after: str) -> Change | None:
        old, new = split_letters(before), split_letters(after)
        return Change(self.name) if old != new and sorted(old) == sorted(new) else None


def _classes(lexicon: "Lexicon") -> "LetterClasses":
    from wordkiln._graphs.letter_classes import LetterClasses

    return LetterClasses.of(lexicon)


REPLACE = LetterMove("replace", "replace", 1, 1)
INSERT = LetterMove("insert", "insert-delete", 0, 1)
DELETE = LetterMove("delete", "insert-delete", 1, 0)
ANAGRAM = Rearrangement("anagram", "anagram")
MOVES = (REPLACE, INSERT, DELETE, ANAGRAM)


@dataclass(frozen=True)
class MoveRule:
    """What one move may do. An edge is of the first of `moves` that fits it.

    `instruction` is for players at the terminal, and `summary` finishes the sentence "A move ...".
    """

    name: str
    moves: tuple[Move, ...]
    instruction: str
    summary: str

    @property
    def keeps_length(self) -> bool:
        """Whether no move adds or drops a letter. Par is then at least the Hamming distance."""
        return INSERT not in self.moves

    @property
    def rearranges(self) -> bool:
        """Whether a move may reorder the letters. Par can then be below the edit distance."""
        return ANAGRAM in self.moves

    def find_edges(self, lexicon: "Lexicon", workers: "Workers") -> "Adjacency":
        from wordkiln._graphs.edits import find_edits

        anagrams = _classes(lexicon).members if self.rearranges else None
        return find_edits(lexicon.spelling, not self.keeps_length, workers, anagrams)

    def move_of(self, lexicon: "Lexicon", source: int, target: int) -> Move:
        """The kind of one edge."""
        return next(move for move in self.moves if move.fits(lexicon, source, target))

    def moves_of(self, lexicon: "Lexicon", sources: "Ints", targets: "Ints") -> "Ints":
        """The kinds of many edges, as places in MOVES."""
        import numpy as np

        fitting = [move.fits(lexicon, sources, targets) for move in self.moves]
        return np.select(fitting, [np.int8(MOVES.index(move)) for move in self.moves])

    def describe(self, before: str, after: str) -> Change | None:
        """The move between two spellings. None if there is none."""
        return next(filter(None, (move.describe(before, after) for move in self.moves)), None)


_RULES = (
    MoveRule(
        "edit",
        (REPLACE, INSERT, DELETE),
        "change, add or drop one letter",
        "replaces, inserts or deletes one letter",
    ),
    MoveRule("replace", (REPLACE,), "change one letter", "replaces one letter"),
    MoveRule(
        "edit+anagram",
        (ANAGRAM, REPLACE, INSERT, DELETE),
        "change, add or drop one letter, or rearrange the letters",
        "replaces, inserts or deletes one letter, or rearranges the letters",
    ),
    MoveRule(
        "replace+anagram",
        (ANAGRAM, REPLACE),
        "change one letter or rearrange the letters",
        "replaces one letter or rearranges the letters",
    ),
)


def rule_named(name: str) -> MoveRule:
    for rule in _RULES:
        if rule.name == name:
            return rule
    raise unknown_name("move rule", name, MOVE_RULES)
