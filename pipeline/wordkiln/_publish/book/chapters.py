"""Which puzzles a book holds, and in what order."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from pathlib import Path

from wordkiln._base.errors import InputError
from wordkiln._base.messages import log
from wordkiln._base.registry import GAMES
from wordkiln._base.settings import DIFFICULTIES, LONGEST_WORD
from wordkiln._games.cards import Card, Example
from wordkiln._games.contract import Game, Puzzle, game_named
from wordkiln._games.fields import WORDS
from wordkiln._graphs.moves import MoveRule, rule_named
from wordkiln._languages.language import Language, split_letters
from wordkiln._languages.translation import ENGLISH, Translation
from wordkiln._puzzles.pack_files import Pack, read_pack

LONGEST_CHAIN = 200
"""The most words of one puzzle that the book prints."""


@dataclass(frozen=True)
class Chapter:
    """One pack's puzzles, by their numbers in the book."""

    source: Path
    game: Game
    rule: MoveRule
    language: Language
    puzzles: dict[int, Puzzle]

    def title(self, t: Translation) -> str:
        return t(self.game.chapter_title)

    def example(self, blocked: Set[str], t: Translation = ENGLISH) -> Example | None:
        """The first worked example that gives away no puzzle and shows no blocked word."""
        examples = self.game.examples(self.rule, list(self.puzzles.values()), t)
        return next((each for each in examples if blocked.isdisjoint(each.words)), None)

    def cards(self, clues: bool, t: Translation = ENGLISH) -> dict[int, Card]:
        return {
            number: self.game.card(puzzle, self.language, clues, t)
            for number, puzzle in self.puzzles.items()
        }


def packs_at(path: Path) -> list[Path]:
    """A pack file, or the packs in a folder."""
    if not path.is_dir():
        return [path]
    if found := [file for game in GAMES if (file := path / f"{game}.json").exists()]:
        return found
    raise InputError(
        f"{path} holds no {' or '.join(f'{game}.json' for game in GAMES)}. "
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
        game = game_named(pack["game"])
        if games and game.name not in games:
            continue
        for place, puzzle in enumerate(pack["puzzles"], 1):
            for flaw in _flaws(game, puzzle):
                raise InputError(f"{path}, puzzle {place}: {flaw}. Correct it, or take it out.")
        if chosen := _choose(game, pack, levels or DIFFICULTIES, count):
            first = 1 + sum(len(chapter.puzzles) for chapter in chapters)
            numbered = dict(enumerate(chosen, first))
            language = Language(pack["language"])
            chapters.append(Chapter(path, game, rule_named(pack["moves"]), language, numbered))
        else:
            empty.append(str(path))
    if empty:
        wanted = f"{' or '.join(levels)} puzzles" if levels else "puzzles"
        lack = f"There are no {wanted} in {', '.join(empty)}."
        if not chapters:
            raise InputError(f"{lack} Make a pack that has some with `wordkiln packs`.")
        log.warning(f"{lack} The book has only the other games.")
    return chapters


def _choose(game: Game, pack: Pack, levels: Sequence[str], count: int | None) -> list[Puzzle]:
    """Take from each difficulty in turn. Like lengths go together, so that the pages fill.

    A pack that says it is `ordered` keeps its own order instead.
    """
    puzzles: list[Puzzle] = pack["puzzles"]
    if pack.get("ordered") is True:
        return [puzzle for puzzle in puzzles if puzzle["difficulty"] in levels][:count]
    # An id is a hash, so this order is a fair sample however the pack itself is sorted.
    shuffled = sorted(range(len(puzzles)), key=lambda place: puzzles[place]["id"])
    piles = [
        [place for place in shuffled if puzzles[place]["difficulty"] == level]
        for level in DIFFICULTIES
        if level in levels
    ]
    dealt = [place for turn in zip_longest(*piles) for place in turn if place is not None]
    return sorted((puzzles[place] for place in sorted(dealt[:count])), key=partial(_effort, game))


def _effort(game: Game, puzzle: Puzzle) -> tuple[int, int]:
    return DIFFICULTIES.index(puzzle["difficulty"]), sum(_list_lengths(game, puzzle).values())


def _list_lengths(game: Game, puzzle: Puzzle) -> dict[str, int]:
    lists = (name for name, field in game.fields.items() if field.kind is WORDS)
    return {name: len(puzzle.get(name) or ()) for name in lists}


def _flaws(game: Game, puzzle: Puzzle) -> Iterator[str]:
    """What would make the printed puzzle disagree with its answer, or too long to print."""
    yield from game.contradictions(puzzle)
    for name, length in _list_lengths(game, puzzle).items():
        if length > LONGEST_CHAIN:
            yield f"`{name}` has more than the {LONGEST_CHAIN} words that the book prints"
    if any(len(split_letters(word)) > LONGEST_WORD for word in game.shown_words(puzzle)):
        yield f"a word has more than {LONGEST_WORD} letters"
