"""Wordiff: two players take turns to name an unused neighbour of the last word, or lose."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import ClassVar

from wordkiln._games import cards
from wordkiln._games.cards import Card, Example, Row
from wordkiln._games.contract import STARTS, Game, Puzzle, Spell
from wordkiln._games.fields import FLAG, SHARED_FIELDS, WORD, Field, number_from, remark
from wordkiln._games.wordiff import printed
from wordkiln._graphs.moves import MoveRule
from wordkiln._languages.language import Language
from wordkiln._runner.stage import Stage

EXAMPLES = (
    *("care race rice ice", "note tone bone one", "pale leap heap heat", "team meat seat seal"),
    *("cart card car bar", "plan plant pant pint", "ship shop hop hope", "rain main man map"),
    *("jump lump plump plum", "card cart part park", "hat hot pot pet", "ship shop stop step"),
    *("jump lump lamp camp", "moon moan loan lean"),
)
_TURNS_ON_A_CARD = 7


class WordiffGame(Game):
    name, title, short_title = "wordiff", "Wordiff", "Wordiff"
    fields: ClassVar = {
        **SHARED_FIELDS,
        "first_player_wins": Field(FLAG, "Whether the player who answers the start wins."),
        "winning_move": Field(WORD, "Null when the first player loses.", optional=True),
        "common_replies": remark(number_from(0), "How many common words answer the start."),
    }
    public = ("id", "start", "difficulty")
    solver_stage = Stage(
        "wordiff", f"{__name__}.stage", "Solve Wordiff from every word.", ("graph",)
    )
    pool_stage = STARTS

    def contradictions(self, puzzle: Puzzle) -> Iterator[str]:
        if puzzle["first_player_wins"] and not puzzle.get("winning_move"):
            yield "the first player wins, but `winning_move` is missing"

    def rules(self, rule: MoveRule) -> str:
        return (
            f"Two players take turns to {rule.instruction}, making an unused word of 3 letters or "
            "more. Who cannot move loses. The first player answers the word shown. Who wins with "
            "best play, and how?"
        )

    def printed_rules(self, rule: MoveRule) -> list[str]:
        return cards.worded_for(rule, printed.RULES)

    def question(self, puzzle: Puzzle, spell: Spell) -> str:
        return spell(puzzle["start"])

    def answer(self, puzzle: Puzzle, spell: Spell, with_hints: bool = False) -> list[str]:
        start = spell(puzzle["start"])
        if puzzle["first_player_wins"]:
            return [f"{start}: the first player wins, with {spell(puzzle['winning_move'])}"]
        return [f"{start}: the second player wins"]

    def card(self, puzzle: Puzzle, language: Language, with_hints: bool) -> Card:
        start = Row(language.upper(puzzle["start"]), given=True)
        return Card([], [start], turns=_TURNS_ON_A_CARD, caveat=printed.OTHERS)

    def examples(self, rule: MoveRule, puzzles: Sequence[Puzzle]) -> Iterator[Example]:
        answers = {puzzle["start"]: puzzle.get("winning_move") for puzzle in puzzles}
        for words in cards.legal_examples(EXAMPLES, rule):
            if words[0] not in answers and answers.items().isdisjoint(pairwise(words)):
                moves = enumerate(cards.moves_in(words, rule))
                notes = [printed.TURN.format(player=turn % 2 + 1, **move) for turn, move in moves]
                yield Example(cards.example_rows(words, words[0]), [*notes, printed.PLAY_ON])


GAME = WordiffGame()
