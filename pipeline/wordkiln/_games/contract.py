"""What a game is, to the packs, the schedule, the book, the site and the statistics.

A game's folder has its record in `__init__.py`, its `Pool` in `pool.py`, and its `play` command in
`terminal.py`. The record and the command load with the command line, so they import nothing heavy.
"""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Any, ClassVar, NamedTuple

from wordkiln._base.registry import GAMES, unknown_name
from wordkiln._games.cards import Card, Example, Showing, is_legal
from wordkiln._games.fields import WORD, WORDS, Field
from wordkiln._graphs.moves import MoveRule, rule_named
from wordkiln._languages.language import Language, letters_key
from wordkiln._languages.translation import ENGLISH, Translation
from wordkiln._runner.stage import Stage

Puzzle = dict[str, Any]
"""A puzzle as it stands in a pack's JSON."""

Spell = Callable[[str], str]
"""How a word is shown, such as in capitals."""

POOL_CODE = f"{__package__}.pool"
VOCABULARY = Stage(
    "vocabulary",
    f"{__package__}.word_quality",
    "Look up how often each common word is used, and its base form.",
    ("dictionary",),
)
STARTS = Stage(
    "starts",
    POOL_CODE,
    "Rate the starting words of Survival and Wordiff.",
    ("survival", "wordiff", VOCABULARY.name),
)
"""A pool stage that two games share."""

LIGHT, STRONG, FIRM = 10, 300, 100_000
"""The usual weights of a `Rest`. Only a FIRM one matters more than a puzzle's rank."""

_ID_DIGITS = 16


class Rest(NamedTuple):
    """Something that should not come back within so many `days`, in a schedule or a pack.

    It is each value of these `fields` of a puzzle, or each `run` of so many values of a list.
    Two values count as the same if `key` gives the same for both. `weight` is what the picker
    charges for a return, after any `free_returns`. `what` names the thing when a run reports that
    a FIRM rest was broken.
    """

    what: str
    fields: tuple[str, ...]
    days: int
    weight: int
    run: int = 1
    free_returns: int = 0
    key: Callable[[str], str] = str
    only_with: str = ""
    """A field without which the rest does not apply."""
    at_end: bool = False
    """Whether only a list's last run counts."""
    in_any_game: bool = False


SAME_WORD = Rest("a word", ("start", "end"), 30, FIRM, key=letters_key, in_any_game=True)
"""A starting or end word, or an anagram of it. Every game has this rest."""


class EvenSplit(NamedTuple):
    """A field that should be true in half of a pack, and the summary's line on how that went."""

    field: str
    note: str


