"""A puzzle's shape. Parquet columns, the JSON schemas and the check on a pack all follow it."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from wordkiln._base.settings import DIFFICULTIES

Schema = dict[str, Any]

_BETWEEN_WORDS = re.compile(r"[\s,;:/|>→–—-]+")
_QUOTES = "\"'‘’‚“”„«»‹›"
ANY_LETTER = "*"
"""In place of a key letter: take the best one."""


def words_in(text: str) -> list[str]:
    """The words of a typed pair or route, without what people put between and round them."""
    return [word for part in _BETWEEN_WORDS.split(text) if (word := part.strip(_QUOTES))]


@dataclass(frozen=True, eq=False)
class Kind:
    """A kind of value, as a message names it and as a JSON Schema."""

    phrase: str
    schema: Schema


def one_of(*choices: str) -> Kind:
    return Kind(" or ".join(choices), {"type": "string", "enum": list(choices)})


def list_of(kind: Kind, phrase: str, **limits: Any) -> Kind:
    return Kind(phrase, {"type": "array", "items": kind.schema, **limits})


def number_from(least: int) -> Kind:
    return Kind("a whole number", {"type": "integer", "minimum": least})


TEXT = Kind("text", {"type": "string", "minLength": 1})
WORD = Kind("text", TEXT.schema)
WORDS = list_of(WORD, "a list of words", minItems=1, uniqueItems=True)
NUMBER = Kind("a number", {"type": "number"})
SPELLINGS = Kind("an object of words", {"type": "object", "additionalProperties": TEXT.schema})
FLAG = Kind("true or false", {"type": "boolean"})


class Field(NamedTuple):
    """One field of a puzzle. `counted_by` names the field that counts a list's moves.

    An `optional` field may be null or missing. An `advisory` one tells how the puzzle stood when it
    was drawn, so a scheduled day is not wrong when that changes. One that comes `on_request` is
    left out of the puzzles, and of their tables, unless a setting asks for it.
    """

    kind: Kind
    description: str
    optional: bool = False
    advisory: bool = False
    counted_by: str | None = None
    on_request: bool = False


def fields_in_use(fields: Mapping[str, Field], present: Collection[str]) -> dict[str, Field]:
    return {name: each for name, each in fields.items() if name in present or not each.on_request}


def remark(kind: Kind, description: str) -> Field:
    return Field(kind, description, optional=True, advisory=True)


SHARED_FIELDS = {
    "id": Field(TEXT, "A hash of the game, its rules and its words; the same in every build."),
    "start": Field(WORD, "The starting word. All words are in lower case."),
    "difficulty": Field(one_of(*DIFFICULTIES), "A model's estimate."),
    "written": Field(
        SPELLINGS,
        "With --fold-accents, the right spelling of each word that has lost an accent.",
        optional=True,
        advisory=True,
        on_request=True,
    ),
}


def record_of(fields: Mapping[str, Field], phrase: str) -> Kind:
    return Kind(phrase, object_schema(fields))


def object_schema(fields: Mapping[str, Field]) -> Schema:
    """The JSON Schema of an object with these fields."""
    properties = {}
    for name, field in fields.items():
        properties[name] = {"description": field.description, **field.kind.schema}
        if field.optional:
            properties[name]["type"] = [field.kind.schema["type"], "null"]
    required = [name for name, field in fields.items() if not field.optional]
    return {"type": "object", "required": required, "properties": properties}
