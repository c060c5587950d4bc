"""The stages, in the order they run. Each has a module here with a `run(job: Job)` function."""

from wordkiln._base.errors import InputError
from wordkiln._base.files import checksum
from wordkiln._base.settings import DICTIONARY, PACKS, SCHEDULE, Settings, names_in
from wordkiln._dictionary.sources import input_files
from wordkiln._runner.stage import Stage
from wordkiln._schedule.inputs import changing_inputs, ledger_path


def _list_checksums(settings: Settings) -> dict[str, str]:
    try:
        return {label: checksum(path) or "" for label, path in input_files(settings).items()}
    except OSError as error:
        raise InputError(
            f"Cannot read {error.filename}: {error.strerror}. Check its permissions."
        ) from error


_POOLS = ("ladders", "starts")

_IN_ORDER = (
    Stage(
        "dictionary",
        "Read and clean the word list.",
        settings=names_in(DICTIONARY),
        inputs=_list_checksums,
    ),
    Stage("graph", "Find the edit graph and its components.", ("dictionary",), ("moves",)),
    Stage("anagrams", "Find the letter classes and their arrows.", ("dictionary",), ("arrows",)),
    Stage("survival", "Score every word in Anagram Survival.", ("anagrams",), ("top",)),
    Stage("wordiff", "Solve Wordiff from every word.", ("graph",)),
    Stage("ladders", "Gather a pool of ladders with their best routes.", ("graph",)),
    Stage("starts", "Rate the starting words of Survival and Wordiff.", ("survival", "wordiff")),
    Stage("packs", "Draw a pack of puzzles for each game.", _POOLS, names_in(PACKS)),
    Stage(
        "schedule",
        "Give each day its puzzles, and never change a day that has begun.",
        _POOLS,
        names_in(SCHEDULE),
        changing_inputs,
        ledger_path,
    ),
    Stage("stats", "Measure the graphs and games, and write a report.", _POOLS),
)

STAGES = {stage.name: stage for stage in _IN_ORDER}


def with_needs(names: tuple[str, ...]) -> list[Stage]:
    """These stages and all that they depend on, in running order."""
    wanted = set(names)
    if unknown := wanted - STAGES.keys():
        raise InputError(f"{min(unknown)!r} is not a stage. They are: {', '.join(STAGES)}.")
    for stage in reversed(STAGES.values()):
        if stage.name in wanted:
            wanted.update(stage.needs)
    return [stage for stage in STAGES.values() if stage.name in wanted]
