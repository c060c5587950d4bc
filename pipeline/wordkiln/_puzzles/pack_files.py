"""A pack as JSON, Parquet and text, and the check on one that is read back."""

import json
import textwrap
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa

from wordkiln._base.errors import InputError
from wordkiln._base.registry import GAMES, MOVE_RULES
from wordkiln._base.settings import FORMS
from wordkiln._games.cards import DIFFICULTY_NAMES
from wordkiln._games.contract import Puzzle, game_named
from wordkiln._games.fields import FLAG, TEXT, Field, Schema, fields_in_use, object_schema, one_of
from wordkiln._graphs.moves import rule_named
from wordkiln._languages.language import Language
from wordkiln._languages.translation import Translation

FORMAT_VERSION = 1

Pack = dict[str, Any]

PACK_FIELDS = {
    "game": Field(one_of(*GAMES), "The game of every puzzle."),
    "language": Field(TEXT, "A language code; en if missing.", optional=True),
    "moves": Field(one_of(*MOVE_RULES), "The move rule; edit if missing.", optional=True),
    "ordered": Field(FLAG, "True if an editor chose the puzzles and their order.", optional=True),
    "form": Field(one_of(*FORMS), "How its text shows ladders; ordered if missing.", optional=True),
}

_ARROW_TYPES = {
    "string": pa.string(),
    "integer": pa.int64(),
    "boolean": pa.bool_(),
    "number": pa.float64(),
}
_FOR_VERIFY = ("minimum", "maxItems", "uniqueItems")
"""What breaks these is a wrong answer rather than a wrong shape, and `verify` says more of it."""


def pack_of(game: str, language: str, moves: str, puzzles: list[Puzzle]) -> Pack:
    return {
        "format_version": FORMAT_VERSION,
        "game": game,
        "language": language,
        "moves": moves,
        "puzzles": puzzles,
    }


def pack_table(pack: Pack) -> pa.Table:
    """A row for each puzzle and a column for each field."""
    fields = fields_in_use(game_named(pack["game"]).fields, set().union(*pack["puzzles"]))
    columns = {name: _arrow_type(field.kind.schema) for name, field in fields.items()}
    return pa.Table.from_pylist(pack["puzzles"], pa.schema(columns))


def _arrow_type(schema: Schema) -> pa.DataType:
    if "properties" in schema:
        return pa.struct({name: _arrow_type(each) for name, each in schema["properties"].items()})
    if "additionalProperties" in schema:
        return pa.map_(pa.string(), pa.string())
    if "items" in schema:
        return pa.list_(_arrow_type(schema["items"]))
    return _ARROW_TYPES[schema["type"]]


def read_pack(path: Path, moves: str = "edit") -> Pack:
    """A pack of ours or anyone's, with `language` and `moves` filled in if it lacks them.

    Only its shape is checked, not its answers. Raises InputError.
    """
    try:
        pack = json.loads(path.read_text("utf-8-sig"))
        json.dumps(pack, ensure_ascii=False).encode()  # JSON can spell half of a surrogate pair.
    except OSError as error:
        raise InputError(
            f"Cannot read {path}: {error.strerror}. Name a pack's .json file."
        ) from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not UTF-8 JSON: {error}. Name a pack's .json file.") from error
    if not isinstance(pack, dict) or not isinstance(pack.get("puzzles"), list):
        raise InputError(
            f"{path} has no list of `puzzles`. Name a pack, such as packs/ladder.json."
        )
    if pack.get("format_version") != FORMAT_VERSION:
        raise InputError(
            f"{path} has format_version {json.dumps(pack.get('format_version'))}, and this "
            f"wordkiln reads {FORMAT_VERSION}. Correct it, or upgrade wordkiln."
        )
    pack = {"language": "en", "moves": moves, **_without_nulls(pack)}
    _check({str(path): pack}, PACK_FIELDS)
    puzzles = {f"{path}, puzzle {at}": each for at, each in enumerate(pack["puzzles"], 1)}
    _check(puzzles, game_named(pack["game"]).fields)
    return dict(pack)


def _check(objects: dict[str, Any], fields: Mapping[str, Field]) -> None:
    """Raise InputError, with its place, for the first object that lacks the shape."""
    from jsonschema import Draft4Validator  # Later drafts take 1.0 for a whole number.

    validator = Draft4Validator(object_schema(fields))
    for place, value in objects.items():
        if not isinstance(value, dict):
            raise InputError(f"{place}: it must be an object. Correct it.")
        for error in validator.iter_errors(_without_nulls(value)):
            if not error.path:
                raise InputError(f"{place}: {error.message}. Add it.")
            if error.validator not in _FOR_VERIFY:
                name = str(error.path[0])
                raise InputError(
                    f"{place}: `{name}` must be {fields[name].kind.phrase}. Correct it."
                )


def _without_nulls(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


_WIDTH = 80


def pack_lines(pack: Pack, t: Translation) -> Iterator[str]:
    game, upper = game_named(pack["game"]), Language(pack["language"]).upper
    numbered = list(enumerate(pack["puzzles"], 1))
    width = len(str(len(numbered)))
    title = t.plural(
        "{game}: {count} puzzle", "{game}: {count} puzzles", len(numbered), game=t(game.title)
    )
    yield from _heading(title, "=")
    form = pack.get("form", "ordered")  # The first two releases had no other.
    shown = [game.in_form(puzzle, upper, form, t) for puzzle in pack["puzzles"]]
    guides = filter(None, dict.fromkeys(guide for _, guide in shown))
    yield from textwrap.wrap(" ".join([game.rules(rule_named(pack["moves"]), t), *guides]), _WIDTH)
    section = None
    for number, puzzle in numbered:
        # Someone's own order mixes the difficulties.
        heading = t("Puzzles") if pack.get("ordered") else t(DIFFICULTY_NAMES[puzzle["difficulty"]])
        if heading != section:
            yield from ("", *_heading(section := heading, "-"))
        yield from _entry(f"{number:>{width}}. ", shown[number - 1][0])
    if numbered:
        yield from ("", "", *_heading(t("Answers"), "="))
    for number, puzzle in numbered:
        yield from _entry(f"{number:>{width}}. ", game.answer(puzzle, upper, with_hints=True, t=t))


def _heading(text: str, rule: str) -> list[str]:
    return [text, rule * len(text), ""]


def _entry(label: str, paragraphs: list[str]) -> Iterator[str]:
    for paragraph in paragraphs:
        if len(label + paragraph) <= _WIDTH:  # Most lines are short, and `wrap` is slow.
            yield label + paragraph
        else:
            hanging = " " * (len(label) + 2)
            yield from textwrap.wrap(
                paragraph, _WIDTH, initial_indent=label, subsequent_indent=hanging
            )
        label = " " * len(label)
