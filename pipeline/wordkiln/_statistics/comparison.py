"""The differences between two builds, as plain data and as text."""

import json
from collections.abc import Callable, Iterator
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._analysis.analysis import StoredBuild
from wordkiln._base.errors import BuildError
from wordkiln._base.messages import counted
from wordkiln._games.contract import all_games
from wordkiln._games.pool import open_pool
from wordkiln._puzzles.pack_files import read_pack

FORMAT_VERSION = 1
Rows = list[dict[str, Any]]

# For each part that lists words: its title, and how to show a value.
_CHANGES: dict[str, tuple[str, Callable[[Any], str]]] = {
    "common": ("Commonness", lambda is_common: "common" if is_common else "uncommon"),
    "max_scores": ("The maximum survival score", str),
    "common_scores": ("The score with common words", str),
    "wordiff_winners": ("The Wordiff winner", lambda first: "first" if first else "second"),
}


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
    stats["puzzles"] = {row["game"]: row["days"] for row in stats.get("puzzles", ())}
    figures: dict[str, Any] = {}
    for name, value in stats.items():
        if name in ("format_version", "sampled", "left_out", "distance_sample", "baseline"):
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
        puzzles, pool = read_pack(a.folder.file("packs", name))["puzzles"], open_pool(game, b)
        wrong = [
            {"id": puzzle["id"], "puzzle": game.label(puzzle), "fault": fault}
            for puzzle in puzzles
            if (fault := pool.fault(puzzle))
        ]
        judged[game.name] = {"checked": len(puzzles), "wrong": wrong}
    return judged


def describe(found: dict[str, Any], most: int) -> Iterator[str]:
    """Lines that show up to `most` examples of each kind."""

    def some(items: list[str]) -> Iterator[str]:
        yield from (f"  {item}" for item in items[:most])
        if len(items) > most:
            yield f"  and {len(items) - most:,} more"

    yield f"A is {found['a']}, and B is {found['b']}.\n"
    for name in ("gained", "lost"):
        words = found[name]
        shown = ", ".join(words[:most]) + ", ..." * (len(words) > most)
        yield f"{counted(len(words), 'word')} {name}{f': {shown}' if words else ''}"
    if found["statistics"]:
        yield f"\n{'':<36}{'A':>12}{'B':>12}"
        for name, pair in found["statistics"].items():
            mark = "  *" * (pair["a"] != pair["b"])
            yield f"{name:<36}{_figure(pair['a']):>12}{_figure(pair['b']):>12}{mark}"
    yield ""
    for name, (title, show) in _CHANGES.items():
        if (rows := found[name]) is not None:
            yield f"{title} changed for {counted(len(rows), 'word')}"
            yield from some(
                [f"{row['word']}: {show(row['a'])} to {show(row['b'])}" for row in rows]
            )
    for game, pack in (found["puzzles"] or {}).items():
        size = counted(pack["checked"], f"{game} puzzle")
        yield f"\nOf A's {size}, wrong in B: {len(pack['wrong']):,}"
        yield from some([f"{each['puzzle']}: {each['fault']}" for each in pack["wrong"]])
    for name, reason in found["skipped"].items():
        yield f"Skipped {name}: {reason}"


def _figure(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.3f}"
    return "-" if value is None else f"{value:,}" if isinstance(value, int) else str(value)
