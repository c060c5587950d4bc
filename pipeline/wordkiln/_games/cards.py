"""What a game hands to the book: a puzzle's card, and a worked example."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from wordkiln._graphs.moves import MoveRule
from wordkiln._languages.language import split_letters

BLANK = "_"

_IN_ORDER, _NOT_BOTH = "Keep the other letters in order.", "Never do both at once."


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
    the page, whole words on `tiles`, lines on which two players write their `turns`, and a `prompt`
    with a line for its answer. A chapter's rules end with its cards' `guides`, and its key begins
    with their `caveat`, each said once.
    """

    facts: Sequence[str]
    column: Sequence[Row]
    across: Sequence[Row] = ()
    tiles: Sequence[str] = ()
    turns: int = 0
    topic: str = ""
    prompt: str = ""
    guides: Sequence[str] = ()
    caveat: str = ""


class Example(NamedTuple):
    """A few words of play, and the lines that explain them."""

    rows: Sequence[Row]
    notes: Sequence[str]
    tiles: Sequence[str] = ()

    @property
    def words(self) -> list[str]:
        return [word.lower() for word in (*(row.text for row in self.rows), *self.tiles)]


def blanks(word: str) -> str:
    return BLANK * len(split_letters(word))


def worded_for(rule: MoveRule, paragraphs: Sequence[str]) -> list[str]:
    """Rules with the move's `instruction`, and the sentence that is its `limit`, filled in."""
    limit = _NOT_BOTH if rule.rearranges else _IN_ORDER
    return [text.format(instruction=rule.instruction, limit=limit) for text in paragraphs]


def example_rows(words: Sequence[str], *given: str) -> list[Row]:
    return [Row(word.upper(), word in given) for word in words]


def legal_examples(examples: Sequence[str], rule: MoveRule) -> Iterator[list[str]]:
    """Those runs of words in which the rule allows every move."""
    for words in map(str.split, examples):
        if all(rule.describe(*pair) for pair in pairwise(words)):
            yield words


def moves_in(words: Sequence[str], rule: MoveRule) -> Iterator[dict[str, str | None]]:
    """What a sentence may say of each move: `before`, `after`, and the `move`, such as `add O`."""
    for before, after in pairwise(map(str.upper, words)):
        yield {"before": before, "after": after, "move": rule.describe(before, after)}
