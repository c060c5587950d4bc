"""Every file of the site, by name.

All but index.html are named after their contents, so a browser's cache can never pair the code of
one upload with the data of another.
"""

import hashlib
import json
import re
from collections.abc import Iterator, Sequence, Set
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup, escape

from wordkiln._base.messages import log
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._games.contract import Game, Puzzle, all_games
from wordkiln._languages.language import letters_key
from wordkiln._languages.translation import ENGLISH, Translation
from wordkiln._publish.word_files import graded_words

FORMAT_VERSION = 1
INDEX = "index.html"
RECORD = ".wordkiln-site.json"
PHONE_BYTES = 5_000_000
_FOLDER = Path(__file__).parent
_STATIC_SUFFIXES = (".css", ".js", ".svg")
_HASH_DIGITS = 12
_SLIMMING = {
    "words.json": "Build with a shorter list, or with --max-length.",
    "puzzles.json": "Limit the days with --until.",
}


def site_files(
    title: str,
    lexicon: Lexicon,
    puzzles: dict[str, Any],
    t: Translation = ENGLISH,
    blocked: Set[str] = frozenset(),
    credits: str = "",
) -> dict[str, bytes]:
    """The contents of each file. index.html comes last, as it needs all the others."""
    assets = _assets()
    app = f"app/{_hash(*(name.encode() + assets[name] for name in assets))}"
    data = {"puzzles.json": _json(puzzles), "words.json": _json(graded_words(lexicon))}
    _warn_if_heavy(data)
    if credits:
        # Many hosts name no charset for a .txt. A byte order mark tells the browser it is UTF-8.
        data["credits.txt"] = credits.encode("utf-8-sig")
    paths = {name: f"data/{_hash(contents)}-{name}" for name, contents in data.items()}
    index = _render(
        t=t,
        tn=t.plural,  # In a template, Babel finds no method's calls.
        examples=site_examples(puzzles, blocked, t),
        has_clues=bool(puzzles.get("clues")),
        has_key_letters=any(
            puzzle.get("key_letter")
            for day in puzzles.get("days", ())
            for puzzle in day["puzzles"].values()
        ),
        title=title,
        app=app,
        assets=list(assets),
        puzzles=paths["puzzles.json"],
        words=paths["words.json"],
        credits=paths.get("credits.txt"),
    )
    return {
        **{f"{app}/{name}": contents for name, contents in assets.items()},
        **{paths[name]: contents for name, contents in data.items()},
        INDEX: index.encode(errors="replace"),
    }


def _assets() -> dict[str, bytes]:
    static = _FOLDER / "static"
    paths = sorted(path for path in static.rglob("*") if path.suffix in _STATIC_SUFFIXES)
    return {path.relative_to(static).as_posix(): path.read_bytes() for path in paths}


def _render(**values: Any) -> str:
    jinja = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.filters["marked"] = _marked
    jinja.filters["bracketed"] = lambda words: ", ".join(f"[{word}]" for word in words)
    jinja.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return jinja.from_string((_FOLDER / INDEX).read_text("utf-8")).render(values)


def _marked(text: str, opening: str = "<b>", closing: str = "</b>") -> Markup:
    """Square brackets become these tags, so that a catalogue needs no HTML and can add none."""
    return Markup(re.sub(r"\[(.*?)\]", rf"{opening}\1{closing}", str(escape(text))))


def _json(data: dict[str, Any]) -> bytes:
    document = {"format_version": FORMAT_VERSION, **data}
    return json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()


def _hash(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:_HASH_DIGITS]


def _warn_if_heavy(data: dict[str, bytes]) -> None:
    for name, remedy in _SLIMMING.items():
        if len(data[name]) > PHONE_BYTES:
            log.warning(
                f"Every player must load {len(data[name]) / 1e6:.1f} MB of {Path(name).stem}, "
                f"which is too much for many phones. {remedy}"
            )


def site_examples(data: dict[str, Any], blocked: Set[str], t: Translation) -> dict[str, list[str]]:
    """Each game's first that gives away no puzzle of the site and shows no blocked word."""
    examples = {}
    for game in (game for game in all_games() if game.site_examples):
        puzzles = [puzzle for puzzle in _puzzles(game, data) if not puzzle.get("withdrawn")]
        for words in t.examples(game.site_examples):
            is_fit = game.is_simple_play(words) and blocked.isdisjoint(words)
            if is_fit and not any(_gives_away(game, words, puzzle) for puzzle in puzzles):
                examples[game.name] = [*map(t.language.upper, words)]
                break
        else:
            log.warning(
                f"The site shows no {game.name} example, as each one is not legal play, gives "
                "away a puzzle or has a blocked word. Write others with --messages."
            )
    return examples


def _puzzles(game: Game, data: dict[str, Any]) -> Iterator[Puzzle]:
    for day in data.get("days", ()):
        if game.name in day["puzzles"]:
            yield day["puzzles"][game.name]
    for extras in data.get("extras", {}).values():
        yield from (puzzle for puzzle in extras if puzzle.keys() >= set(game.heading))


def _gives_away(game: Game, words: Sequence[str], puzzle: Puzzle) -> bool:
    key = str if game.follows_moves else letters_key
    return set(map(key, game.heading_words(puzzle))) <= set(map(key, words))
