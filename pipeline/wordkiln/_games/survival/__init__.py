"""Anagram Survival: each word is spelt from the letters of the one before, and scores 1."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import ClassVar

from wordkiln._base.settings import SIZES
from wordkiln._games import cards
from wordkiln._games.cards import Card, Example, Row, Showing
from wordkiln._games.contract import (
    FIRM,
    LIGHT,
    SAME_WORD,
    STARTS,
    STRONG,
    Game,
    Puzzle,
    Rest,
    Spell,
)
from wordkiln._games.fields import (
    SHARED_FIELDS,
    TEXT,
    WORDS,
    Field,
    list_of,
    number_from,
    one_of,
    record_of,
    remark,
)
from wordkiln._graphs.moves import MoveRule
from wordkiln._languages.language import Language, letters_key, shown_letters, split_letters
from wordkiln._languages.translation import ENGLISH, Translation, translatable
from wordkiln._runner.stage import Stage

MOST_CLUES = 3
LEAST_KEYED_LETTERS = 3
"""With a key letter, no word is shorter."""
NONE = -1
"""In place of a letter class, where a chain ends."""
# Translators: do not translate these. Write chains of your own language, with commas between them,
# in which each word is spelt from the letters of the one before.
EXAMPLES = translatable(
    "react care car, lemon melon mole elm, plums lump plum up, flows wolf owl low, "
    "brush shrub bush hub"
)
_CLUES = list_of(list_of(TEXT, "patterns", maxItems=MOST_CLUES), "a list of lists of patterns")
_TARGET = ("common_solution",)
_GOALS = {
    "good": Field(number_from(0), "A simulated player scores this much in half its games."),
    "great": Field(number_from(0), "It scores this much in one game in ten."),
}


class SurvivalGame(Game):
    name, short_title = "survival", "Anagram Survival"
    title = chapter_title = translatable("Anagram Survival")
    fields: ClassVar = {
        **SHARED_FIELDS,
        "size": Field(one_of(*SIZES), "Up to 6 letters, 7 to 9, or more."),
        "max_score": Field(number_from(0), "The best score with any accepted words."),
        "solution": Field(WORDS, "A best chain, from the start.", counted_by="max_score"),
        "common_score": Field(number_from(0), "The best score with common words."),
        "common_solution": Field(WORDS, "A best chain of common words.", counted_by="common_score"),
        "clues": Field(_CLUES, "For each turn of common_solution, patterns such as C_A_E."),
        "key_letter": Field(
            TEXT, "Every word must hold it, and have 3 letters or more.", True, on_request=True
        ),
        "goals": remark(record_of(_GOALS, "a good and a great score"), "Steps to common_score."),
    }
    public = (
        "id",
        "start",
        "difficulty",
        "max_score",
        "common_score",
        "size",
        "goals",
        "key_letter",
    )
    solver_stage = Stage(
        "survival",
        f"{__name__}.plan",
        "Score every word in Anagram Survival.",
        ("anagrams",),
        ("top", "with_sensitive"),
    )
    pool_stage = STARTS
    filters = ("size", "key_letter")
    daily_filters = ("audience", "key_letter")
    rests = (
        SAME_WORD,
        Rest("a run of four words", ("common_solution", "solution"), 14, FIRM, run=4),
        # A key letter gives enough endings for a year. Plain chains have only about 230.
        Rest("an ending", _TARGET, 365, 20_000, run=4, at_end=True, only_with="key_letter"),
        Rest("a word of the target", _TARGET, 30, 2_000, only_with="key_letter"),
        Rest("a run of three words", _TARGET, 120, 1_000, run=3, only_with="key_letter"),
        Rest("a start", ("start",), 365, STRONG, key=letters_key, only_with="key_letter"),
        Rest("a run of six words", _TARGET, 180, LIGHT, run=6),
        Rest("a size", ("size",), 2, LIGHT),
    )
    follows_moves = False
    is_on_site = True
    site_examples = EXAMPLES

    def defining_words(self, puzzle: Puzzle) -> tuple[str, ...]:
        return tuple(filter(None, (puzzle["start"], puzzle.get("key_letter"))))

    def label(self, puzzle: Puzzle) -> str:
        return ", keep ".join(self.defining_words(puzzle))

    def is_simple_play(self, words: Sequence[str]) -> bool:
        letters = (Counter(split_letters(word)) for word in words)
        return all(after <= before for before, after in pairwise(letters))

    def rules(self, rule: MoveRule, t: Translation = ENGLISH) -> str:
        return t(
            "Spell each word from the letters of the word before, and use no word twice. Each word "
            "that you play scores 1. The target can be reached with common words; nothing beats "
            "the maximum."
        )

    def printed_rules(self, rule: MoveRule, t: Translation = ENGLISH) -> list[str]:
        return [
            t(
                "Make a word from the letters of the word before it. Mix them as you like and "
                "leave some out if you must, but a letter left out is gone for good. Use no word "
                "twice. Each new word scores 1."
            ),
        ]

    def question(self, puzzle: Puzzle, spell: Spell, t: Translation = ENGLISH) -> str:
        return f"{_heading(puzzle, spell, t)} ({', '.join(_targets(puzzle, t))})"

    def hints(self, puzzle: Puzzle, spell: Spell, t: Translation = ENGLISH) -> list[str]:
        if not (letter := puzzle.get("key_letter")):
            return []
        return [
            t("Every word needs the letter {letter}, and 3 letters or more.", letter=spell(letter))
        ]

    def _answer(self, puzzle: Puzzle, spell: Spell, with_hints: bool, t: Translation) -> list[str]:
        common, best = (
            ", ".join(map(spell, puzzle[chain][1:])) for chain in ("common_solution", "solution")
        )
        clues = t("Clues: {patterns}", patterns=", ".join(map("/".join, puzzle["clues"])))
        lines = [_heading(puzzle, spell, t), *[clues] * with_hints]
        lines.append(t("Target {score}: {words}", score=puzzle["common_score"], words=common))
        if with_hints or puzzle["max_score"] > puzzle["common_score"]:
            lines.append(t("Maximum {score}: {words}", score=puzzle["max_score"], words=best))
        return lines

    def card(
        self, puzzle: Puzzle, language: Language, showing: Showing, t: Translation = ENGLISH
    ) -> Card:
        def shown(word: str) -> str:
            if showing.solved:
                return language.upper(word)
            return clue(word, language) if showing.clues else cards.blanks(word)

        chain = enumerate(puzzle["common_solution"][1:], 1)
        turns = [Row(shown(word), label=str(turn)) for turn, word in chain]
        guides = [t("The boxes show a way to the target with everyday words.")]
        if puzzle.get("goals"):
            guides.append(t("Good and great are scores to pass on the way."))
        caveat = t("Other words may score just as much.")
        key = self.answer(puzzle, language.upper, t=t)
        if showing.maximum:
            caveat += " " + t("The maximum is the most that anyone can score, with rare words too.")
        elif puzzle["max_score"] > puzzle["common_score"]:
            key.pop()
        start = Row(language.upper(puzzle["start"]), given=True)
        topic = ""
        if letter := puzzle.get("key_letter"):
            topic = t("Keep the letter {letter}", letter=language.upper(letter))
            guides.append(
                t("Where a letter is to be kept, every word needs it, and 3 letters or more.")
            )
        facts = _targets(puzzle, t)[:-1]  # The rows stop at the target, short of the maximum.
        notes = cards.spelling_notes(puzzle, puzzle["common_solution"], language) * showing.solved
        return Card(
            facts, [start], turns, topic=topic, guides=guides, notes=notes, key=key, caveat=caveat
        )

    def examples(
        self, rule: MoveRule, puzzles: Sequence[Puzzle], t: Translation = ENGLISH, form: str = ""
    ) -> Iterator[Example]:
        starts = {letters_key(puzzle["start"]) for puzzle in puzzles}
        for words in filter(self.is_simple_play, t.examples(EXAMPLES)):
            if starts.isdisjoint(map(letters_key, words)):
                notes = [
                    t("{after} is spelt from {before}.", before=before, after=after)
                    for before, after in pairwise(map(t.language.upper, words))
                ]
                score = t.plural("That scores {count}.", "That scores {count}.", len(notes))
                yield Example(words, cards.example_rows(words, t, words[0]), [*notes, score])


def clue(word: str, language: Language) -> str:
    """A word in capitals with every second letter hidden: `crate` gives `C_A_E`."""
    letters = enumerate(shown_letters(word))
    return "".join(cards.BLANK if place % 2 else language.upper(each) for place, each in letters)


def _heading(puzzle: Puzzle, spell: Spell, t: Translation) -> str:
    start, letter = spell(puzzle["start"]), puzzle.get("key_letter")
    return t("{start}, keep {letter}", start=start, letter=spell(letter)) if letter else start


def _targets(puzzle: Puzzle, t: Translation) -> list[str]:
    targets = [
        t("target {score}", score=puzzle["common_score"]),
        t("maximum {score}", score=puzzle["max_score"]),
    ]
    if not (goals := puzzle.get("goals")):
        return targets
    good, great = t("good {score}", score=goals["good"]), t("great {score}", score=goals["great"])
    return [good, great, *targets]


GAME = SurvivalGame()
