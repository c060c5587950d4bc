"""Starting words, packs and days of a build, for both the commands and `Build`."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import pyarrow as pa

from wordkiln._analysis.analysis import StoredBuild
from wordkiln._base.errors import InputError
from wordkiln._base.registry import GAMES
from wordkiln._base.settings import PACKS, names_in
from wordkiln._games.contract import Puzzle, game_named
from wordkiln._games.pool import open_pool
from wordkiln._puzzles.starting_words import WordsRequest, list_words
from wordkiln._runner.config import checked, parse_span


def starting_words(build: StoredBuild, game: str, filters: Mapping[str, Any]) -> pa.Table:
    given = {name: value for name, value in filters.items() if value is not None}
    for name in given.keys() & {"length", "score", "common_score"}:
        given[name] = parse_span(name, given[name])
    given |= checked({name: given[name] for name in given.keys() & {"count", "seed"}})
    return list_words(open_pool(game_named(game), build), WordsRequest(**given))


def pack(build: StoredBuild, game: str, given: Mapping[str, Any]) -> list[Puzzle]:
    """The build's own pack; or with settings, a new one."""
    from wordkiln._puzzles.pack_files import read_pack
    from wordkiln._puzzles.packs import make_packs
    from wordkiln._stages.packs import avoided_in

    name = game_named(game).name
    values = checked({name: value for name, value in given.items() if value is not None})
    if not values:
        return list(read_pack(build.folder.file("packs", f"{name}.json"))["puzzles"])
    if unusable := values.keys() - {*names_in(PACKS), "veto"}:
        raise InputError(f"{min(unusable)!r} is not a setting of packs. Pass it to build().")
    # A row of one's own file goes to the first of these games that it fits.
    games = (name, *GAMES) if "from_" in values else (name,)
    settings = replace(build.folder.settings, **values, game=games)
    drawn = make_packs(build, settings, avoided_in(build, settings))
    return drawn[name].puzzles if name in drawn else []


def days(build: StoredBuild, start: object, count: int | None) -> list[dict[str, Any]]:
    from wordkiln._schedule.reading import day_for, ledger_of, moment_for

    if count is not None and count < 1:
        raise InputError(f"The count must be 1 or more, not {count}.")
    ledger = ledger_of(build.folder.settings)
    first = 1 if start is None else day_for(ledger, moment_for(str(start))).number
    return [day.solutions() for day in ledger.days[first - 1 :][:count]]
