"""The build's packs in their three forms, and packs from elsewhere."""

import json
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any

from wordkiln._base.errors import BuildError, InputError
from wordkiln._base.messages import counted, log
from wordkiln._puzzles.contract import Puzzle
from wordkiln._puzzles.ids import puzzle_id
from wordkiln._puzzles.pack_files import read_pack
from wordkiln._puzzles.pack_text import pack_lines
from wordkiln._verify import puzzles
from wordkiln._verify.published import Fault, Published, faults_at
from wordkiln._verify.wordiff import Referee

Pack = dict[str, Any]


def check_own_pack(build: Published, referee: Referee, game: str) -> Iterator[Fault]:
    """The JSON is checked in full, and the other two forms must say the same."""
    name = f"packs/{game}.json"
    pack = read_pack(build.out / name)
    yield from check_puzzles(build, referee, name, pack)
    for number, puzzle in enumerate(pack["puzzles"], 1):
        right_id = puzzle_id(game, build.moves, puzzle["start"], puzzle.get("end"))
        flaws = [*puzzles.uncommon(build, puzzle), *puzzles.differences(puzzle, id=right_id)]
        yield from faults_at(_place(name, number, puzzle), flaws)

    table = f"packs/{game}.parquet"
    nothing: dict[str, object] = {}
    rows = zip_longest(build.rows(table), pack["puzzles"], fillvalue=nothing)
    for number, (row, puzzle) in enumerate(rows, 1):
        if fields := [field for field in row | puzzle if row.get(field) != puzzle.get(field)]:
            yield Fault(f"{table}, row {number}", f"it differs from {name} in {', '.join(fields)}")
    text = f"packs/{game}.txt"
    for number, (line, right) in enumerate(zip_longest(build.lines(text), pack_lines(pack)), 1):
        if line != right:
            yield Fault(f"{text}, line {number}", f"it differs from {name}: {line or ''!r}")
            break  # Every later line may have shifted.


def read_outside_pack(build: Published, path: Path) -> Pack:
    """A pack with its words folded. Raises if this build cannot judge it."""
    pack, fold = read_pack(path), build.language.fold
    moves = json.loads(path.read_text("utf-8-sig")).get("moves", build.moves)
    if moves != build.moves and pack["game"] != "survival":
        raise InputError(
            f"{path} is for --moves {moves}, but the build in {build.out} has --moves "
            f"{build.moves}. Name a build with the same moves in --out."
        )
    if pack["game"] == "wordiff" and not build.manifest.is_current("wordiff"):
        raise BuildError(
            f"A Wordiff pack needs that stage. Run `wordkiln wordiff --out {build.out}`."
        )
    known = (*puzzles.WORD_FIELDS, *puzzles.CHAIN_FIELDS)
    for puzzle in pack["puzzles"]:
        for field in filter(puzzle.get, known):
            value = puzzle[field]
            puzzle[field] = [*map(fold, value)] if isinstance(value, list) else fold(value)
    obscure = [flaw for puzzle in pack["puzzles"] for flaw in puzzles.uncommon(build, puzzle)]
    if obscure:
        log.warning(
            f"{path} needs {counted(len(obscure), 'uncommon word')}; for one, {obscure[0]}."
        )
    return pack


def check_puzzles(build: Published, referee: Referee, name: str, pack: Pack) -> Iterator[Fault]:
    first_with: dict[object, int] = {}
    for number, puzzle in enumerate(pack["puzzles"], 1):
        flaws = puzzles.puzzle_flaws(build, referee, pack["game"], puzzle)
        ends = frozenset((puzzle["start"], puzzle.get("end")))
        for part, key in (("id", puzzle["id"]), ("words", ends)):
            if (first := first_with.setdefault(key, number)) != number:
                flaws.append(f"it repeats the {part} of puzzle {first}")
        yield from faults_at(_place(name, number, puzzle), flaws)


def _place(name: str, number: int, puzzle: Puzzle) -> str:
    return f"{name}, puzzle {number} ({puzzles.label(puzzle)})"
