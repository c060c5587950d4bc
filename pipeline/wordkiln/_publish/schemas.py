"""The JSON Schemas in `wordkiln/schemas/`, which follow from the games' fields.

Run `python -m wordkiln._publish.schemas` after changing a field. The schemas allow fields and games
that they do not name, so a file from a later release still passes.
"""

from collections.abc import Callable
from pathlib import Path

from wordkiln._base.files import json_bytes
from wordkiln._base.settings import RULES
from wordkiln._games.contract import Game, all_games
from wordkiln._games.fields import (
    FLAG,
    TEXT,
    Field,
    Kind,
    Schema,
    list_of,
    number_from,
    object_schema,
    one_of,
)
from wordkiln._puzzles.pack_files import PACK_FIELDS

FOLDER = Path(__file__).parents[1] / "schemas"

_DATE = Kind("a date", {"type": "string", "pattern": "^[0-9]{4}-[0-9]{2}-[0-9]{2}(T[0-9]{2})?$"})
_DIGEST = Kind("a digest", {"type": "string", "pattern": "^[0-9a-f]{16}$"})
_LIST = Kind("a list", {"type": "array"})
_BY_GAME = {game.name: {"$ref": f"#/$defs/{game.name}"} for game in all_games()}

_VERSION = {"format_version": Field(Kind("1", {"const": 1}), "The version of the format.")}
_HOURS = {"hours": Field(number_from(1), "The length of a period.")}
_DAY = {
    **_VERSION,
    "date": Field(_DATE, "When the period starts, in UTC."),
    "number": Field(number_from(1), "1 on the schedule's first day."),
    **_HOURS,
    "puzzles": Field(
        Kind("puzzles", {"type": "object", "properties": _BY_GAME}),
        "A game is missing when it is not scheduled, or the word list had no puzzle for it.",
    ),
}
_GAMES = {
    "games": Field(
        list_of(TEXT, "games"), "The games to draw; else ladder, survival, wordiff.", optional=True
    ),
    "edition": Field(number_from(1), "Which way of drawing made the day.", optional=True),
    "pinned": Field(list_of(TEXT, "ids"), "The puzzles that a pin has set.", optional=True),
}
_LINE = {
    "method": Field(one_of(*RULES["method"].choices), "How puzzles are picked."),
    "check": Field(_DIGEST, "The start of the SHA-256 of the line before this field."),
}
_CLOSING = {
    **_VERSION,
    "days": Field(number_from(1), "The lines before this one."),
    "begun": Field(number_from(0), "How many days some run has seen begin."),
    "live": Field(FLAG, "Whether the machine's clock counts even beside --today."),
    **_HOURS,
    "salt_fingerprint": Field(TEXT, "Null without a salt.", optional=True),
    "contents": Field(_DIGEST, "The start of the SHA-256 of the lines before this one."),
    **_LINE,
}


def schemas() -> dict[str, Schema]:
    """Each schema, by the name of its file."""
    pack = object_schema({**_VERSION, **PACK_FIELDS, "puzzles": Field(_LIST, "Easy ones first.")})
    pack["allOf"] = [
        {
            "if": {"properties": {"game": {"const": game}}},
            "then": {"properties": {"puzzles": {"items": reference}}},
        }
        for game, reference in _BY_GAME.items()
    ]
    line = {"oneOf": [object_schema(_DAY | _GAMES | _LINE), object_schema(_CLOSING)]}
    bodies = {
        "pack": ("packs/GAME.json: puzzles of one game, with their answers.", pack, _whole),
        "day": ("schedule/days/DATE.json: what a player may see.", object_schema(_DAY), _public),
        "solutions": (
            "schedule/solutions/DATE.json: a day's answers.",
            object_schema(_DAY),
            _whole,
        ),
        "ledger-line": ("A line of ledger.jsonl: a day, or the closing line.", line, _whole),
    }
    return {f"{name}.schema.json": _document(name, *parts) for name, parts in bodies.items()}


def _document(
    name: str, description: str, body: Schema, puzzle: Callable[[Game], Schema]
) -> Schema:
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"wordkiln {name.replace('-', ' ')}",
        "description": description,
        **body,
        "$defs": {game.name: puzzle(game) for game in all_games()},
    }


def _whole(game: Game) -> Schema:
    return object_schema(game.fields)


def _public(game: Game) -> Schema:
    """The fields that would give the answer away are forbidden."""
    schema = object_schema({name: game.fields[name] for name in game.public})
    schema["properties"] |= {name: False for name in game.fields if name not in game.public}
    return schema


if __name__ == "__main__":
    for _name, _schema in schemas().items():
        (FOLDER / _name).write_bytes(json_bytes(_schema))
