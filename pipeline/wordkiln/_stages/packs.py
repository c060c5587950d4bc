"""A pack of puzzles for each game, without those that are vetoed, excluded or scheduled."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from wordkiln._base.errors import InputError
from wordkiln._base.files import checksum
from wordkiln._base.registry import GAMES
from wordkiln._base.settings import Settings
from wordkiln._games.contract import Puzzle, game_named
from wordkiln._schedule.ledger import read_ledger
from wordkiln._schedule.reading import puzzles_on_days

# Every build imports this module to see what has changed, so the heavy imports come late.
if TYPE_CHECKING:
    from wordkiln._analysis.analysis import Job, StoredBuild
    from wordkiln._puzzles.packs import Avoided

SCHEDULE_TABLE = ("schedule", "schedule.parquet")
_LEDGER_OPENING = b'{"format_version":1,"date":'


def run(job: "Job") -> None:
    from wordkiln._puzzles.packs import write_packs

    write_packs(job.build, job.settings, job.output, avoided_in(job.build, job.settings))


def avoided_in(build: "StoredBuild", settings: Settings) -> "Avoided":
    from wordkiln._puzzles.packs import Avoided
    from wordkiln._puzzles.vetoes import Vetoes
    from wordkiln._runner.output import read_table

    excluded, scheduled = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    for game, puzzle in (each for path in _excluded_files(settings) for each in _puzzles_in(path)):
        excluded[game].add(game_named(game).identity(puzzle))
    table = build.folder.last_written(*SCHEDULE_TABLE)
    for row in read_table(table).to_pylist() if table else ():
        heading = " ".join(sorted(filter(None, (row["start"], row["end"]))))
        scheduled[row["game"]] |= {row["puzzle_id"], heading}
    on_days = partial(puzzles_on_days, settings)
    return Avoided(Vetoes(settings.veto, build), excluded, scheduled, on_days)


def games_packed(settings: Settings) -> tuple[str, ...]:
    """A row of --from may name any game."""
    return GAMES if settings.from_ else settings.game or GAMES


def exclusion_checksums(settings: Settings) -> dict[str, str]:
    return {str(path): checksum(path) or "" for path in _excluded_files(settings)}


def _excluded_files(settings: Settings) -> Iterator[Path]:
    for path in settings.exclude:
        if not path.exists():
            raise InputError(f"There is no {path}. Check --exclude.")
        packs = sorted(file for game in GAMES for file in path.rglob(f"{game}.json"))
        if path.is_dir() and not packs:
            raise InputError(f"{path} holds no pack, such as {GAMES[0]}.json. Check --exclude.")
        yield from packs or [path]


def _puzzles_in(path: Path) -> list[tuple[str, Puzzle]]:
    from wordkiln._puzzles.pack_files import read_pack

    if _LEDGER_OPENING in path.read_bytes()[:64] and (ledger := read_ledger(path)):
        return [each for day in ledger.days for each in day.puzzles.items()]
    pack = read_pack(path)
    return [(pack["game"], puzzle) for puzzle in pack["puzzles"]]