class Game(ABC):
    """One game's record. Its folder has one instance, as `GAME`."""

    name: ClassVar[str]
    title: ClassVar[str]
    chapter_title: ClassVar[str]
    short_title: ClassVar[str]
    """For the statistics, and so the only title that is not translated."""

    fields: ClassVar[Mapping[str, Field]]
    public: ClassVar[tuple[str, ...]]
    """What a player may see. Past days' files are spelt in this order, so only add to its end."""
    heading: ClassVar[tuple[str, ...]] = ("start",)
    """The fields that name a puzzle, in a pin or a message."""

    solver_stage: ClassVar[Stage | None] = None
    pool_stage: ClassVar[Stage]
    """Its code is POOL_CODE, which calls the pool's `gather`."""
    filters: ClassVar[tuple[str, ...]] = ()
    """The settings of packs that only this game heeds."""
    daily_filters: ClassVar[tuple[str, ...]] = ("audience",)
    """The filters that its dailies heed. Each has a setting such as `daily_par`."""
    rests: ClassVar[tuple[Rest, ...]]
    """What should not come back soon. The picker is quickest with the heaviest first."""
    even_split: ClassVar[EvenSplit | None] = None
    follows_moves: ClassVar[bool] = True
    """False for a game on the anagram graph, whose puzzles do not depend on --moves."""
    is_in_book: ClassVar[bool] = True
    """False for a game that a book has only on request."""
    is_on_site: ClassVar[bool] = False
    site_examples: ClassVar[str] = ""
    """Runs of words for the site's rules, as `Translation.examples` takes them."""

    @property
    def stages(self) -> list[Stage]:
        return list(filter(None, (self.solver_stage, self.pool_stage)))

    @property
    def command(self) -> Callable[..., None]:
        """`wordkiln play NAME`: a Typer command whose first parameter is a `terminal.Host`."""
        play: Callable[..., None] = import_module(f"{self.__module__}.terminal").play
        return play

    def puzzle_id(self, rule: MoveRule, puzzle: Puzzle) -> str:
        """A hash that begins with the game's initial, so no spreadsheet takes it for a number."""
        rules, words = rule.name if self.follows_moves else "anagram", self.defining_words(puzzle)
        text = "\n".join((self.name, rules, words[0], " ".join(words[1:])))
        return self.name[0] + hashlib.sha256(text.encode()).hexdigest()[:_ID_DIGITS]

    def heading_words(self, puzzle: Puzzle) -> tuple[str, ...]:
        return tuple(map(puzzle.__getitem__, self.heading))

    def defining_words(self, puzzle: Puzzle) -> tuple[str, ...]:
        """All the words that a player is given."""
        return self.heading_words(puzzle)

    def identity(self, puzzle: Puzzle) -> str:
        """The given words in alphabetical order. To a player, COLD to WARM is the same puzzle as
        WARM to COLD, and under any moves, although the ids differ."""
        return " ".join(sorted(self.defining_words(puzzle)))

    def label(self, puzzle: Puzzle) -> str:
        """A puzzle as messages name it: `react`, or `cat to dog`."""
        return " to ".join(self.heading_words(puzzle))

    def public_part(self, puzzle: Puzzle) -> Puzzle:
        return {name: puzzle[name] for name in self.public if name in puzzle}

    def shown_words(self, puzzle: Puzzle) -> list[str]:
        """Every word that a puzzle and its answer print, once."""
        words: list[str] = []
        for name, field in self.fields.items():
            if field.kind in (WORD, WORDS) and puzzle.get(name):
                words += [puzzle[name]] if field.kind is WORD else puzzle[name]
        return list(dict.fromkeys(words))

    def contradictions(self, puzzle: Puzzle) -> Iterator[str]:
        """What would make a printed puzzle disagree with its own answer."""
        for name, field in self.fields.items():
            if field.counted_by and puzzle[name][0] != puzzle["start"]:
                yield f"`{name}` does not begin with `start`"
            if field.counted_by and puzzle[field.counted_by] != len(puzzle[name]) - 1:
                yield f"`{field.counted_by}` is not the number of moves in `{name}`"

    def is_simple_play(self, words: Sequence[str]) -> bool:
        """Whether a run of words is legal under every move rule."""
        return is_legal(words, rule_named("replace"))

    @abstractmethod
    def rules(self, rule: MoveRule, t: Translation = ENGLISH) -> str:
        """The rules in one paragraph."""

    @abstractmethod
    def printed_rules(self, rule: MoveRule, t: Translation = ENGLISH) -> list[str]:
        """The rules for a page of cards, as sentences."""

    @abstractmethod
    def question(self, puzzle: Puzzle, spell: Spell, t: Translation = ENGLISH) -> str: ...

    def hints(self, puzzle: Puzzle, spell: Spell, t: Translation = ENGLISH) -> list[str]:
        """What else a player is given, in lines under the question."""
        return []

    def in_form(
        self, puzzle: Puzzle, spell: Spell, form: str, t: Translation = ENGLISH
    ) -> tuple[list[str], str]:
        """A puzzle's lines in a pack's text, and what its form adds to the rules."""
        return [self.question(puzzle, spell, t), *self.hints(puzzle, spell, t)], ""

    def misfit(self, puzzle: Puzzle, form: str) -> str | None:
        """Why a puzzle cannot be printed in a form, or None if it can."""
        return None

    def answer(
        self, puzzle: Puzzle, spell: Spell, with_hints: bool = False, t: Translation = ENGLISH
    ) -> list[str]:
        """The lines of its answer, with any accents that the game has folded away."""
        written = puzzle.get("written") or {}
        return self._answer(puzzle, lambda word: spell(written.get(word, word)), with_hints, t)

    @abstractmethod
    def _answer(
        self, puzzle: Puzzle, spell: Spell, with_hints: bool, t: Translation
    ) -> list[str]: ...

    @abstractmethod
    def card(
        self, puzzle: Puzzle, language: Language, showing: Showing, t: Translation = ENGLISH
    ) -> Card: ...

    @abstractmethod
    def examples(
        self, rule: MoveRule, puzzles: Sequence[Puzzle], t: Translation = ENGLISH, form: str = ""
    ) -> Iterator[Example]:
        """Worked examples of a form, the best first, that give none of these puzzles away."""


@cache
def game_named(name: str) -> Game:
    if name not in GAMES:
        raise unknown_name("game", name, GAMES)
    game: Game = import_module(f"{__package__}.{name}").GAME
    return game


def all_games() -> list[Game]:
    return [game_named(name) for name in GAMES]
