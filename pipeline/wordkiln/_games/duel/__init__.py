"""Duels: Wordiff on a small board, where exactly one first move wins."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from typing import ClassVar

from wordkiln._games import cards
from wordkiln._games.cards import Card, Example, Row
from wordkiln._games.contract import POOL_CODE, Game, Puzzle, Spell
from wordkiln._games.duel import printed
from wordkiln._games.fields import SHARED_FIELDS, WORD, WORDS, Field, number_from
from wordkiln._graphs.moves import MoveRule
from wordkiln._languages.language import Language
from wordkiln._runner.stage import Stage

SMALLEST_BOARD, LARGEST_BOARD = 8, 16
LEAST_FIRST_MOVES, LEAST_MOVES_TO_WIN = 3, 2

_CARD_ECHO, _CLUSTER_ECHO, _START_ECHO = 14, 100, 180

EXAMPLES = (
    *("ten net pet pot hen her", "pale leap heap heat sale safe"),
    *("cat cot dot dog car jar", "sun bun bud mud son ton", "pin pen hen her pit sit"),
    *("milk silk sill sell mild wild", "fog dog dig did fox box"),
)
"""A start, its winning line, and a losing move with its answer. Every move changes one letter,
except that the winning one may rearrange them."""
_ROLES = ("start", "first", "reply", "last", "slip", "refutation")


class DuelGame(Game):
    name, title, short_title = "duel", "Duels", "Duel"
    fields: ClassVar = {
        **SHARED_FIELDS,
        "board": Field(WORDS, "The only words allowed, sorted, without the start."),
        "winning_move": Field(WORD, "The one first move that wins."),
        "moves_to_win": Field(
            number_from(LEAST_MOVES_TO_WIN), "The winner's moves against the longest defence."
        ),
        "solution": Field(WORDS, "That line of play, from the start."),
    }
    public = ("id", "start", "difficulty", "board", "moves_to_win")
    pool_stage = Stage("duels", POOL_CODE, "Gather a pool of duels.", ("graph",))
    is_on_site = True

    def defining_words(self, puzzle: Puzzle) -> tuple[str, ...]:
        return (puzzle["start"], *puzzle["board"])

    def contradictions(self, puzzle: Puzzle) -> Iterator[str]:
        if puzzle["solution"][:2] != [puzzle["start"], puzzle["winning_move"]]:
            yield "`solution` does not begin with `start` and `winning_move`"
        if len(puzzle["solution"]) != 2 * puzzle["moves_to_win"]:
            yield "`moves_to_win` is not the number of the winner's moves in `solution`"
        if not set(puzzle["solution"][1:]) <= set(puzzle["board"]):
            yield "`solution` has a word that is not on the `board`"

    def echoes(self, puzzle: Puzzle) -> list[tuple[Hashable, int]]:
        """Boards that share many words nearly always share two that are next in the alphabet."""
        words = self.identity(puzzle)
        return [
            ((puzzle["start"],), _START_ECHO),
            *((word, _CARD_ECHO) for word in words),
            *((pair, _CLUSTER_ECHO) for pair in pairwise(words)),
        ]

    def rules(self, rule: MoveRule) -> str:
        return (
            f"You and an opponent take turns to {rule.instruction}, making an unused word of the "
            "board. Who cannot move loses. You answer the first word, and only one answer wins "
            "against best play. Which?"
        )

    def printed_rules(self, rule: MoveRule) -> list[str]:
        return cards.worded_for(rule, printed.RULES)

    def question(self, puzzle: Puzzle, spell: Spell) -> str:
        return f"{spell(puzzle['start'])} (win in {puzzle['moves_to_win']})"

    def hints(self, puzzle: Puzzle, spell: Spell) -> list[str]:
        return [f"Board: {', '.join(map(spell, puzzle['board']))}"]

    def answer(self, puzzle: Puzzle, spell: Spell, with_hints: bool = False) -> list[str]:
        line = ", ".join(map(spell, puzzle["solution"]))
        return [f"{spell(puzzle['start'])}: play {spell(puzzle['winning_move'])}", f"Line: {line}"]

    def card(self, puzzle: Puzzle, language: Language, with_hints: bool) -> Card:
        return Card(
            [printed.WIN_IN.format(moves=puzzle["moves_to_win"])],
            [Row(language.upper(puzzle["start"]), given=True)],
            tiles=[language.upper(word) for word in puzzle["board"]],
            prompt=printed.PROMPT,
            caveat=printed.LINE,
        )

    def examples(self, rule: MoveRule, puzzles: Sequence[Puzzle]) -> Iterator[Example]:
        openings = {(puzzle["start"], puzzle["winning_move"]) for puzzle in puzzles}
        for words in map(str.split, EXAMPLES):
            if rule.describe(words[0], words[1]) and (words[0], words[1]) not in openings:
                start, *board = shown = [word.upper() for word in words]
                roles = dict(zip(_ROLES, shown, strict=True))
                notes = [note.format_map(roles) for note in printed.NOTES]
                yield Example([Row(start, given=True)], notes, sorted(board))


GAME = DuelGame()
