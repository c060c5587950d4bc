"""A pack as text for people: the rules, the puzzles, and the answers well below them."""

import textwrap
from collections.abc import Iterator

from wordkiln._games.cards import DIFFICULTY_NAMES
from wordkiln._games.packs.files import Pack
from wordkiln._games.registry import game_named
from wordkiln._graphs.moves import rule_named
from wordkiln._languages.language import Language
from wordkiln._languages.translation import Translation

_WIDTH = 80


def pack_lines(pack: Pack, t: Translation) -> Iterator[str]:
    game, upper = game_named(pack["game"]), Language(pack["language"]).upper
    numbered = list(enumerate(pack["puzzles"], 1))
    width = len(str(len(numbered)))
    title = t.plural(
        "{game}: {count} puzzle", "{game}: {count} puzzles", len(numbered), game=t(game.title)
    )
    yield from _heading(title, "=")
    yield from textwrap.wrap(game.rules(rule_named(pack["moves"]), t), _WIDTH)
    section = None
    for number, puzzle in numbered:
        # Someone's own order mixes the difficulties.
        heading = t("Puzzles") if pack.get("ordered") else t(DIFFICULTY_NAMES[puzzle["difficulty"]])
        if heading != section:
            yield from ("", *_heading(section := heading, "-"))
        yield from _entry(
            f"{number:>{width}}. ", [game.question(puzzle, upper, t), *game.hints(puzzle, upper, t)]
        )
    if numbered:
        yield from ("", "", *_heading(t("Answers"), "="))
    for number, puzzle in numbered:
        yield from _entry(f"{number:>{width}}. ", game.answer(puzzle, upper, with_hints=True, t=t))


def _heading(text: str, rule: str) -> list[str]:
    return [text, rule * len(text), ""]


def _entry(label: str, paragraphs: list[str]) -> Iterator[str]:
    for paragraph in paragraphs:
        hanging = " " * (len(label) + 2)
        yield from textwrap.wrap(paragraph, _WIDTH, initial_indent=label, subsequent_indent=hanging)
        label = " " * len(label)
