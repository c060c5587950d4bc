"""The stages, in the order they run. Each game declares its own solver and pool stages."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from wordkiln._base.errors import InputError
from wordkiln._base.files import checksum
from wordkiln._base.registry import GAMES
from wordkiln._base.settings import DICTIONARY, PACKS, SCHEDULE, Settings, names_in
from wordkiln._dictionary.sources import input_files
from wordkiln._games.contract import VOCABULARY, all_games, game_named
from wordkiln._runner.stage import Stage
from wordkiln._schedule.clock import changing_inputs
from wordkiln._schedule.hashes import UNIVERSAL_GAME
from wordkiln._schedule.reading import games_scheduled, ledger_path, universal_hash_in_use
from wordkiln._stages.packs import SCHEDULE_TABLE, exclusion_checksums, games_packed


def _word_list_checksums(settings: Settings) -> dict[str, str]:
    try:
        return {label: checksum(path) or "" for label, path in input_files(settings).items()}
    except OSError as error:
        raise InputError(
            f"Cannot read {error.filename}: {error.strerror}. Check its permissions."
        ) from error


def _stage(name: str, help: str, **fields: Any) -> Stage:
    """A stage whose code is the module of its name in this folder."""
    return Stage(name, f"{__name__}.{name}", help, **fields)


def _stages_of(names: Iterable[str]) -> tuple[str, ...]:
    """The stages that solve these games and gather their pools."""
    stages = (each for game in map(game_named, names) for each in game.stages)
    return tuple(dict.fromkeys(stage.name for stage in stages))


_SOLVERS = {stage.name: stage for game in all_games() if (stage := game.solver_stage)}
_POOLS = {game.pool_stage.name: game.pool_stage for game in all_games()}
_GAME_STAGES = _stages_of(GAMES)
GRAPH_STAGES = ("dictionary", "graph", "anagrams")
"""A list of pronunciations has no games, so it has only these stages and `stats`."""

_IN_ORDER = (
    _stage(
        "dictionary",
        "Read and clean the word list.",
        settings=names_in(DICTIONARY),
        inputs=_word_list_checksums,
    ),
    VOCABULARY,
    _stage(
        "graph",
        "Find the edit graph and its components.",
        needs=("dictionary",),
        settings=("moves",),
    ),
    _stage(
        "anagrams",
        "Group the anagrams, and find which groups fit inside which.",
        needs=("dictionary",),
        settings=("arrows",),
    ),
    # Under the universal hash, survival's starting_words.txt leaves out no word, so it is an input.
    *(
        replace(stage, inputs=universal_hash_in_use) if name == UNIVERSAL_GAME else stage
        for name, stage in _SOLVERS.items()
    ),
    *_POOLS.values(),
    _stage(
        "schedule",
        "Give each day its puzzles, and never change a day that has begun.",
        needs=_GAME_STAGES,
        settings=(*names_in(SCHEDULE), "veto"),
        inputs=changing_inputs,
        user_file=ledger_path,
        reports=("changes.csv",),
        needs_for=lambda settings: _stages_of(games_scheduled(settings)),
    ),
    _stage(
        "packs",
        "Draw a pack of puzzles for each game.",
        needs=_GAME_STAGES,
        settings=(*names_in(PACKS), "veto", "messages"),
        inputs=exclusion_checksums,
        consults=(SCHEDULE_TABLE,),
        needs_for=lambda settings: _stages_of(games_packed(settings)),
    ),
    _stage(
        "stats",
        "Measure the graphs and games, and write a report.",
        needs=(*GRAPH_STAGES, *_GAME_STAGES),
        settings=("baseline",),
        needs_for=lambda settings: GRAPH_STAGES if settings.is_transcribed else _GAME_STAGES,
    ),
)

STAGES = {stage.name: stage for stage in _IN_ORDER}


def with_needs(
    names: tuple[str, ...], settings: Settings | None = None, built: Collection[str] = ()
) -> list[Stage]:
    """These stages and all that they need, in running order. `settings` may narrow the needs.

    Survival and Wordiff share the pool stage `starts`, which needs both their solvers. A survival
    schedule should not solve Wordiff. So a stage that is not itself among `names` brings in only
    the solvers that are wanted anyway, or that the folder has `built` before.
    """
    wanted = set(names)
    if unknown := wanted - STAGES.keys():
        raise InputError(f"{min(unknown)!r} is not a stage. They are: {', '.join(STAGES)}.")
    found = []
    for stage in reversed(STAGES.values()):
        if stage.name in wanted:
            needs = stage.needs_for(settings) if settings and stage.needs_for else stage.needs
            unwanted = set() if stage.name in names else _SOLVERS.keys() - wanted - set(built)
            found.append(replace(stage, needs=tuple(n for n in needs if n not in unwanted)))
            wanted.update(found[-1].needs)
    return found[::-1]
