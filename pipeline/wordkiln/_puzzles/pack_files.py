"""A pack as JSON and Parquet, and the checks on one that is read back."""

import json
from pathlib import Path
from typing import Any

import pyarrow as pa

from wordkiln._base.errors import InputError
from wordkiln._base.settings import DIFFICULTIES, GAMES, RULES, SIZES
from wordkiln._puzzles.contract import Puzzle

FORMAT_VERSION = 1

_TEXT, _NUMBER, _FLAG = pa.string(), pa.int64(), pa.bool_()
_WORDS = pa.list_(_TEXT)
_SHARED = {"id": _TEXT, "start": _TEXT, "difficulty": _TEXT}
_FIELDS = {
    "ladder": {
        **_SHARED,
        "end": _TEXT,
        "par": _NUMBER,
        "solution": _WORDS,
        "shortest_routes": _NUMBER,
        "detour": _NUMBER,
        "rarest_word": _TEXT,
    },
    "survival": {
        **_SHARED,
        "size": _TEXT,
        "max_score": _NUMBER,
        "solution": _WORDS,
        "common_score": _NUMBER,
        "common_solution": _WORDS,
        "clues": pa.list_(_WORDS),
    },
    "wordiff": {
        **_SHARED,
        "first_player_wins": _FLAG,
        "winning_move": _TEXT,
        "common_replies": _NUMBER,
    },
}
_OPTIONAL = ("shortest_routes", "detour", "rarest_word", "common_replies", "winning_move")
_CHOICES = {"difficulty": DIFFICULTIES, "size": SIZES}
_DESCRIPTIONS = {
    _TEXT: "text",
    _NUMBER: "a whole number",
    _FLAG: "true or false",
    _WORDS: "a list of words",
    pa.list_(_WORDS): "a list of lists of patterns",
}


def pack_of(game: str, language: str, moves: str, puzzles: list[Puzzle]) -> dict[str, Any]:
    return {
        "format_version": FORMAT_VERSION,
        "game": game,
        "language": language,
        "moves": moves,
        "puzzles": puzzles,
    }


def pack_table(pack: dict[str, Any]) -> pa.Table:
    """A row for each puzzle and a column for each field."""
    return pa.Table.from_pylist(pack["puzzles"], pa.schema(_FIELDS[pack["game"]]))


def read_pack(path: Path) -> dict[str, Any]:
    """A pack of ours or anyone's, with `language` and `moves` filled in if it lacks them.

    Only its shape is checked, not its answers. Raises InputError.
    """
    try:
        pack = json.loads(path.read_text("utf-8-sig"))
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
    pack = {"language": "en", "moves": "edit", **pack}
    for name, choices in (("game", GAMES), ("moves", RULES["moves"].choices)):
        if pack.get(name) not in choices:
            raise InputError(f"{path}: `{name}` must be {' or '.join(choices)}. Correct it.")
    if not _fits(pack["language"], _TEXT):
        raise InputError(f"{path}: `language` must be a code such as en. Correct it.")
    for number, puzzle in enumerate(pack["puzzles"], 1):
        if flaw := _flaw(pack["game"], puzzle):
            raise InputError(f"{path}, puzzle {number}: {flaw}. Correct it.")
    return dict(pack)


def _flaw(game: str, puzzle: Any) -> str | None:
    if not isinstance(puzzle, dict):
        return "it must be an object"
    for name, kind in _FIELDS[game].items():
        value = puzzle.get(name)
        if value is None:
            if name not in _OPTIONAL:
                return f"`{name}` is missing"
        elif name in _CHOICES and value not in _CHOICES[name]:
            return f"`{name}` must be {' or '.join(_CHOICES[name])}"
        elif not _fits(value, kind) or (kind == _WORDS and not value):
            return f"`{name}` must be {_DESCRIPTIONS[kind]}"
    if game == "wordiff":
        puzzle.setdefault("winning_move", None)
    return None


def _fits(value: Any, kind: pa.DataType) -> bool:
    if pa.types.is_list(kind):
        return isinstance(value, list) and all(_fits(item, kind.value_type) for item in value)
    if kind == _TEXT:
        # JSON can spell half of a surrogate pair, which nothing can print.
        return isinstance(value, str) and value.encode(errors="ignore").decode() == value != ""
    return type(value) is (bool if kind == _FLAG else int)
