"""The differences between two builds, as plain data."""

import json
from collections.abc import Callable
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._analysis.analysis import StoredBuild
from wordkiln._base.errors import BuildError
from wordkiln._games.packs.files import read_pack
from wordkiln._games.registry import all_games

FORMAT_VERSION = 1
Rows = list[dict[str, Any]]


def compare_builds(a: StoredBuild, b: StoredBuild) -> dict[str, Any]:
    """A part is null if a build lacks a stage that it needs, and `skipped` then says why."""
    words_a, words_b = a.lexicon.column, b.lexicon.column
    found: dict[str, Any] = {
        "format_version": FORMAT_VERSION,
        "a": str(a.folder.out),
        "b": str(b.folder.out),
        "gained": _missing_from(words_a, words_b),
        "lost": _missing_from(words_b, words_a),
    }
    parts: dict[str, Callable[[], object]] = {
        "common": lambda: _changed(a, b, "dictionary", "words", "common"),
        "statistics": lambda: _statistics(a, b),
        "max_scores": lambda: _changed(a, b, "survival", "scores", "max_score"),
        "common_scores": lambda: _changed(a, b, "survival", "scores", "common_score"),
        "wordiff_winners": lambda: _changed(a, b, "wordiff", "outcomes", "first_player_wins"),
        "puzzles": lambda: _judge_packs(a, b),
    }
    skipped = {}
    for name, part in parts.items():
        try:
            found[name] = part()
        except BuildError as error:
            found[name], skipped[name] = None, str(error)
    return found | {"skipped": skipped}


def _missing_from(known: pa.Array, words: pa.Array) -> list[str]:
    return list(words.filter(pc.invert(pc.is_in(words, known))).to_pylist())


def _changed(a: StoredBuild, b: StoredBuild, stage: str, table: str, column: str) -> Rows:
    """The words of both builds for which a column differs."""
    old, new = (build.table(stage, f"{table}.parquet") for build in (a, b))
    after = new[column].take(pc.index_in(old["word"], new["word"]))
    both = pa.table({"word": old["word"], "a": old[column], "b": after})
    return list(both.filter(pc.not_equal(both["a"], both["b"])).to_pylist())


def _statistics(a: StoredBuild, b: StoredBuild) -> dict[str, dict[str, Any]]:
    old, new = _single_figures(a), _single_figures(b)
    return {name: {"a": old.get(name), "b": new.get(name)} for name in old | new}


def _single_figures(build: StoredBuild) -> dict[str, Any]:
    """All of `stats.json` but its tables and remarks, and each game's supply of puzzles."""
    stats = json.loads(build.folder.file("stats", "stats.json").read_bytes())
    stats["puzzles"] = {row["game"]: row["days"] for row in stats["puzzles"]}
    figures: dict[str, Any] = {}
    for name, value in stats.items():
        if name in ("format_version", "sampled", "left_out", "distance_sample"):
            continue
        if isinstance(value, dict):
            figures |= {f"{name}.{key}": each for key, each in value.items()}
        elif not isinstance(value, list):
            figures[name] = value
    return figures


def _judge_packs(a: StoredBuild, b: StoredBuild) -> dict[str, dict[str, Any]]:
    """For each pack of A, how many puzzles it has, and those that are wrong in B."""
    judged = {}
    for game in all_games():
        if (name := f"{game.name}.json") not in a.folder.record("packs").files:
            continue
        puzzles, pool = read_pack(a.folder.file("packs", name))["puzzles"], game.open_pool(b)
        wrong = [
            {"id": puzzle["id"], "puzzle": game.label(puzzle), "fault": fault}
            for puzzle in puzzles
            if (fault := pool.fault(puzzle))
        ]
        judged[game.name] = {"checked": len(puzzles), "wrong": wrong}
    return judged
