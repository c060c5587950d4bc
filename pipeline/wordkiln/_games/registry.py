"""The way in to each game's record."""

from functools import cache
from importlib import import_module

from wordkiln._base.registry import GAMES, unknown_name
from wordkiln._games.contract import Game


@cache
def game_named(name: str) -> Game:
    if name not in GAMES:
        raise unknown_name("game", name, GAMES)
    game: Game = import_module(f"{__package__}.{name}").GAME
    return game


def all_games() -> list[Game]:
    return [game_named(name) for name in GAMES]
