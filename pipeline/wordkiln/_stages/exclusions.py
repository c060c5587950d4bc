"""The puzzles that a pack should not repeat: those of `--exclude`, and the schedule's."""

from collections.abc import Iterator
from pathlib import Path

from wordkiln._base.errors import InputError
from wordkiln._base.files import checksum
from wordkiln._base.registry import GAMES
from wordkiln._base.settings import Settings
from wordkiln._games.contract import Puzzle
from wordkiln._games.draws.named_puzzles import NamedPuzzles
from wordkiln._games.registry import game_named
from wordkiln._runner.folder import BuildFolder
from wordkiln._schedule.ledger import read_ledger

SCHEDULE_TABLE = ("schedule", "schedule.parquet")
_LEDGER_OPENING = b'{"format_version":1,"date":'


def exclusion_checksums(settings: Settings) -> dict[str, str]:
    return {str(path): checksum(path) or "" for path in _files(settings)}


def excluded(settings: Settings) -> NamedPuzzles:
    puzzles = (each for path in _files(settings) for each in _puzzles_in(path))
    return NamedPuzzles(puzzles={(game, game_named(game).identity(each)) for game, each in puzzles})


def scheduled(folder: BuildFolder) -> NamedPuzzles:
    from wordkiln._runner.output import read_table

    path = folder.last_written(*SCHEDULE_TABLE)
    rows = read_table(path).to_pylist() if path else []
    words = {(row["game"], tuple(sorted(filter(None, (row["start"], row["end"]))))) for row in rows}
    return NamedPuzzles(ids={row["puzzle_id"] for row in rows}, puzzles=words)


def _files(settings: Settings) -> Iterator[Path]:
    for path in settings.exclude:
        if not path.exists():
            raise InputError(f"There is no {path}. Check --exclude.")
        packs = sorted(file for game in GAMES for file in path.rglob(f"{game}.json"))
        if path.is_dir() and not packs:
            raise InputError(f"{path} holds no pack, such as {GAMES[0]}.json. Check --exclude.")
        yield from packs or [path]


def _puzzles_in(path: Path) -> list[tuple[str, Puzzle]]:
    from wordkiln._games.packs.files import read_pack

    if _LEDGER_OPENING in path.read_bytes()[:64] and (ledger := read_ledger(path)):
        return [each for day in ledger.days for each in day.puzzles.items()]
    pack = read_pack(path)
    return [(pack["game"], puzzle) for puzzle in pack["puzzles"]]
