"""The examples in the site's rules."""

from collections.abc import Iterator, Sequence, Set
from typing import Any

from wordkiln._base.messages import log
from wordkiln._games.contract import Game, Puzzle, all_games
from wordkiln._languages.language import letters_key
from wordkiln._languages.translation import Translation


def site_examples(data: dict[str, Any], blocked: Set[str], t: Translation) -> dict[str, list[str]]:
    """Each game's first that gives away no puzzle of the site and shows no blocked word."""
    examples = {}
    for game in (game for game in all_games() if game.site_examples):
        puzzles = [puzzle for puzzle in _puzzles(game, data) if not puzzle.get("withdrawn")]
        for words in t.examples(game.site_examples):
            is_fit = game.is_simple_play(words) and blocked.isdisjoint(words)
            if is_fit and not any(_gives_away(game, words, puzzle) for puzzle in puzzles):
                examples[game.name] = [*map(t.language.upper, words)]
                break
        else:
            log.warning(
                f"The site shows no {game.name} example, as each one is not legal play, gives "
                "away a puzzle or has a blocked word. Write others with --messages."
            )
    return examples


def _puzzles(game: Game, data: dict[str, Any]) -> Iterator[Puzzle]:
    for day in data.get("days", ()):
        if game.name in day["puzzles"]:
            yield day["puzzles"][game.name]
    for extras in data.get("extras", {}).values():
        yield from (puzzle for puzzle in extras if puzzle.keys() >= set(game.heading))


def _gives_away(game: Game, words: Sequence[str], puzzle: Puzzle) -> bool:
    key = str if game.follows_moves else letters_key
    return set(map(key, game.heading_words(puzzle))) <= set(map(key, words))
