"""The puzzles as the browser loads them: what a player may see, and no answers."""

from collections.abc import Collection
from typing import Any

import numpy as np
import pyarrow.compute as pc

from wordkiln._analysis.analysis import StoredBuild
from wordkiln._base.errors import InputError, NoRouteError
from wordkiln._base.messages import counted, log
from wordkiln._base.settings import SIZES
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._games.contract import Game, Puzzle, all_games
from wordkiln._games.pool import Pool, among, open_pool
from wordkiln._graphs.moves import MoveRule
from wordkiln._languages.language import Language, letters_key
from wordkiln._schedule.day import Day

_MILLISECONDS_IN_HOUR = 3_600_000
_EXTRAS_OF_A_SIZE = 100


def puzzle_data(build: StoredBuild, days: list[Day], scheduled: list[Day]) -> dict[str, Any]:
    """The rules, these `days`, and extra games that are on none of the `scheduled` days."""
    games = (game for game in all_games() if game.is_on_site)
    # A ledger keeps the games that it began with, and the site offers no others.
    pools = {
        game: open_pool(game, build)
        for game in games
        if any(game.name in day.puzzles for day in scheduled)
    }
    clues = {word: clue for pool in pools.values() for word, clue in pool.clues().items()}
    shown = [_day(day, pools, clues) for day in days]
    _warn_of_gaps(shown, [game.name for game in pools])
    _warn_of_changes(shown)
    extras: dict[str, list[Puzzle]] = {}
    for pool in (pool for game, pool in pools.items() if "size" in game.public):
        extras |= _extras(pool, scheduled)
    lexicon = build.lexicon
    return {
        "language": language_rules(lexicon.language, lexicon.spelling.alphabet) | _accents(lexicon),
        "rule": move_rules(build.rule),
        "days": shown,
        "extras": extras,
        "clues": clues,
    }


def _extras(pool: Pool, scheduled: list[Day]) -> dict[str, list[Puzzle]]:
    """Games of each size to play after the daily one. None has the letters of a daily game."""
    game, stored = pool.game, pool.table
    dailies = (day.puzzles[game.name] for day in scheduled if game.name in day.puzzles)
    taken = {letters_key(puzzle["start"]) for puzzle in dailies}
    is_free = [letters_key(start) not in taken for start in stored["start"].to_pylist()]
    # An id is a hash, so this order is a shuffle that a rerun repeats.
    free = stored.filter(np.array(is_free, np.bool_)).sort_by(
        [("rank", "ascending"), ("id", "ascending")]
    )
    extras = {size: free.filter(among(free["size"], [size]))[:_EXTRAS_OF_A_SIZE] for size in SIZES}
    if missing := " or ".join(size for size in SIZES if not extras[size]):
        log.warning(
            f"The site offers no extra {missing} games: the pool has none to spare. "
            "A longer word list would give some, as may a schedule of fewer --days."
        )
    return {
        size: list(map(game.public_part, pool.puzzles(rows)))
        for size, rows in extras.items()
        if rows
    }


def _accents(lexicon: Lexicon) -> dict[str, str]:
    """The right spellings of the common words. Those of all words would double the download."""
    if lexicon.written is None:
        return {}
    differs = np.asarray(pc.not_equal(lexicon.column, lexicon.written))
    return {"written": " ".join(lexicon.written.filter(differs & lexicon.common).to_pylist())}


def move_rules(rule: MoveRule) -> dict[str, Any]:
    return {"moves": [move.name for move in rule.moves]}


def language_rules(language: Language, letters: Collection[str] = ()) -> dict[str, Any]:
    """An older build may have a variant such as ş among its `letters`. It must stay typeable."""
    variants = zip(language.alphabet.variants, language.alphabet.standard, strict=True)
    return {
        "code": language.code.replace("_", "-"),
        "fold_accents": language.fold_accents,
        "own": language.alphabet.own,
        "dotless_i": language.alphabet.dotless_i,
        "variants": {variant: usual for variant, usual in variants if variant not in letters},
        "plain": language.alphabet.plain_spellings,
    }


def _day(day: Day, pools: dict[Game, Pool], clues: dict[str, str]) -> dict[str, Any]:
    games = (game for game in pools if game.name in day.puzzles)
    return {
        "date": day.date,
        "number": day.number,
        "opens": day.start * _MILLISECONDS_IN_HOUR,
        "closes": day.end * _MILLISECONDS_IN_HOUR,
        "puzzles": {game.name: _as_now_playable(game, pools[game], day, clues) for game in games},
    }


def _as_now_playable(game: Game, pool: Pool, day: Day, clues: dict[str, str]) -> Puzzle:
    """A scheduled puzzle as the present list allows it. The ledger's past days never change."""
    puzzle = day.puzzles[game.name]
    shown = game.public_part(puzzle)
    if pool.fault(puzzle) is None:
        return shown | _plain_clues(puzzle, clues) if shown.get("clues") else shown
    shown.pop("clues", None)  # They may lead to a word that has been blocked.
    try:
        present = pool.make(*game.defining_words(puzzle))
    except (InputError, NoRouteError):
        # Its words may be the very ones that were blocked.
        return {"id": puzzle["id"], "withdrawn": True}
    targets = (field.counted_by for field in game.fields.values() if field.counted_by in shown)
    changed = {name: present[name] for name in targets if name and present[name] != puzzle[name]}
    return shown | changed | ({"revised": True} if changed else {})


def _plain_clues(ladder: Puzzle, clues: dict[str, str]) -> Puzzle:
    """Hints know a ladder's route by its rungs' plain clues, which its own may not be."""
    plain = [clues.get(word) for word in ladder["solution"][1:-1]]
    differences = {"plain_clues": plain, "clue_level": ladder.get("clue_level")}
    return {} if plain == ladder["clues"] else differences


def _warn_of_gaps(days: list[dict[str, Any]], games: list[str]) -> None:
    for game in games:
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
