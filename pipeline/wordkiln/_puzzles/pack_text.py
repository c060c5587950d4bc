"""A pack as text for people: the rules, the puzzles, and the answers well below them."""

import textwrap
from collections.abc import Callable, Iterator
from typing import Any

from wordkiln._base.messages import counted
from wordkiln._languages.language import Language
from wordkiln._puzzles.contract import Puzzle

Upper = Callable[[str], str]

_WIDTH = 80
_TITLES = {"ladder": "Word ladders", "survival": "Anagram Survival", "wordiff": "Wordiff"}
_MOVES = {"edit": "change, add or drop one letter", "replace": "change one letter"}
_RULES = {
    "ladder": "Turn the first word into the second. At each move, {move} to make a new word. "
    "Par is the fewest moves possible.",
    "survival": "Spell each word from the letters of the word before, and use no word twice. Each "
    "word that you play scores 1. The target can be reached with common words; nothing beats the "
    "maximum.",
    "wordiff": "Two players take turns to {move}, making an unused word of 3 letters or more. Who "
    "cannot move loses. The first player answers the word shown. Who wins with best play, and how?",
}


def pack_lines(pack: dict[str, Any]) -> Iterator[str]:
    game, upper = pack["game"], Language(pack["language"]).upper
    numbered = list(enumerate(pack["puzzles"], 1))
    width = len(str(len(numbered)))
    yield from _heading(f"{_TITLES[game]}: {counted(len(numbered), 'puzzle')}", "=")
    yield from textwrap.wrap(_RULES[game].format(move=_MOVES[pack["moves"]]), _WIDTH)
    difficulty = None
    for number, puzzle in numbered:
        if puzzle["difficulty"] != difficulty:
            difficulty = puzzle["difficulty"]
            yield from ("", *_heading(difficulty.capitalize(), "-"))
        yield from _entry(f"{number:>{width}}. ", [_question(game, puzzle, upper)])
    if numbered:
        yield from ("", "", *_heading("Answers", "="))
    for number, puzzle in numbered:
        yield from _entry(f"{number:>{width}}. ", _answer(game, puzzle, upper))


def _heading(text: str, rule: str) -> list[str]:
    return [text, rule * len(text), ""]


def _entry(label: str, paragraphs: list[str]) -> Iterator[str]:
    for paragraph in paragraphs:
        hanging = " " * (len(label) + 2)
        yield from textwrap.wrap(paragraph, _WIDTH, initial_indent=label, subsequent_indent=hanging)
        label = " " * len(label)


def _question(game: str, puzzle: Puzzle, upper: Upper) -> str:
    start = upper(puzzle["start"])
    if game == "ladder":
        return f"{start} to {upper(puzzle['end'])} (par {puzzle['par']})"
    if game == "survival":
        return f"{start} (target {puzzle['common_score']}, maximum {puzzle['max_score']})"
    return start


def _answer(game: str, puzzle: Puzzle, upper: Upper) -> list[str]:
    def listed(words: list[str]) -> str:
        return ", ".join(map(upper, words))

    start = upper(puzzle["start"])
    if game == "ladder":
        return [listed(puzzle["solution"])]
    if game == "survival":
        return [
            start,
            f"Clues: {', '.join('/'.join(turn) for turn in puzzle['clues'])}",
            f"Target {puzzle['common_score']}: {listed(puzzle['common_solution'][1:])}",
            f"Maximum {puzzle['max_score']}: {listed(puzzle['solution'][1:])}",
        ]
    if puzzle["first_player_wins"]:
        return [f"{start}: the first player wins, with {upper(puzzle['winning_move'])}"]
    return [f"{start}: the second player wins"]
