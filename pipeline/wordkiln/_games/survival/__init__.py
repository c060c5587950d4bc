"""Anagram Survival: each word is spelt from the letters of the one before, and scores 1."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from typing import ClassVar

from wordkiln._base.settings import SIZES
from wordkiln._games import cards
from wordkiln._games.cards import Card, Example, Row
from wordkiln._games.contract import STARTS, Game, Puzzle, Spell, runs_of_four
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
from wordkiln._games.survival import printed
from wordkiln._games.survival.patterns import clue
from wordkiln._graphs.moves import MoveRule
from wordkiln._languages.language import Language
from wordkiln._runner.stage import Stage

MOST_CLUES = 3
EXAMPLES = (
    *("react care car", "lemon melon mole elm", "plums lump plum up", "flows wolf owl low"),
    "brush shrub bush hub",
)
_CLUES = list_of(list_of(TEXT, "patterns", maxItems=MOST_CLUES), "a list of lists of patterns")
_GOALS = {
    "good": Field(number_from(0), "A simulated player scores this much in half its games."),
    "great": Field(number_from(0), "It scores this much in one game in ten."),
}
_RUN_REST = 14
"""The days for which a run of four words stays out of the schedule."""
_ECHOES = ((2, 3), (3, 14), (4, 30), (5, 70), (6, 150), (8, 365))


class SurvivalGame(Game):
    name, title, short_title = "survival", "Anagram Survival", "Anagram Survival"
    fields: ClassVar = {
        **SHARED_FIELDS,
        "size": Field(one_of(*SIZES), "Up to 6 letters, 7 to 9, or more."),
        "max_score": Field(number_from(0), "The best score with any accepted words."),
        "solution": Field(WORDS, "A best chain, from the start.", counted_by="max_score"),
        "common_score": Field(number_from(0), "The best score with common words."),
        "common_solution": Field(WORDS, "A best chain of common words.", counted_by="common_score"),
        "clues": Field(_CLUES, "For each turn of common_solution, patterns such as C_A_E."),
        "goals": remark(record_of(_GOALS, "a good and a great score"), "Steps to common_score."),
    }
    public = ("id", "start", "difficulty", "max_score", "common_score", "size", "goals")
    solver_stage = Stage(
        "survival",
        f"{__name__}.stage",
        "Score every word in Anagram Survival.",
        ("anagrams",),
        ("top",),
    )
    pool_stage = STARTS
    filters = ("size",)
    follows_moves = False
    has_universal_hash = True
    is_on_site = True

    def recurring(self, puzzle: Puzzle) -> list[tuple[Hashable, int]]:
        chains = (puzzle[name] for name in ("common_solution", "solution"))
        return [(run, _RUN_REST) for chain in chains for run in runs_of_four(chain)]

    def echoes(self, puzzle: Puzzle) -> list[tuple[Hashable, int]]:
        """Chains that meet share the rest, so the longer a shared ending, the longer it rests."""
        chain = puzzle["common_solution"]
        return [(tuple(chain[-words:]), days) for words, days in _ECHOES if words <= len(chain)]

    def rules(self, rule: MoveRule) -> str:
        return (
            "Spell each word from the letters of the word before, and use no word twice. Each word "
            "that you play scores 1. The target can be reached with common words; nothing beats "
            "the maximum."
        )

    def printed_rules(self, rule: MoveRule) -> list[str]:
        return list(printed.RULES)

    def question(self, puzzle: Puzzle, spell: Spell) -> str:
        return f"{spell(puzzle['start'])} ({', '.join(_targets(puzzle))})"

    def answer(self, puzzle: Puzzle, spell: Spell, with_hints: bool = False) -> list[str]:
        common, best = (
            ", ".join(map(spell, puzzle[chain][1:])) for chain in ("common_solution", "solution")
        )
        hints = [f"Clues: {', '.join('/'.join(turn) for turn in puzzle['clues'])}"]
        lines = [spell(puzzle["start"]), *hints * with_hints]
        lines.append(f"Target {puzzle['common_score']}: {common}")
        if with_hints or puzzle["max_score"] > puzzle["common_score"]:
            lines.append(f"Maximum {puzzle['max_score']}: {best}")
        return lines

    def card(self, puzzle: Puzzle, language: Language, with_hints: bool) -> Card:
        turns = [
            Row(clue(word, language) if with_hints else cards.blanks(word), label=str(turn))
            for turn, word in enumerate(puzzle["common_solution"][1:], 1)
        ]
        goals = printed.GOALS if puzzle.get("goals") else {}
        facts = [text.format(score=puzzle["goals"][name]) for name, text in goals.items()]
        facts.append(printed.TARGET.format(score=puzzle["common_score"]))
        facts.append(printed.MAXIMUM.format(score=puzzle["max_score"]))
        guides = [printed.BOXES, printed.STEPS] if goals else [printed.BOXES]
        start = Row(language.upper(puzzle["start"]), given=True)
        return Card(facts, [start], turns, guides=guides, caveat=printed.OTHERS)

    def examples(self, rule: MoveRule, puzzles: Sequence[Puzzle]) -> Iterator[Example]:
        for words in map(str.split, EXAMPLES):
            if not any(sorted(puzzle["start"]) in map(sorted, words) for puzzle in puzzles):
                steps = pairwise(map(str.upper, words))
                notes = [printed.STEP.format(before=old, after=new) for old, new in steps]
                rows = cards.example_rows(words, words[0])
                yield Example(rows, [*notes, printed.SCORE.format(score=len(notes))])


def _targets(puzzle: Puzzle) -> list[str]:
    goals = [f"{name} {puzzle['goals'][name]}" for name in _GOALS if puzzle.get("goals")]
    return [*goals, f"target {puzzle['common_score']}", f"maximum {puzzle['max_score']}"]


GAME = SurvivalGame()
