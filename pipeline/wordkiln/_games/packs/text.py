"""A pack as text for people: the rules, the puzzles, and the answers well below them."""

import textwrap
from collections.abc import Iterator

from wordkiln._base.messages import counted
from wordkiln._games.packs.files import Pack
from wordkiln._games.registry import game_named
from wordkiln._graphs.moves import rule_named
from wordkiln._languages.language import Language

_WIDTH = 80


def pack_lines(pack: Pack) -> Iterator[str]:
    game, upper = game_named(pack["game"]), Language(pack["language"]).upper
    numbered = list(enumerate(pack["puzzles"], 1))
    width = len(str(len(numbered)))
    yield from _heading(f"{game.title}: {counted(len(numbered), 'puzzle')}", "=")
    yield from textwrap.wrap(game.rules(rule_named(pack["moves"])), _WIDTH)
    section = None
    for number, puzzle in numbered:
        # Someone's own order mixes the difficulties.
        heading = "Puzzles" if pack.get("ordered") else puzzle["difficulty"].capitalize()
        if heading != section:
            yield from ("", *_heading(section := heading, "-"))
        yield from _entry(
            f"{number:>{width}}. ", [game.question(puzzle, upper), *game.hints(puzzle, upper)]
        )
    if numbered:
        yield from ("", "", *_heading("Answers", "="))
    for number, puzzle in numbered:
        yield from _entry(f"{number:>{width}}. ", game.answer(puzzle, upper, with_hints=True))


def _heading(text: str, rule: str) -> list[str]:
    return [text, rule * len(text), ""]


def _entry(label: str, paragraphs: list[str]) -> Iterator[str]:
    for paragraph in paragraphs:
        hanging = " " * (len(label) + 2)
        yield from textwrap.wrap(paragraph, _WIDTH, initial_indent=label, subsequent_indent=hanging)
        label = " " * len(label)
