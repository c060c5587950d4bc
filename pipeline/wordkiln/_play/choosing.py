"""Finding a published puzzle to play: a day's, or a pack's."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from wordkiln._base.errors import InputError
from wordkiln._puzzles.contract import Puzzle
from wordkiln._puzzles.pack_files import read_pack
from wordkiln._runner.config import Request
from wordkiln._runner.folder import BuildFolder
from wordkiln._schedule.reading import day_for, moment_for, open_ledger


def daily_puzzle(game: str, flags: Mapping[str, Any], date: str | None) -> tuple[str, Puzzle]:
    """The title and puzzle of a day, by default the present one."""
    day = day_for(open_ledger(flags), moment_for(date or flags.get("today")))
    if game not in day.puzzles:
        raise InputError(f"The schedule has no {game} puzzle for {day.date}. Name your own words.")
    return f"No. {day.number}, {day.date}", day.puzzles[game]


def pack_puzzle(
    game: str, flags: Mapping[str, Any], wanted: str, path: Path | None
) -> tuple[str, Puzzle]:
    """The title and puzzle with an id, or the beginning of one, in a pack file or the build's."""
    path = path or BuildFolder.open(Request.of(flags).out).file("packs", f"{game}.json")
    pack = read_pack(path)
    if pack["game"] != game:
        raise InputError(f"{path} is a {pack['game']} pack. Use `wordkiln play {pack['game']}`.")
    alike = [each for each in pack["puzzles"] if str(each["id"]).startswith(wanted)]
    found = [each for each in alike if str(each["id"]) == wanted][:1] or alike
    if not found:
        raise InputError(f"{path} has no puzzle with the id {wanted!r}. Check --id and --pack.")
    if len(found) > 1:
        raise InputError(f"{len(found)} ids in {path} begin with {wanted!r}. Give more of the id.")
    return f"Puzzle {found[0]['id']}", found[0]
