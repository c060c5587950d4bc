"""Which puzzles a book holds, and in what order."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from pathlib import Path

from wordkiln._base.errors import InputError
from wordkiln._base.messages import log
from wordkiln._base.settings import DIFFICULTIES, GAMES, LONGEST_WORD
from wordkiln._languages.language import Language, split_letters
from wordkiln._puzzles.contract import Puzzle
from wordkiln._puzzles.pack_files import read_pack

LONGEST_CHAIN = 200
"""The most words of one puzzle that a page can hold."""

_CHAINS = {
    "ladder": {"solution": "par"},
    "survival": {"solution": "max_score", "common_solution": "common_score"},
    "wordiff": {},
}
"""Each game's lists of words, with the field that counts their moves."""


@dataclass(frozen=True)
class Chapter:
    """One pack's puzzles, easiest first, by their numbers in the book."""

    source: Path
    game: str
    moves: str
    language: Language
    puzzles: dict[int, Puzzle]


def packs_at(path: Path) -> list[Path]:
    """A pack file, or the packs in a folder."""
    if not path.is_dir():
        return [path]
    if found := [file for game in GAMES if (file := path / f"{game}.json").exists()]:
        return found
    raise InputError(
        f"{path} holds no ladder.json, survival.json or wordiff.json. "
        "Give --pack a pack's file, or a folder from `wordkiln packs --output`."
    )


def read_chapters(
    paths: Sequence[Path], games: Sequence[str], levels: Sequence[str], count: int | None
) -> list[Chapter]:
    """A chapter for each pack that has puzzles to print. No games, or no levels, means all."""
    packs = {path: read_pack(path) for path in paths}
    held = [pack["game"] for pack in packs.values()]
    if absent := [game for game in games if game not in held]:
        raise InputError(
            f"There is no {absent[0]} pack among {', '.join(map(str, paths))}. "
            f"Leave out --game {absent[0]}, or make that pack with `wordkiln packs`."
        )
    chapters: list[Chapter] = []
    empty = []
    for path, pack in packs.items():
        game = pack["game"]
        if games and game not in games:
            continue
        for place, puzzle in enumerate(pack["puzzles"], 1):
            if flaw := _flaw(game, puzzle):
                raise InputError(f"{path}, puzzle {place}: {flaw}. Correct it, or take it out.")
        if chosen := _choose(game, pack["puzzles"], levels or DIFFICULTIES, count):
            first = 1 + sum(len(chapter.puzzles) for chapter in chapters)
            numbered = dict(enumerate(chosen, first))
            language = Language(pack["language"])
            chapters.append(Chapter(path, game, pack["moves"], language, numbered))
        else:
            empty.append(str(path))
    if empty:
        wanted = f"{' or '.join(levels)} puzzles" if levels else "puzzles"
        lack = f"There are no {wanted} in {', '.join(empty)}."
        if not chapters:
            raise InputError(f"{lack} Make a pack that has some with `wordkiln packs`.")
        log.warning(f"{lack} The book has only the other games.")
    return chapters


def words_of(game: str, puzzle: Puzzle) -> list[str]:
    """Every word that a puzzle and its answer print."""
    words = [puzzle["start"], *(word for chain in _CHAINS[game] for word in puzzle[chain])]
    if game == "wordiff" and puzzle["first_player_wins"]:
        words.append(puzzle["winning_move"])
    return words


def _choose(
    game: str, puzzles: list[Puzzle], levels: Sequence[str], count: int | None
) -> list[Puzzle]:
    """Take from each difficulty in turn. Like lengths go together, so that the pages fill."""
    # An id is a hash, so this order is a fair sample however the pack itself is sorted.
    shuffled = sorted(range(len(puzzles)), key=lambda place: puzzles[place]["id"])
    piles = [
        [place for place in shuffled if puzzles[place]["difficulty"] == level]
        for level in DIFFICULTIES
        if level in levels
    ]
    dealt = [place for turn in zip_longest(*piles) for place in turn if place is not None]
    return sorted((puzzles[place] for place in sorted(dealt[:count])), key=partial(_effort, game))


def _effort(game: str, puzzle: Puzzle) -> tuple[int, int]:
    moves = sum(puzzle[field] for field in _CHAINS[game].values())
    return DIFFICULTIES.index(puzzle["difficulty"]), moves


def _flaw(game: str, puzzle: Puzzle) -> str | None:
    """What would make the printed puzzle disagree with its answer, or not fit on a page."""
    for chain, moves in _CHAINS[game].items():
        if puzzle[chain][0] != puzzle["start"]:
            return f"`{chain}` does not begin with `start`"
        if puzzle[moves] != len(puzzle[chain]) - 1:
            return f"`{moves}` is not the number of moves in `{chain}`"
        if len(puzzle[chain]) > LONGEST_CHAIN:
            return f"`{chain}` has more than the {LONGEST_CHAIN} words that fit on a page"
    if game == "ladder" and puzzle["solution"][-1] != puzzle["end"]:
        return "`solution` does not finish with `end`"
    if game == "wordiff" and puzzle["first_player_wins"] and not puzzle["winning_move"]:
        return "the first player wins, but `winning_move` is missing"
    if any(len(split_letters(word)) > LONGEST_WORD for word in words_of(game, puzzle)):
        return f"a word has more than {LONGEST_WORD} letters"
    return None
