"""What is wrong with the puzzles of any game. Each flaw is a phrase."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from importlib import import_module
from typing import Protocol, cast

from wordkiln._games.contract import Puzzle, game_named
from wordkiln._verify.published import BuildFiles, Fault, faults_at


class GameChecks(Protocol):
    """What a module in `games/` holds."""

    STAGES: Mapping[str, Callable[[BuildFiles], Iterable[Fault]]]
    """A check of the game's own files in each of these stages."""
    NEEDS: tuple[str, ...]
    """The stages whose files `flaws` reads, beside the dictionary."""

    def flaws(self, build: BuildFiles, puzzle: Puzzle) -> Iterator[str]:
        """Judge the fields that a puzzle of accepted words has. A pool's row may lack some."""

    def common_words(self, puzzle: Puzzle) -> list[str]:
        """The words that must be common in a puzzle that wordkiln drew."""


def checks_of(game: str) -> GameChecks:
    return cast(GameChecks, import_module(f"{__package__}.games.{game_named(game).name}"))


def puzzle_flaws(build: BuildFiles, game: str, puzzle: Puzzle) -> list[str]:
    words = game_named(game).shown_words(puzzle)
    flaws = [f"{word!r} is a sensitive word" for word in words if word in build.sensitive]
    return flaws + _wrong_claims(build, game, puzzle)


def _wrong_claims(build: BuildFiles, game: str, puzzle: Puzzle) -> list[str]:
    missing = unaccepted(build, game_named(game).shown_words(puzzle))
    return missing or list(checks_of(game).flaws(build, puzzle))


def check_claims(
    build: BuildFiles, game: str, name: str, rows: Iterable[Puzzle]
) -> Iterator[Fault]:
    """Figures in the shape of puzzles, which may hold any accepted word."""
    for row in rows:
        where = f"{name}, {game_named(game).label(row)}"
        yield from faults_at(where, _wrong_claims(build, game, row))


def check_pool(build: BuildFiles, game: str, name: str, rows: Iterable[Puzzle]) -> Iterator[Fault]:
    for row in rows:
        flaws = [*puzzle_flaws(build, game, row), *uncommon(build, game, row)]
        yield from faults_at(f"{name}, {game_named(game).label(row)}", flaws)


def uncommon(build: BuildFiles, game: str, puzzle: Puzzle) -> Iterator[str]:
    for word in checks_of(game).common_words(puzzle):
        if word in build.letters and word not in build.common:
            yield f"{word!r} is not a common word"


def unaccepted(build: BuildFiles, words: Iterable[str]) -> list[str]:
    return [
        f"{word!r} is {'blocked' if word in build.blocked else 'not in the dictionary'}"
        for word in words
        if word not in build.letters
    ]


def check_listing(build: BuildFiles, name: str, words: list[str]) -> Iterator[Fault]:
    """A file that should hold each accepted word once."""
    yield from (Fault(name, flaw) for flaw in unaccepted(build, words))
    yield from (
        Fault(name, f"{word!r} is missing") for word in sorted(build.letters.keys() - words)
    )
    if len(words) != len(set(words)):
        yield Fault(name, "it holds a word twice")


def differences(claims: Puzzle, **truths: object) -> Iterator[str]:
    for field, truth in truths.items():
        if claims.get(field) is not None and claims[field] != truth:
            yield f"{field} is {claims[field]}, but should be {truth}"
