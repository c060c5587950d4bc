"""The stages, in the order they run. The games bring their own."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from wordkiln._base.errors import InputError
from wordkiln._base.files import checksum
from wordkiln._base.settings import DICTIONARY, PACKS, SCHEDULE, Settings, names_in
from wordkiln._dictionary.sources import input_files
from wordkiln._games.contract import VOCABULARY, all_games, game_named
from wordkiln._runner.stage import Stage
from wordkiln._schedule.clock import changing_inputs
from wordkiln._schedule.reading import games_scheduled, ledger_path, universal_hash_in_use
from wordkiln._stages.packs import SCHEDULE_TABLE, exclusion_checksums, games_packed


def _list_checksums(settings: Settings) -> dict[str, str]:
    try:
        return {label: checksum(path) or "" for label, path in input_files(settings).items()}
    except OSError as error:
        raise InputError(
            f"Cannot read {error.filename}: {error.strerror}. Check its permissions."
        ) from error


def _stage(name: str, *declared: Any, **more: Any) -> Stage:
    return Stage(name, f"{__name__}.{name}", *declared, **more)


def _pools_of(games: Iterable[str]) -> list[str]:
    return [game_named(game).pool_stage.name for game in games]


_POOLS = {game.pool_stage.name: game.pool_stage for game in all_games()}
GRAPH_STAGES = ("dictionary", "graph", "anagrams")
"""With `stats`, the only stages that a list of transcriptions has."""

_IN_ORDER = (
    _stage(
        "dictionary",
        "Read and clean the word list.",
        settings=names_in(DICTIONARY),
        inputs=_list_checksums,
    ),
    VOCABULARY,
    _stage("graph", "Find the edit graph and its components.", ("dictionary",), ("moves",)),
    _stage("anagrams", "Find the letter classes and their arrows.", ("dictionary",), ("arrows",)),
    *(
        replace(stage, inputs=universal_hash_in_use) if game.has_universal_hash else stage
        for game in all_games()
        if (stage := game.solver_stage)
    ),
    *_POOLS.values(),
    _stage(
        "schedule",
        "Give each day its puzzles, and never change a day that has begun.",
        tuple(_POOLS),
        (*names_in(SCHEDULE), "veto"),
        changing_inputs,
        ledger_path,
        reports=("changes.csv",),
        needs_for=lambda settings: _pools_of(games_scheduled(settings)),
    ),
    _stage(
        "packs",
        "Draw a pack of puzzles for each game.",
        tuple(_POOLS),
        (*names_in(PACKS), "veto", "messages"),
        exclusion_checksums,
        consults=(SCHEDULE_TABLE,),
        needs_for=lambda settings: _pools_of(games_packed(settings)),
    ),
    _stage(
        "stats",
        "Measure the graphs and games, and write a report.",
        (*GRAPH_STAGES, *_POOLS),
        ("baseline",),
        needs_for=lambda settings: GRAPH_STAGES if settings.is_transcribed else _POOLS,
    ),
)

STAGES = {stage.name: stage for stage in _IN_ORDER}


def with_needs(names: tuple[str, ...], settings: Settings | None = None) -> list[Stage]:
    """These stages and all that they need under `settings`, or under any, in running order."""
    wanted = set(names)
    if unknown := wanted - STAGES.keys():
        raise InputError(f"{min(unknown)!r} is not a stage. They are: {', '.join(STAGES)}.")
    found = []
    for stage in reversed(STAGES.values()):
        if stage.name in wanted:
            found.append(stage.under(settings) if settings else stage)
            wanted.update(found[-1].needs)
    return found[::-1]
