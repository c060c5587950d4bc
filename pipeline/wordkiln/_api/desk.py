"""An editor's work on a build, for both the commands and `Build`."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import pyarrow as pa

from wordkiln._analysis.analysis import StoredBuild
from wordkiln._base.errors import InputError
from wordkiln._base.registry import GAMES
from wordkiln._base.settings import PACKS, Settings, names_in
from wordkiln._games.contract import Puzzle
from wordkiln._games.draws.starting_words import WordOrder, list_words
from wordkiln._games.registry import game_named
from wordkiln._runner.config import Request, checked, parse_span


def starting_words(build: StoredBuild, game: str, filters: Mapping[str, Any]) -> pa.Table:
    given = {name: value for name, value in filters.items() if value is not None}
    for name in given.keys() & {"length", "score", "common_score"}:
        given[name] = parse_span(name, given[name])
    given |= checked({name: given[name] for name in given.keys() & {"count", "seed"}})
    record = game_named(game)
    return list_words(record, record.open_pool(build), WordOrder(**given))


def pack(build: StoredBuild, game: str, given: Mapping[str, Any]) -> list[Puzzle]:
    """The build's own pack; or with settings, a new one."""
    from wordkiln._games.packs.files import read_pack
    from wordkiln._games.packs.writing import make_packs
    from wordkiln._stages.packs import avoided_in

    name = game_named(game).name
    values = checked({name: value for name, value in given.items() if value is not None})
    if not values:
        return list(read_pack(build.folder.file("packs", f"{name}.json"))["puzzles"])
    if unusable := values.keys() - {*names_in(PACKS), "veto"}:
        raise InputError(f"{min(unusable)!r} is not a setting of packs. Pass it to build().")
    # A row of one's own file goes to the first of these games that it fits.
    games = (name, *GAMES) if "from_" in values else (name,)
    settings = replace(_remembered(build), **values, game=games)
    drawn = make_packs(build, settings, avoided_in(build, settings))
    return drawn[name].puzzles if name in drawn else []


def days(build: StoredBuild, start: object, count: int | None) -> list[dict[str, Any]]:
    from wordkiln._schedule.reading import day_for, ledger_of, moment_for

    if count is not None and count < 1:
        raise InputError(f"The count must be 1 or more, not {count}.")
    ledger = ledger_of(_remembered(build))
    first = 1 if start is None else day_for(ledger, moment_for(str(start))).number
    return [day.solutions() for day in ledger.days[first - 1 :][:count]]


def _remembered(build: StoredBuild) -> Settings:
    return Request({"out": build.folder.out}).resolve(build.folder.manifest.settings).settings
