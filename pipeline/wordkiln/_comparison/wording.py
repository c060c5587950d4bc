"""A comparison as text."""

from collections.abc import Callable, Iterator
from typing import Any

from wordkiln._base.messages import counted

# For each part that lists words: its title, and how to show a value.
_CHANGES: dict[str, tuple[str, Callable[[Any], str]]] = {
    "common": ("Commonness", lambda is_common: "common" if is_common else "uncommon"),
    "max_scores": ("The maximum survival score", str),
    "common_scores": ("The score with common words", str),
    "wordiff_winners": ("The Wordiff winner", lambda first: "first" if first else "second"),
}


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
