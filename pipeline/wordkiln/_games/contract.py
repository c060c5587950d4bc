"""What a game is, to the packs, the schedule, the book, the site and the statistics.

A game's folder has its record in `__init__.py`, its `POOL` class in `pool.py`, and `play` in
`command.py`. The record and the command load with the command line, so they import nothing heavy.
"""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar

from wordkiln._games.cards import Card, Example, is_legal
from wordkiln._games.fields import WORD, WORDS, Field
from wordkiln._graphs.moves import MoveRule, rule_named
from wordkiln._languages.language import Language
from wordkiln._languages.translation import ENGLISH, Translation
from wordkiln._runner.stage import Stage

if TYPE_CHECKING:
    import pyarrow as pa

    from wordkiln._analysis.analysis import StoredBuild
    from wordkiln._analysis.job import Job
    from wordkiln._analysis.results import Results
    from wordkiln._base.arrays import Ints
    from wordkiln._base.settings import Settings
    from wordkiln._games.draws.order import Limit, Order
    from wordkiln._games.draws.rejections import Rejections
    from wordkiln._games.draws.starting_words import StartingWords

Puzzle = dict[str, Any]
"""A puzzle as it stands in a pack's JSON."""

Spell = Callable[[str], str]
"""How a word is shown, such as in capitals."""

POOL_CODE = f"{__package__}.pool_stage"
STARTS = Stage(
    "starts", POOL_CODE, "Rate the starting words of Survival and Wordiff.", ("survival", "wordiff")
)
"""A pool stage that two games share."""

POOR = 2
"""Rather than take a candidate of this rank or worse, a pack takes one that could be a daily."""

A_YEAR = 366
"""A pool of fewer puzzles than this is filled up on looser rules."""

_ID_DIGITS = 16


def runs_of_four(words: Sequence[str]) -> list[tuple[str, ...]]:
    return list(zip(words, words[1:], words[2:], words[3:], strict=False))


class Pool(ABC):
    """One game's puzzles in one build. Its files are read on first use."""

    file: ClassVar[tuple[str, str]]
    """The stage and name of its table, which has a row, with a `difficulty`, for each candidate."""

    def __init__(self, build: "StoredBuild") -> None:
        from wordkiln._games.draws.shown_words import ShownWords

        self.build, self._words = build, ShownWords(build.lexicon)

    @property
    def table(self) -> "pa.Table":
        return self.build.table(*self.file)

    @abstractmethod
    def gather(self, job: "Job") -> "Rejections":
        """Write the pool's files and its lines of the summary. The other methods read them."""

    @property
    @abstractmethod
    def candidates(self) -> Sequence[Puzzle]:
        """Every puzzle fit to publish, in a fixed order that no setting of a pack affects.

        A candidate has its id, its difficulty and its defining words, but may lack its answers.
        """

    def puzzle(self, candidate: Puzzle) -> Puzzle:
        """A candidate in full."""
        return dict(candidate)

    @abstractmethod
    def make(self, *words: str) -> Puzzle:
        """The puzzle on a heading or defining words that someone typed, in the pool or not.

        Raises WordkilnError, saying why, if it cannot be played or would print a sensitive word.
        """

    @abstractmethod
    def fault(self, puzzle: Puzzle) -> str | None:
        """Why a puzzle from an earlier build is wrong in this one, or None if it is still right."""

    def from_sheet(self, cells: Mapping[str, str], *heading: str) -> Puzzle:
        """The puzzle of a row in someone's table, with what it keeps of the row's other cells."""
        return self.make(*heading)

    def refreshed(self, puzzle: Puzzle) -> Puzzle:
        """A future day's puzzle, which is still right, with the present wording."""
        return puzzle

    def rank(self, candidate: Puzzle) -> int:
        """Packs and the schedule take the lowest ranks first."""
        return 0

    def dailies(self, settings: "Settings") -> Sequence[Puzzle]:
        """The candidates for the schedule."""
        return self.candidates

    @abstractmethod
    def supplies(self, order: "Order", rejections: "Rejections") -> Iterator[Sequence[Puzzle]]:
        """The candidates that pass an order's filters: POOLED, and then any FRESH and RELAXED."""

    def limits(self, order: "Order") -> list["Limit"]:
        """What keeps a pack varied, in the order in which they give way."""
        return []

    def cost(self, candidate: Puzzle) -> int:
        """How unwelcome it is in a pack, beside its heading. Chance adds up to 400."""
        return 0

    def remarks(self, puzzles: Sequence[Puzzle]) -> list[str]:
        """What a pack's editor should know."""
        return []

    @abstractmethod
    def starting_words(self, words: "Ints", rejections: "Rejections") -> "StartingWords":
        """Those of these words that could start a game of someone's own."""

    def measure(self, results: "Results") -> None:  # noqa: B027
        """Add the game's own figures. A `report.html` in its folder can show them."""

    def universal_words(self, top: int) -> list[str]:
        """The words that `--method universal-hash` picks from."""
        return []

    def extras(self, dailies: Sequence[Puzzle]) -> dict[str, list[Puzzle]]:
        """Puzzles that the site offers beside these dailies, by kind."""
        return {}

    def clues(self) -> dict[str, str]:
        """A clue for each word that has one, for the site's hints."""
        return {}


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

    follows_moves: ClassVar[bool] = True
    """False for a game on the anagram graph, where a word also stands for its anagrams."""
    has_universal_hash: ClassVar[bool] = False
    is_on_site: ClassVar[bool] = False
    site_examples: ClassVar[str] = ""
    """Runs of words for the site's rules, as `Translation.examples` takes them."""

    def open_pool(self, build: "StoredBuild") -> Pool:
        pool: Pool = import_module(f"{self.__module__}.pool").POOL(build)
        return pool

    @property
    def command(self) -> Callable[..., None]:
        """`wordkiln play NAME`: a Typer command whose first parameter is a `play.host.Host`."""
        play: Callable[..., None] = import_module(f"{self.__module__}.command").play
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

    def identity(self, puzzle: Puzzle) -> tuple[str, ...]:
        """What makes two puzzles the same to a player, in either order and under any moves."""
        return tuple(sorted(self.defining_words(puzzle)))

    def recurring(self, puzzle: Puzzle) -> list[tuple[Hashable, int]]:
        """What should not come back soon, beside its heading; each with its days of rest."""
        return []

    def echoes(self, puzzle: Puzzle) -> list[tuple[Hashable, int]]:
        """What a regular player would notice again. The schedule avoids it where it can."""
        return []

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
        """The rules for a page of cards. A worksheet has only the first paragraph."""

    @abstractmethod
    def question(self, puzzle: Puzzle, spell: Spell, t: Translation = ENGLISH) -> str: ...

    def hints(self, puzzle: Puzzle, spell: Spell, t: Translation = ENGLISH) -> list[str]:
        """What else a player is given, in lines under the question."""
        return []

    @abstractmethod
    def answer(
        self, puzzle: Puzzle, spell: Spell, with_hints: bool = False, t: Translation = ENGLISH
    ) -> list[str]: ...

    @abstractmethod
    def card(
        self, puzzle: Puzzle, language: Language, with_hints: bool, t: Translation = ENGLISH
    ) -> Card: ...

    @abstractmethod
    def examples(
        self, rule: MoveRule, puzzles: Sequence[Puzzle], t: Translation = ENGLISH
    ) -> Iterator[Example]:
        """Worked examples, the best first, that give none of these puzzles away."""
