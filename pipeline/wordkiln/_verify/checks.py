"""Running the checks, so that one unreadable file hides no other fault."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from wordkiln._base.errors import WordkilnError
from wordkiln._base.messages import counted, log
from wordkiln._base.registry import GAMES
from wordkiln._games.contract import all_games
from wordkiln._runner.folder import BuildFolder
from wordkiln._verify import files, packs, tables
from wordkiln._verify.published import BuildFiles, Fault
from wordkiln._verify.puzzles import checks_of
from wordkiln._verify.schedule import check_schedule

Check = Callable[[], Iterable[Fault]]

_LARGE_LIST = 500_000
# What a damaged file can raise, from its reader or from code that trusts its shape.
_DAMAGE = (
    *(OSError, EOFError, ValueError, LookupError, TypeError, AttributeError),
    *(pa.ArrowException, WordkilnError),
)


class Verdict(NamedTuple):
    """The faults of one stage or pack. `skipped` says why it was not checked, if it was not."""

    name: str
    faults: list[Fault]
    skipped: str | None = None


def verify_build(out: Path, ledger: Path, moment: int) -> Iterator[Verdict]:
    """A verdict for each stage. `moment` tells the schedule's future days from its past."""
    build = BuildFiles(out)
    has_words = not _run("dictionary", partial(_open_dictionary, build))
    for stage, checks in _checks(build, ledger, moment).items():
        if stage not in build.manifest.stages:
            yield Verdict(stage, [], "not built")
            continue
        faults = list(files.check_checksums(build, stage))
        if not has_words and stage != "dictionary":
            yield Verdict(stage, faults, "the dictionary cannot be read")
            continue
        if not build.manifest.is_current(stage):
            log.warning(
                f"The {stage} stage is out of date. It is checked against the present list."
            )
        # The schedule's files are held against the ledger, where past days may show anything.
        for name in build.files(stage) if stage != "schedule" else ():
            faults += _run(name, partial(files.check_blocked, build, name))
        for check in checks:
            faults += _run(stage, check)
        yield Verdict(stage, faults)


def verify_pack(out: Path, path: Path) -> Verdict:
    """Check any pack against a build's dictionary, which must be intact."""
    build = BuildFiles(out)
    folder = BuildFolder(out, build.manifest)
    for name in ("words.parquet", "blocked.parquet"):
        folder.file("dictionary", name)
    pack = packs.read_outside_pack(build, path)
    check = partial(packs.check_puzzles, build, str(path), pack)
    return Verdict(f"{path} ({counted(len(pack['puzzles']), 'puzzle')})", _run(str(path), check))


def _checks(build: BuildFiles, ledger: Path, moment: int) -> dict[str, list[Check]]:
    packed = build.files("packs") if "packs" in build.manifest.stages else []
    checks: dict[str, list[Check]] = {
        "dictionary": [partial(tables.check_dictionary, build)],
        "graph": [partial(tables.check_graph, build)],
        "anagrams": [partial(tables.check_anagrams, build)],
        **{game.solver_stage.name: [] for game in all_games() if game.solver_stage},
        **{game.pool_stage.name: [] for game in all_games()},
        "packs": [
            partial(packs.check_own_pack, build, game)
            for game in GAMES
            if f"packs/{game}.json" in packed
        ],
        "schedule": [partial(check_schedule, build, ledger, moment)],
        "stats": [partial(tables.check_stats, build)],
    }
    for game in GAMES:
        for stage, check in checks_of(game).STAGES.items():
            checks[stage].append(partial(check, build))
    return checks


def _open_dictionary(build: BuildFiles) -> list[Fault]:
    if len(build.letters) > _LARGE_LIST:
        log.warning(
            f"Plain code needs much time and memory for {counted(len(build.letters), 'word')}."
        )
    return []


def _run(where: str, check: Check) -> list[Fault]:
    faults: list[Fault] = []
    try:
        faults.extend(check())
    except _DAMAGE as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        faults.append(Fault(where, f"it could not be checked to the end: {cause}"))
    return faults
