"""The build's packs in each of their forms, and packs from elsewhere."""

import csv
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from wordkiln._base.errors import BuildError, InputError
from wordkiln._base.messages import counted, log
from wordkiln._base.table_files import as_typed
from wordkiln._games.contract import game_named
from wordkiln._games.fields import WORD, WORDS
from wordkiln._graphs.moves import rule_named
from wordkiln._puzzles.pack_files import Pack, pack_lines, read_pack
from wordkiln._puzzles.sheets import pack_sheet
from wordkiln._verify import puzzles
from wordkiln._verify.published import BuildFiles, Fault, faults_at


def check_own_pack(build: BuildFiles, game: str) -> Iterator[Fault]:
    """The JSON is checked in full, and the other forms must say the same."""
    name = f"packs/{game}.json"
    pack = read_pack(build.out / name)
    yield from check_puzzles(build, name, pack)
    for number, puzzle in enumerate(pack["puzzles"], 1):
        right_id = game_named(game).puzzle_id(rule_named(build.moves), puzzle)
        flaws = [] if pack.get("ordered") else list(puzzles.uncommon(build, game, puzzle))
        flaws += puzzles.differences(puzzle, id=right_id)
        yield from faults_at(_place(name, pack, number), flaws)

    table = f"packs/{game}.parquet"
    nothing: dict[str, object] = {}
    rows = zip_longest(build.rows(table), pack["puzzles"], fillvalue=nothing)
    for number, (row, puzzle) in enumerate(rows, 1):
        if fields := [field for field in row | puzzle if row.get(field) != puzzle.get(field)]:
            yield Fault(f"{table}, row {number}", f"it differs from {name} in {', '.join(fields)}")
    if (sheet := f"packs/{game}.csv") in build.files("packs"):
        with (build.out / sheet).open(encoding="utf-8-sig", newline="") as file:
            typed = [{k: as_typed(v) for k, v in row.items() if v} for row in csv.DictReader(file)]
        due = [{k: v for k, v in row.items() if v} for row in pack_sheet(pack).to_pylist()]
        for number, (row, right_row) in enumerate(zip_longest(typed, due), 1):
            if row != right_row:
                yield Fault(f"{sheet}, row {number}", f"it differs from {name}")
    text = f"packs/{game}.txt"
    lines = zip_longest(build.lines(text), pack_lines(pack, build.translation))
    for number, (line, right) in enumerate(lines, 1):
        if line != right:
            yield Fault(f"{text}, line {number}", f"it differs from {name}: {line or ''!r}")
            break  # Every later line may have shifted.


def read_outside_pack(build: BuildFiles, path: Path) -> Pack:
    """A pack with its words folded. Raises if this build cannot judge it."""
    pack, fold = read_pack(path, build.moves), build.language.fold
    game, moves = game_named(pack["game"]), pack["moves"]
    if moves != build.moves and game.follows_moves:
        raise InputError(
            f"{path} is for --moves {moves}, but the build in {build.out} has --moves "
            f"{build.moves}. Name a build with the same moves in --out."
        )
    for stage in puzzles.checks_of(game.name).NEEDS:
        if not build.manifest.is_current(stage):
            raise BuildError(
                f"This pack needs the {stage} stage. Run `wordkiln {stage} --out {build.out}`."
            )
    worded = [name for name, field in game.fields.items() if field.kind in (WORD, WORDS)]
    obscure: list[str] = []
    for puzzle in pack["puzzles"]:
        for name in filter(puzzle.get, worded):
            value = puzzle[name]
            puzzle[name] = [*map(fold, value)] if isinstance(value, list) else fold(value)
        obscure += puzzles.uncommon(build, game.name, puzzle)
    if obscure:
        log.warning(
            f"{path} needs {counted(len(obscure), 'uncommon word')}; for one, {obscure[0]}."
        )
    return pack


def check_puzzles(build: BuildFiles, name: str, pack: Pack) -> Iterator[Fault]:
    first_with: dict[object, int] = {}
    for number, puzzle in enumerate(pack["puzzles"], 1):
        flaws = puzzles.puzzle_flaws(build, pack["game"], puzzle)
        ends = game_named(pack["game"]).identity(puzzle)
        for part, key in (("id", puzzle["id"]), ("words", ends)):
            if (first := first_with.setdefault((part, key), number)) != number:
                flaws.append(f"it repeats the {part} of puzzle {first}")
        yield from faults_at(_place(name, pack, number), flaws)


def _place(name: str, pack: Pack, number: int) -> str:
    label = game_named(pack["game"]).label(pack["puzzles"][number - 1])
    return f"{name}, puzzle {number} ({label})"
