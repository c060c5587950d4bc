"""A pack as a spreadsheet's table, and a table of someone's own puzzles as packs."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import pyarrow as pa

from wordkiln._base.errors import InputError, WordkilnError
from wordkiln._base.messages import counted
from wordkiln._base.registry import GAMES
from wordkiln._base.table_files import as_typed
from wordkiln._games.contract import Game, Puzzle, all_games, game_named
from wordkiln._games.fields import BETWEEN_WORDS, WORDS, fields_in_use
from wordkiln._games.pool import Pool
from wordkiln._puzzles.pack_files import Pack

Cells = dict[str, str]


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
        if isinstance(value, dict):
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
    path: Path, pools: Mapping[str, Pool], games: Sequence[str], form: str = ""
) -> dict[str, list[Puzzle]]:
    """Each game's puzzles, in the table's order. Raises InputError, naming every bad row.

    A row that names no game is of the first of `games`, or of all, that takes so many words.
    """
    puzzles: dict[str, list[Puzzle]] = defaultdict(list)
    line_of: dict[object, int] = {}
    faults = []
    for line, cells in _rows(path):
        try:
            text = f"{cells.get('start', '')} {cells.get('end', '')}"
            words = [word for word in BETWEEN_WORDS.split(text) if word]
            words = [words[0], words[2]] if words[1:2] == ["to"] and len(words) == 3 else words
            game = _game_of(cells.get("game", "").lower(), len(words), games)
            puzzle = pools[game.name].make(*words, cells=cells)
            if misfit := game.misfit(puzzle, form):
                raise InputError(f"It cannot be --form {form}: {misfit}.")
            if (first := line_of.setdefault((game.name, game.identity(puzzle)), line)) != line:
                raise InputError(f"It repeats the puzzle of line {first}.")
            puzzles[game.name].append(puzzle)
        except WordkilnError as error:
            faults.append(f"line {line}: {error}")
    if faults:
        summary = f"{path} has {counted(len(faults), 'bad row')}, so no pack was made:"
        raise InputError("\n  ".join([summary, *faults]))
    if not puzzles:
        raise InputError(f"{path} holds no puzzles. Put a start, or a pair, on each line.")
    return puzzles


def _game_of(named: str, words: int, games: Sequence[str]) -> Game:
    choices = [game_named(named)] if named else [*map(game_named, games)] or all_games()
    for game in choices:
        if len(game.heading) == words:
            return game
    wanted = " or ".join(dict.fromkeys(counted(len(game.heading), "word") for game in choices))
    kind = f"{choices[0].name} puzzle" if len(choices) == 1 else "puzzle"
    raise InputError(f"A {kind} takes {wanted}, not {words}.")


def _rows(path: Path) -> Iterator[tuple[int, Cells]]:
    """Cells by heading. With no heading, a row is its words, and may begin with its game."""
    from wordkiln._dictionary.readers.tables import PAIR_HEADINGS, find_columns, read_rows

    rows = [(line, cells) for line, cells in read_rows(path) if not cells[0].startswith("#")]
    starts = (*PAIR_HEADINGS["start"], "pair", "word", "puzzle")
    wanted = {**PAIR_HEADINGS, "start": starts, "game": ("game",), "topic": ("topic", "theme")}
    columns = find_columns(rows, wanted, ["start"], path)
    if columns is None:
        for line, cells in rows:
            # LADDER is a word too, so `ladder,rung` is a pair.
            words = len(BETWEEN_WORDS.split(" ".join(cells[1:]))) if cells[1:] else 0
            name = cells[0].lower()
            is_named = name in GAMES and words == len(game_named(name).heading)
            yield line, {"game": cells[0] * is_named, "start": " ".join(cells[is_named:])}
        return
    names = [re.sub(r"\W+", "_", heading.lower()) for heading in columns.headings]
    for line, parts in columns.rows:
        cells = parts if len(names) > 1 else [" ".join(parts)]
        found = {name: columns.cell(cells, name) for name in wanted}
        every = dict(zip(names, cells, strict=False)) | found
        yield line, {name: " ".join(as_typed(cell).split()) for name, cell in every.items()}
