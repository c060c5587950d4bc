"""What the book says: names, rules, worked examples and answers."""

from collections.abc import Callable, Set
from itertools import pairwise

from wordkiln._publish.book.chapters import Chapter
from wordkiln._puzzles.contract import Puzzle

NAMES = {"ladder": "Word Ladders", "survival": "Anagram Survival", "wordiff": "Wordiff"}

_MOVES = {"edit": "change, add or drop one letter", "replace": "change one letter"}
_RULES = {
    "ladder": (
        "Turn the top word into the bottom word, one move at a time. In each move, {move} to "
        "make a new word. Keep the other letters in order.",
        "Par is the fewest moves possible. The boxes fit one such answer; any other that is as "
        "short is just as good.",
    ),
    "survival": (
        "Make a word from the letters of the word before it. Mix them as you like and leave some "
        "out if you must, but a letter left out is gone for good. Use no word twice.",
        "Each new word scores 1. The boxes show a way to the target with everyday words. The "
        "maximum is the most that anyone can score.",
    ),
    "wordiff": (
        "A game for two. The first player answers the word in the boxes. Take turns to {move} of "
        "the last word to make a new one, keeping the other letters in order.",
        "Words need 3 letters or more, and none may be used twice. If you cannot move, you lose. "
        "The answers tell who wins when both play perfectly.",
    ),
}
EXAMPLES = {
    ("ladder", "edit"): (
        "cat coat boat boa",
        "bed bead beat eat",
        "star tar tan ten",
        "rain ran run runt",
        "fog frog from prom",
    ),
    ("ladder", "replace"): (
        "cat cot cog dog",
        "pig big bag bat",
        "sun bun bug bag",
        "milk silk sill sell",
        "fish wish wash wasp",
    ),
    ("survival", ""): (
        "react care car",
        "lemon melon mole elm",
        "plums lump plum up",
        "flows wolf owl low",
        "brush shrub bush hub",
    ),
    ("wordiff", "edit"): (
        "cart card car bar",
        "plan plant pant pint",
        "ship shop hop hope",
        "rain main man map",
        "jump lump plump plum",
    ),
    ("wordiff", "replace"): (
        "card cart part park",
        "hat hot pot pet",
        "ship shop stop step",
        "jump lump lamp camp",
        "moon moan loan lean",
    ),
}


def rules(chapter: Chapter) -> list[str]:
    return [text.format(move=_MOVES[chapter.moves]) for text in _RULES[chapter.game]]


def example(chapter: Chapter, blocked: Set[str]) -> list[str] | None:
    """The first stock example that gives away no puzzle and shows no blocked word."""
    moves = "" if chapter.game == "survival" else chapter.moves
    for words in map(str.split, EXAMPLES[chapter.game, moves]):
        spoils = (_gives_away(chapter.game, words, each) for each in chapter.puzzles.values())
        if blocked.isdisjoint(words) and not any(spoils):
            return words
    return None


def explanation(game: str, words: list[str]) -> list[str]:
    """A line for each move of an example, and one to sum up."""
    steps = [(before.upper(), after.upper()) for before, after in pairwise(words)]
    if game == "survival":
        lines = [f"{after} is spelt from {before}." for before, after in steps]
        return [*lines, f"That scores {len(steps)}."]
    lines = [f"{_edit(before, after)} to make {after}." for before, after in steps]
    if game == "ladder":
        return [*(line[0].upper() + line[1:] for line in lines), f"That is {len(steps)} moves."]
    turns = [f"Player {turn % 2 + 1}: {line}" for turn, line in enumerate(lines)]
    return [*turns, "Play on until someone is stuck."]


def answer(game: str, puzzle: Puzzle, upper: Callable[[str], str]) -> list[str]:
    """The lines of a puzzle's entry in the key."""

    def listed(words: list[str]) -> str:
        return ", ".join(map(upper, words))

    start = upper(puzzle["start"])
    if game == "ladder":
        return [listed(puzzle["solution"])]
    if game == "wordiff":
        if puzzle["first_player_wins"]:
            return [f"{start}: player 1 wins, with {upper(puzzle['winning_move'])}."]
        return [f"{start}: player 2 wins."]
    lines = [start, f"Target {puzzle['common_score']}: {listed(puzzle['common_solution'][1:])}"]
    if puzzle["max_score"] > puzzle["common_score"]:
        lines.append(f"Maximum {puzzle['max_score']}: {listed(puzzle['solution'][1:])}")
    return lines


def _gives_away(game: str, words: list[str], puzzle: Puzzle) -> bool:
    if game == "ladder":
        return len(set(words) & set(puzzle["solution"])) > 1
    if game == "survival":
        return sorted(puzzle["start"]) in map(sorted, words)
    answer = puzzle["start"], puzzle["winning_move"]
    return puzzle["start"] == words[0] or answer in pairwise(words)


def _edit(before: str, after: str) -> str:
    """The one edit between two words."""
    pairs = enumerate(zip(before, after, strict=False))
    place = next((at for at, (old, new) in pairs if old != new), min(len(before), len(after)))
    if len(after) > len(before):
        return f"add {after[place]}"
    if len(after) < len(before):
        return f"drop {before[place]}"
    return f"swap {before[place]} for {after[place]}"
