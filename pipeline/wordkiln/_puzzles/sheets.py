"""A pack as a spreadsheet's table, and a table of someone's own puzzles as packs."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import pyarrow as pa

from wordkiln._base.errors import InputError
from wordkiln._dictionary.readers.records import Record
from wordkiln._games.contract import Game, Puzzle, game_named
from wordkiln._games.fields import SPELLINGS, WORDS, fields_in_use, words_in
from wordkiln._games.pool import Pool
from wordkiln._puzzles.naming import Known, name_of, read_puzzle_sheet
from wordkiln._puzzles.pack_files import Pack


def pack_sheet(pack: Pack) -> pa.Table:
    """A row of text for each puzzle. Each clue, and each goal, has a column to itself."""
    game = game_named(pack["game"])
    rows = [{"game": game.name, **dict(_cells(game, puzzle))} for puzzle in pack["puzzles"]]
    names = dict.fromkeys(["game", "id", *game.heading, *(name for row in rows for name in row)])
    numbered = sorted(names, key=lambda name: name[-1].isdigit())
    return pa.table(
        {name: pa.array([row.get(name) for row in rows], pa.string()) for name in numbered}
    )


def _cells(game: Game, puzzle: Puzzle) -> Iterator[tuple[str, str]]:
    for name, field in fields_in_use(game.fields, puzzle).items():
        value = puzzle.get(name)
        if field.kind is SPELLINGS:
            yield name, " ".join((value or {}).values())
        elif isinstance(value, dict):
            yield from ((part, str(each)) for part, each in value.items())
        elif not isinstance(value, list):
            if value is not None or "items" not in field.kind.schema:
                yield name, "" if value is None else str(value)
        elif field.kind is WORDS:
            yield name, " ".join(value)
        elif all(isinstance(each, str) for each in value):
            yield from (
                (f"{name.removesuffix('s')}_{at}", each) for at, each in enumerate(value, 1)
            )
        else:
            yield name, " ".join("/".join(each) for each in value)


def read_own_puzzles(
    path: Path, pools: Mapping[str, Pool], known: Known, games: Sequence[str], form: str = ""
) -> dict[str, list[Puzzle]]:
    """Each game's puzzles, in the table's order. Raises InputError, naming every bad row."""
    sheet = read_puzzle_sheet(path, one_heading_is_enough=True)
    build = next(iter(pools.values())).build
    puzzles: dict[str, list[Puzzle]] = defaultdict(list)
    first_rows: dict[object, Record] = {}

    def add(record: Record) -> None:
        game, words, cells = name_of(record, build, games, known)
        puzzle = pools[game.name].make(*words, cells=cells)
        if misfit := game.misfit(puzzle, form):
            raise InputError(f"It cannot be --form {form}: {misfit}.")
        if cells["id"] not in ("", puzzle["id"]) and not known.get(cells["id"]):
            sheet.warn(record, f"the id {cells['id']} is unknown, so the row's words were used.")
        route = words_in(build.lexicon.language.fold(cells.get("solution", "")))
        if (*route[:1], *route[-1:]) == words and route != puzzle["solution"]:
            sheet.warn(record, f"its route is no shortest one, so one of {puzzle['par']} is given.")
        first = first_rows.setdefault((game.name, game.identity(puzzle)), record)
        if first is record:
            puzzles[game.name].append(puzzle)
        elif cells.get("date"):  # A long schedule may use a puzzle twice.
            sheet.warn(record, f"left out, as it repeats the puzzle of {first.place}.")
        else:
            raise InputError(f"It repeats the puzzle of {first.place}.")

    sheet.each(add)
    if not puzzles:
        raise InputError(f"{path} holds no puzzles. Put a start, or a pair, on each line.")
    return puzzles
