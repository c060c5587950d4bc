"""What a game hands to the book: a puzzle's card, and a worked example."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from wordkiln._graphs.moves import MoveRule
from wordkiln._languages.language import split_letters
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


LINE = Row("")
"""A line that takes a word of any length."""


class Card(NamedTuple):
    """A puzzle as it is printed.

    From the top: `facts` for the caption, the `topic`, rows in a `column`, rows that flow `across`
    the page, whole words on `tiles`, lines on which two `players` write their `turns`, and a
    `prompt` with a line for its answer. A chapter's rules end with its cards' `guides`, and its key
    begins with their `caveat`, each said once.
    """

    facts: Sequence[str]
    column: Sequence[Row]
    across: Sequence[Row] = ()
    tiles: Sequence[str] = ()
    players: Sequence[str] = ()
    turns: int = 0
    topic: str = ""
    prompt: str = ""
    guides: Sequence[str] = ()
    caveat: str = ""


class Example(NamedTuple):
    """A few words of play, and the lines that explain them."""

    words: Sequence[str]
    rows: Sequence[Row]
    notes: Sequence[str]
    tiles: Sequence[str] = ()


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
