"""The puzzles as the browser loads them: what a player may see, and no answers."""

from typing import Any

import numpy as np

from wordkiln._base.errors import InputError, NoRouteError
from wordkiln._base.messages import counted, log
from wordkiln._base.settings import SIZES
from wordkiln._languages.language import Language, split_letters
from wordkiln._puzzles.contract import Pool, Puzzle
from wordkiln._puzzles.pools import open_pool
from wordkiln._puzzles.survival.choice import size_of
from wordkiln._schedule.day import Day
from wordkiln._stored import StoredBuild

GAMES = ("ladder", "survival")
EXTRAS_OF_A_SIZE = 100
_MILLISECONDS_IN_HOUR = 3_600_000
_TARGETS = ("par", "max_score", "common_score")
_SHOWN = ("id", "start", "end", "difficulty", *_TARGETS)


def puzzle_data(build: StoredBuild, days: list[Day], scheduled: list[Day]) -> dict[str, Any]:
    """The rules, these `days`, and extra games that are on none of the `scheduled` days."""
    pools = {game: open_pool(build, game) for game in GAMES}
    shown = [_day(day, pools) for day in days]
    _warn_of_gaps(shown)
    _warn_of_changes(shown)
    return {
        "language": language_rules(build.lexicon.language),
        "moves": build.moves,
        "days": shown,
        "extras": _extras(pools["survival"], scheduled),
    }


def language_rules(language: Language) -> dict[str, Any]:
    return {
        "code": language.code.replace("_", "-"),
        "fold_accents": language.fold_accents,
        "own": language.alphabet.own,
        "dotless_i": language.alphabet.dotless_i,
    }


def _day(day: Day, pools: dict[str, Pool]) -> dict[str, Any]:
    games = (game for game in GAMES if game in day.puzzles)
    return {
        "date": day.date,
        "number": day.number,
        "opens": day.start * _MILLISECONDS_IN_HOUR,
        "closes": day.end * _MILLISECONDS_IN_HOUR,
        "puzzles": {game: _honoured(day.puzzles[game], pools[game]) for game in games},
    }


def _shown(puzzle: Puzzle) -> Puzzle:
    return {name: puzzle[name] for name in _SHOWN if name in puzzle}


def _honoured(puzzle: Puzzle, pool: Pool) -> Puzzle:
    """A scheduled puzzle as the present list allows it. The ledger's past days never change."""
    if pool.fault(puzzle) is None:
        return _shown(puzzle)
    try:
        present = pool.make(puzzle["start"], puzzle.get("end"))
    except (InputError, NoRouteError):
        # Its words may be the very ones that were blocked.
        return {"id": puzzle["id"], "withdrawn": True}
    changed = {name: present[name] for name in _TARGETS if present.get(name) != puzzle.get(name)}
    return _shown(puzzle) | changed | ({"revised": True} if changed else {})


def _warn_of_gaps(days: list[dict[str, Any]]) -> None:
    for game in GAMES:
        if dates := [day["date"] for day in days if game not in day["puzzles"]]:
            log.warning(
                f"The schedule has no {game} puzzle on {_some(dates, 'day')}, and the site says "
                "so. The summary of `wordkiln schedule` gives the cause."
            )


def _warn_of_changes(days: list[dict[str, Any]]) -> None:
    outcomes = {"revised": "shows with new targets", "withdrawn": "marks as withdrawn"}
    for mark, outcome in outcomes.items():
        dates = [day["date"] for day in days for each in day["puzzles"].values() if mark in each]
        if dates:
            log.warning(
                f"The word list has changed under {_some(dates, 'puzzle')}, "
                f"which the site {outcome}."
            )


def _some(dates: list[str], noun: str) -> str:
    span = " to ".join(sorted({dates[0], dates[-1]}))
    return f"{counted(len(dates), noun)} ({span})"


def _extras(pool: Pool, scheduled: list[Day]) -> dict[str, list[Puzzle]]:
    """Survival games of each size, none of them with the letters of a daily one."""
    dailies = (day.puzzles["survival"] for day in scheduled if "survival" in day.puzzles)
    taken = {_letters(puzzle["start"]) for puzzle in dailies}
    extras: dict[str, list[Puzzle]] = {size: [] for size in SIZES}
    # An id is a hash, so this order is a shuffle that a rerun repeats.
    candidates = sorted(pool.candidates)
    sizes = size_of(np.array([len(split_letters(each.start)) for each in candidates], np.int32))
    for candidate, place in zip(candidates, sizes, strict=True):
        games = extras[SIZES[place]]
        if len(games) < EXTRAS_OF_A_SIZE and _letters(candidate.start) not in taken:
            games.append(_shown(pool.puzzle(candidate)))
    if missing := " or ".join(size for size in SIZES if not extras[size]):
        log.warning(
            f"The site offers no extra {missing} games: the pool has none to spare. "
            "A longer word list would give some, as may a schedule of fewer --days."
        )
    return {size: games for size, games in extras.items() if games}


def _letters(word: str) -> tuple[str, ...]:
    return tuple(sorted(split_letters(word)))
