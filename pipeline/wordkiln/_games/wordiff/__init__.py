"""Wordiff: two players take turns to name an unused neighbour of the last word, or lose."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import ClassVar

from wordkiln._games import cards
from wordkiln._games.cards import Card, Example, Row, Showing
from wordkiln._games.contract import LIGHT, SAME_WORD, STARTS, EvenSplit, Game, Puzzle, Rest, Spell
from wordkiln._games.fields import FLAG, SHARED_FIELDS, WORD, Field, number_from, remark
from wordkiln._graphs.moves import MoveRule
from wordkiln._languages.language import Language
from wordkiln._languages.translation import ENGLISH, Translation, translatable
from wordkiln._runner.stage import Stage

MIN_LETTERS = 3

# Translators: do not translate these. Write a few moves of your own language, with commas between
# the runs. The book shows the first that its moves allow and that gives no puzzle away.
EXAMPLES = translatable(
    "care race rice ice, note tone bone one, pale leap heap heat, team meat seat seal, "
    "cart card car bar, plan plant pant pint, ship shop hop hope, rain main man map, "
    "jump lump plump plum, card cart part park, hat hot pot pet, ship shop stop step, "
    "jump lump lamp camp, moon moan loan lean"
)
_TAKE_TURNS = {
    "edit": translatable(
        "Two players take turns to change, add or drop one letter, making an unused word of 3 "
        "letters or more."
    ),
    "replace": translatable(
        "Two players take turns to change one letter, making an unused word of 3 letters or more."
    ),
    "edit+anagram": translatable(
        "Two players take turns to change, add or drop one letter, or rearrange the letters, "
        "making an unused word of 3 letters or more."
    ),
    "replace+anagram": translatable(
        "Two players take turns to change one letter or rearrange the letters, making an unused "
        "word of 3 letters or more."
    ),
}
_MOVE_NOTES = {
    "replace": translatable("Player {player} plays {after}: swap {old} for {new}."),
    "insert": translatable("Player {player} plays {after}: add {new}."),
    "delete": translatable("Player {player} plays {after}: drop {old}."),
    "anagram": translatable("Player {player} plays {after}: rearrange the letters."),
}
_TURNS_ON_A_CARD = 7


class WordiffGame(Game):
    name, short_title = "wordiff", "Wordiff"
    title = chapter_title = translatable("Wordiff")
    fields: ClassVar = {
        **SHARED_FIELDS,
        "first_player_wins": Field(FLAG, "Whether the player who answers the start wins."),
        "winning_move": Field(WORD, "Null when the first player loses.", optional=True),
        "common_replies": remark(number_from(0), "How many common words answer the start."),
    }
    public = ("id", "start", "difficulty")
    solver_stage = Stage(
        "wordiff", f"{__name__}.solver", "Solve Wordiff from every word.", ("graph",)
    )
    pool_stage = STARTS
    # FOOT soon after LOOT or FOOD is much the same opening.
    rests = (
        SAME_WORD,
        Rest("a start's last letters", ("start",), 21, LIGHT, key=lambda start: start[1:]),
        Rest("a start's first letters", ("start",), 21, LIGHT, key=lambda start: start[:-1]),
    )
    is_in_book = False  # Its card is only lines, and its answer is nearly always the same.
    even_split = EvenSplit("first_player_wins", "the first player wins {:,} and the second {:,}")

    def contradictions(self, puzzle: Puzzle) -> Iterator[str]:
        if puzzle["first_player_wins"] and not puzzle.get("winning_move"):
            yield "the first player wins, but `winning_move` is missing"

    def rules(self, rule: MoveRule, t: Translation = ENGLISH) -> str:
        task = t(
            "Who cannot move loses. The first player answers the word shown. Who wins with best "
            "play, and how?"
        )
        return f"{t(_TAKE_TURNS[rule.name])} {task}"

    def printed_rules(self, rule: MoveRule, t: Translation = ENGLISH) -> list[str]:
        turns = t(
            "A game for two. Player 1 starts from the word in the boxes, and you take turns to "
            "make a new word from the last one."
        )
        limits = t(
            "Words need 3 letters or more, and none may be used twice. If you cannot move, you "
            "lose."
        )
        return [
            f"{turns} {cards.how_to_move(rule, t)} {limits}",
            t("The answers tell who wins when both play perfectly."),
        ]

    def question(self, puzzle: Puzzle, spell: Spell, t: Translation = ENGLISH) -> str:
        return spell(puzzle["start"])

    def _answer(self, puzzle: Puzzle, spell: Spell, with_hints: bool, t: Translation) -> list[str]:
        start = spell(puzzle["start"])
        if puzzle["first_player_wins"]:
            word = spell(puzzle["winning_move"])
            return [t("{start}: the first player wins, with {word}", start=start, word=word)]
        return [t("{start}: the second player wins", start=start)]

    def card(
        self, puzzle: Puzzle, language: Language, showing: Showing, t: Translation = ENGLISH
    ) -> Card:
        start = Row(language.upper(puzzle["start"]), given=True)
        players = [t("Player {number}", number=number) for number in (1, 2)]
        caveat = t("Where the first player wins, other first moves may win too.")
        card = Card([], [start], key=self.answer(puzzle, language.upper, t=t), caveat=caveat)
        if showing.solved:
            return card._replace(notes=card.key)
        return card._replace(players=players, turns=_TURNS_ON_A_CARD)

    def examples(
        self, rule: MoveRule, puzzles: Sequence[Puzzle], t: Translation = ENGLISH, form: str = ""
    ) -> Iterator[Example]:
        answers = {puzzle["start"]: puzzle.get("winning_move") for puzzle in puzzles}
        for words in (words for words in t.examples(EXAMPLES) if cards.is_legal(words, rule)):
            if words[0] not in answers and answers.items().isdisjoint(pairwise(words)):
                notes = list(cards.explained(words, rule, _MOVE_NOTES, t))
                rows = cards.example_rows(words, t, words[0])
                yield Example(words, rows, [*notes, t("Play on until someone is stuck.")])


GAME = WordiffGame()
