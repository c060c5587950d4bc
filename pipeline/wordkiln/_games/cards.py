"""What a game hands to the book and the artwork: a puzzle's card, and a worked example."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from wordkiln._graphs.moves import MoveRule
from wordkiln._languages.language import Language, split_letters
from wordkiln._languages.translation import Translation, translatable

BLANK = "_"

DIFFICULTY_NAMES = {
    "easy": translatable("Easy"),
    "medium": translatable("Medium"),
    "hard": translatable("Hard"),
}

_HOW_TO_MOVE = {
    "edit": translatable(
        "To move, change, add or drop one letter. Keep the other letters in order."
    ),
    "replace": translatable("To move, change one letter. Keep the other letters in order."),
    "edit+anagram": translatable(
        "To move, change, add or drop one letter, or rearrange the letters. Never do both at once."
    ),
    "replace+anagram": translatable(
        "To move, change one letter or rearrange the letters. Never do both at once."
    ),
}


class Row(NamedTuple):
    """A word in capitals, where BLANK is an empty box. A given word is shaded and bold.

    The `label` stands before the boxes, and the `clue` after them.
    """

    text: str
    given: bool = False
    label: str = ""
    clue: str = ""


SLOT = Row("")
"""One long box, which takes a word of any length."""


class Showing(NamedTuple):
    """How to print a puzzle. `form` is one of FORMS, or empty for the usual one.

    `solved` draws the answer on the card, and `maximum` adds the best possible play to its key.
    """

    form: str = ""
    clues: bool = True
    solved: bool = False
    maximum: bool = False


class Card(NamedTuple):
    """A puzzle as it is printed, and its lines in the answer `key`.

    The caption has the `topic` and the `facts`. Below it come rows in a `column`, with any list of
    `clues` that belong to no row; rows that flow `across` the page; whole words on `tiles`; lines
    on which two `players` write their `turns`; a `prompt` with a line for its answer; and `notes`.

    A chapter's rules give the `guides` of each `form` once, and its key each `caveat` once.
    """

    facts: Sequence[str]
    column: Sequence[Row]
    across: Sequence[Row] = ()
    clues: Sequence[str] = ()
    tiles: Sequence[str] = ()
    shaded_tile: str = ""
    players: Sequence[str] = ()
    turns: int = 0
    topic: str = ""
    prompt: str = ""
    notes: Sequence[str] = ()
    form: str = ""
    form_title: str = ""
    guides: Sequence[str] = ()
    key: Sequence[str] = ()
    caveat: str = ""


class Example(NamedTuple):
    """A few words of play, and the lines that explain them."""

    words: Sequence[str]
    rows: Sequence[Row]
    notes: Sequence[str]
    tiles: Sequence[str] = ()


def spelling_notes(
    puzzle: Mapping[str, Any], words: Sequence[str], language: Language
) -> list[str]:
    """Boxes lack the accents that a game folds away, so a line spells those words out."""
    written = puzzle.get("written") or {}
    line = ", ".join(language.upper(written[word]) for word in words if word in written)
    return [line] if line else []


def blanks(word: str) -> str:
    return BLANK * len(split_letters(word))


def how_to_move(rule: MoveRule, t: Translation) -> str:
    return t(_HOW_TO_MOVE[rule.name])


def example_rows(words: Sequence[str], t: Translation, *given: str) -> list[Row]:
    return [Row(t.language.upper(word), word in given) for word in words]


def is_legal(words: Sequence[str], rule: MoveRule) -> bool:
    return all(rule.describe(*pair) for pair in pairwise(words))


def explained(
    words: Sequence[str], rule: MoveRule, sentences: Mapping[str, str], t: Translation
) -> Iterator[str]:
    """For each move of legal play, the one of the `sentences` that is for its kind."""
    for turn, (before, after) in enumerate(pairwise(map(t.language.upper, words))):
        if change := rule.describe(before, after):
            names = {"before": before, "after": after, "player": turn % 2 + 1}
            yield t(sentences[change.kind], old=change.old, new=change.new, **names)
