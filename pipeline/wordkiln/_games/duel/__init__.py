"""Duels: Wordiff on a small board, where exactly one first move wins."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import ClassVar

from wordkiln._games import cards
from wordkiln._games.cards import Card, Example, Row, Showing
from wordkiln._games.contract import (
    LIGHT,
    POOL_CODE,
    SAME_WORD,
    STRONG,
    VOCABULARY,
    Game,
    Puzzle,
    Rest,
    Spell,
)
from wordkiln._games.fields import SHARED_FIELDS, WORD, WORDS, Field, number_from
from wordkiln._graphs.moves import MoveRule
from wordkiln._languages.language import Language
from wordkiln._languages.translation import ENGLISH, Translation, translatable
from wordkiln._runner.stage import Stage

SMALLEST_BOARD, LARGEST_BOARD = 8, 16
LEAST_FIRST_MOVES, LEAST_MOVES_TO_WIN = 3, 2


# Translators: do not translate these. Write duels of your own language, with commas between them.
# Each has six words: a start, the three words of its winning line, and a losing move with its
# answer. No other two of the six may be one move apart.
EXAMPLES = translatable(
    "ten net pet pot hen her, pale leap heap heat sale safe, cat cot dot dog car jar, "
    "sun bun bud mud son ton, pin pen hen her pit sit, milk silk sill sell mild wild, "
    "fog dog dig did fox box"
)
_ROLES = ("start", "first", "reply", "last", "slip", "refutation")
_EXAMPLE_MOVES = {(0, 1), (1, 2), (2, 3), (0, 4), (4, 5)}
"""As places in _ROLES. With one more or less, the notes on an example could be untrue."""
_TAKE_TURNS = {
    "edit": translatable(
        "You and an opponent take turns to change, add or drop one letter, making an unused word "
        "of the board."
    ),
    "replace": translatable(
        "You and an opponent take turns to change one letter, making an unused word of the board."
    ),
    "edit+anagram": translatable(
        "You and an opponent take turns to change, add or drop one letter, or rearrange the "
        "letters, making an unused word of the board."
    ),
    "replace+anagram": translatable(
        "You and an opponent take turns to change one letter or rearrange the letters, making an "
        "unused word of the board."
    ),
}


class DuelGame(Game):
    name, short_title = "duel", "Duel"
    title = chapter_title = translatable("Duels")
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
    pool_stage = Stage("duels", POOL_CODE, "Gather a pool of duels.", ("graph", VOCABULARY.name))
    rests = (
        SAME_WORD,
        Rest("a start", ("start",), 365, STRONG),
        # Boards that share many words nearly always share two that are next in the alphabet.
        Rest("a cluster of cards", ("board",), 100, LIGHT, run=2),
        Rest("a card", ("start", "board"), 30, LIGHT),
    )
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

    def rules(self, rule: MoveRule, t: Translation = ENGLISH) -> str:
        task = t(
            "Who cannot move loses. You answer the first word, and only one answer wins against "
            "best play. Which?"
        )
        return f"{t(_TAKE_TURNS[rule.name])} {task}"

    def printed_rules(self, rule: MoveRule, t: Translation = ENGLISH) -> list[str]:
        turns = t("You and an opponent take turns to play a card, starting from the shaded word.")
        task = t(
            "Each card may be played once, and whoever cannot move loses. You go first, and only "
            "one first move wins. Find it."
        )
        defence = t(
            "Your opponent never slips. “Win in 3” means that you need three moves of your own "
            "against the best defence."
        )
        return [f"{turns} {cards.how_to_move(rule, t)} {task}", defence]

    def question(self, puzzle: Puzzle, spell: Spell, t: Translation = ENGLISH) -> str:
        return f"{spell(puzzle['start'])} ({_win_in(puzzle, t)})"

    def hints(self, puzzle: Puzzle, spell: Spell, t: Translation = ENGLISH) -> list[str]:
        return [t("Board: {words}", words=", ".join(map(spell, puzzle["board"])))]

    def _answer(self, puzzle: Puzzle, spell: Spell, with_hints: bool, t: Translation) -> list[str]:
        start, word = spell(puzzle["start"]), spell(puzzle["winning_move"])
        return [
            t("{start}: play {word}", start=start, word=word),
            t("Line: {words}", words=", ".join(map(spell, puzzle["solution"]))),
        ]

    def card(
        self, puzzle: Puzzle, language: Language, showing: Showing, t: Translation = ENGLISH
    ) -> Card:
        key = self.answer(puzzle, language.upper, t=t)
        return Card(
            [_win_in(puzzle, t)],
            [Row(language.upper(puzzle["start"]), given=True)],
            tiles=[language.upper(word) for word in puzzle["board"]],
            shaded_tile=language.upper(puzzle["winning_move"]) * showing.solved,
            prompt=t("Winning move") * (not showing.solved),
            notes=key * showing.solved,
            key=key,
            caveat=t(
                "Each line begins with the shaded word. Your moves and the best defence then take "
                "turns."
            ),
        )

    def examples(
        self, rule: MoveRule, puzzles: Sequence[Puzzle], t: Translation = ENGLISH, form: str = ""
    ) -> Iterator[Example]:
        openings = {(puzzle["start"], puzzle["winning_move"]) for puzzle in puzzles}
        for words in t.examples(EXAMPLES):
            if _is_example(words, rule) and (words[0], words[1]) not in openings:
                start, *board = shown = [*map(t.language.upper, words)]
                roles = dict(zip(_ROLES, shown, strict=True))
                notes = [
                    t("From {start} you can play {slip} or {first}.", **roles),
                    t(
                        "{slip} loses: your opponent plays {refutation}, and you are stuck.",
                        **roles,
                    ),
                    t(
                        "{first} wins in 2: your opponent must play {reply}, you play {last}, and "
                        "no card can follow.",
                        **roles,
                    ),
                ]
                yield Example(words, [Row(start, given=True)], notes, sorted(board))


def _win_in(puzzle: Puzzle, t: Translation) -> str:
    return t.plural("win in {count}", "win in {count}", puzzle["moves_to_win"])


def _is_example(words: Sequence[str], rule: MoveRule) -> bool:
    pairs = combinations(range(len(words)), 2)
    moves = {(one, other) for one, other in pairs if rule.describe(words[one], words[other])}
    return len(words) == len(_ROLES) and moves == _EXAMPLE_MOVES


GAME = DuelGame()
