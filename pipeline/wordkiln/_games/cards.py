"""What a game hands to the book: a puzzle's card, and a worked example."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from wordkiln._graphs.moves import MoveRule
from wordkiln._languages.language import split_letters

BLANK = "_"


class Row(NamedTuple):
    """A word in capitals, where BLANK is an empty box. A given word is shaded and bold."""

    text: str
    given: bool = False
    label: str = ""


class Card(NamedTuple):
    """Facts for the caption, rows in a `column`, rows that flow `across` the page, and then lines
    on which two players write their `turns`."""

    facts: Sequence[str]
    column: Sequence[Row]
    across: Sequence[Row] = ()
    turns: int = 0


class Example(NamedTuple):
    """A few words of play, and the lines that explain them."""

    rows: Sequence[Row]
    notes: Sequence[str]


def blanks(word: str) -> str:
    return BLANK * len(split_letters(word))


def example_rows(words: Sequence[str], *given: str) -> list[Row]:
    return [Row(word.upper(), word in given) for word in words]


def legal_examples(examples: Sequence[str], rule: MoveRule) -> Iterator[list[str]]:
    """Those runs of words in which the rule allows every move."""
    for words in map(str.split, examples):
        if all(rule.describe(*pair) for pair in pairwise(words)):
            yield words


def explain_moves(words: Sequence[str], rule: MoveRule) -> list[str]:
    """Such as `add O to make COAT.`, for each move."""
    steps = pairwise(map(str.upper, words))
    return [f"{rule.describe(before, after)} to make {after}." for before, after in steps]
