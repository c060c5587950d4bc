"""A pool is a game's supply of puzzles that are fit to publish. Packs and days are drawn from it.

A pool is a table with a row for each candidate. Beside the fields of its game, a row has:

- `id`, a hash of the rules and the words that define the puzzle;
- `identity`, the words that name it, sorted, so COLD to WARM and WARM to COLD share one;
- `rank`, which says how good it is. 0 is the best, and is drawn first.

A game has strict rules for how well known a puzzle's words must be. If too few puzzles meet them,
its *loose* rules apply, which let in rarer words.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from importlib import import_module
from math import ceil
from typing import ClassVar, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._analysis.analysis import Analysis, Job, StoredBuild
from wordkiln._analysis.results import Results
from wordkiln._base.arrays import Flags, Ints
from wordkiln._base.messages import counted
from wordkiln._base.settings import DIFFICULTIES
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._games.contract import Game, Puzzle, all_games
from wordkiln._games.fields import fields_in_use
from wordkiln._games.rejections import Rejections, by_difficulty, write_rejections
from wordkiln._games.word_quality import WordQuality, known_to_children, word_quality
from wordkiln._runner.folder import NotBuiltError

Span = tuple[int, int]

A_YEAR = 366
"""The least size that a whole pool should have."""
LOOSE_RANK = 6
"""Added to the rank of a puzzle that only the loose rules allow. Strict puzzles rank below it."""
_CANDIDATES_FOR_EACH = 2
"""A pack needs this many candidates for each of its places, to have some choice."""


@dataclass(frozen=True, kw_only=True)
class PuzzleRequest:
    """What is asked of a pool. From `difficulty` on, each field is the flag of `wordkiln packs`.

    `theme` holds the numbers of that file's words. A `count` of 0 asks for all that a search finds.
    With `strict` false, loose rules apply. `is_whole_pool` marks the search that makes the pool.
    """

    is_whole_pool: bool = False
    count: int = 0
    strict: bool = True
    difficulty: tuple[str, ...] = DIFFICULTIES
    length: Span | None = None
    theme: Ints | None = None
    par: Span | None = None
    size: tuple[str, ...] = ()
    topic: tuple[str, ...] = ()
    end: str | None = None
    form: str | None = None
    key_letter: bool = False
    audience: str | None = None

    @property
    def may_use_stored_rows(self) -> bool:
        """False if the pool is yet to be made, or was not searched with these options in mind."""
        chosen = (self.theme is not None, self.topic, self.end, self.key_letter, self.audience)
        return not self.is_whole_pool and not any(chosen)

    def admit(self, lexicon: Lexicon, words: Ints, rejections: Rejections) -> Ints:
        """Those of `words` that --theme and --length allow."""
        if self.theme is not None:
            words = rejections.sift("words outside --theme", words, np.isin(words, self.theme))
        if self.length:
            reason = f"words outside --length {span_text(self.length)}"
            words = rejections.sift(reason, words, within(lexicon.lengths[words], self.length))
        return words


class StartingWords(NamedTuple):
    """The rows of `wordkiln words`. The first column of `facts` ranks them, the highest first.

    `unclean` marks the rows whose solution holds a sensitive word. Rows with the same number in
    `endings` finish with the same moves. A word has a row for each puzzle that it starts.
    """

    words: Ints
    facts: pa.Table
    unclean: Flags | None = None
    endings: Ints | None = None


class Pool(ABC):
    """One game's puzzles in one build. Its files are read on first use."""

    game: ClassVar[Game]
    file: ClassVar[str]
    """The name of its table, in the folder of the game's `pool_stage`."""
    renamed: ClassVar[Mapping[str, str]] = {}
    """For a field that has another name in that file, the column's name."""
    noun: ClassVar[str]
    """What messages call one puzzle."""
    has_loose_rules: ClassVar[bool] = False

    def __init__(self, build: StoredBuild) -> None:
        self.build = build

    @abstractmethod
    def search(self, request: PuzzleRequest, rejections: Rejections) -> pa.Table:
        """Candidates from the whole word list, with their ranks but not their ids."""

    @abstractmethod
    def _make(self, *words: str, cells: Mapping[str, str]) -> Puzzle:
        """`make`, without restoring accents."""

    @abstractmethod
    def fault(self, puzzle: Puzzle) -> str | None:
        """Why a puzzle from an earlier build is wrong in this one, or None if it is still right."""

    @abstractmethod
    def starting_words(
        self, words: Ints, request: PuzzleRequest, rejections: Rejections
    ) -> StartingWords:
        """Filter `words` to the ones that `wordkiln words` may list."""

    def make(self, *words: str, cells: Mapping[str, str] = {}) -> Puzzle:
        """The puzzle on words from a user's table. `cells` has the rest of that row, by heading.

        Raises WordkilnError, saying why, if it cannot be played or would print a sensitive word.
        """
        return self._with_accents(self._make(*words, cells=cells))

    def puzzles(self, rows: pa.Table) -> list[Puzzle]:
        """Rows of the pool as whole puzzles, with their answers."""
        return list(map(self._with_accents, self._puzzles(rows)))

    def _with_accents(self, puzzle: Puzzle) -> Puzzle:
        if (written := self.build.lexicon.accents.written) is None:
            return puzzle
        words = self.game.shown_words(puzzle)
        return puzzle | {"written": {word: written[word] for word in words if word in written}}

    def _puzzles(self, rows: pa.Table) -> list[Puzzle]:
        """Override this to add the answers that the table lacks."""
        names = fields_in_use(self.game.fields, rows.column_names)
        return [{name: row.get(name) for name in names} for row in rows.to_pylist()]

    def refreshed(self, puzzle: Puzzle) -> Puzzle:
        """A future day's puzzle, which is still right, with the clues that the build now has."""
        return puzzle

    def measure(self, results: Results) -> None:  # noqa: B027
        """Add the game's own statistics. A `report.html` beside its code can show them."""

    def clues(self) -> dict[str, str]:
        """A clue for each word that has one, for the site's hints."""
        return {}

    @cached_property
    def quality(self) -> WordQuality:
        return word_quality(self.build)

    def list_to_search(self, request: PuzzleRequest) -> Analysis:
        """The build; or for children, a copy in which only words that they know are common."""
        return known_to_children(self.build) if request.audience else self.build

    @cached_property
    def from_file(self) -> pa.Table:
        """The pool's file. If the build was made for other games only, we search afresh."""
        try:
            table = self.build.table(self.game.pool_stage.name, self.file)
        except NotBuiltError:
            return self.candidates(WHOLE_POOL, Rejections())
        return table.rename_columns({column: field for field, column in self.renamed.items()})

    @cached_property
    def table(self) -> pa.Table:
        """The pool to draw from. If an earlier release's file lacks ids, we search afresh."""
        table = self.from_file
        return table if "id" in table.column_names else self.candidates(WHOLE_POOL, Rejections())

    def gather(self, job: Job, rejections: Rejections) -> None:
        """Write the pool's file, and its line of the summary."""
        self.table = self.candidates(WHOLE_POOL, rejections)
        job.output.table(self.file, self.table.rename_columns(self.renamed))
        difficulties = self.table["difficulty"].to_pylist()
        detail = by_difficulty(difficulties) if difficulties else rejections.why_too_few()
        job.output.notes.append(f"{counted(len(difficulties), self.noun)}: {detail}")

    def candidates(
        self, request: PuzzleRequest, rejections: Rejections, taken: Collection[str] = ()
    ) -> pa.Table:
        """Enough candidates for a request. Those in `taken` are returned, but do not count.

        First come the stored ones. If they leave too little choice, the word list is searched. If
        that cannot make the count either, it is searched again on the game's loose rules.
        """
        found = [self._stored_for(request, rejections)] if request.may_use_stored_rows else []
        share = _CANDIDATES_FOR_EACH * ceil(request.count / len(request.difficulty))
        supply = _supply(found, taken)
        if not share or min(supply[each] for each in request.difficulty) < share:
            found.append(self._search_for(request, rejections, found))
        if self.has_loose_rules and _supply(found, taken).total() < (request.count or A_YEAR):
            found.append(self._search_for(replace(request, strict=False), rejections, found))
        return pa.concat_tables(table.cast(found[-1].schema) for table in found).combine_chunks()

    def _stored_for(self, request: PuzzleRequest, rejections: Rejections) -> pa.Table:
        """The stored candidates that pass the filters."""
        table, lexicon = self.table, self.build.lexicon
        passes = among(table["difficulty"], request.difficulty)
        if request.length:
            for name in self.game.heading:
                lengths = lexicon.lengths[lexicon.numbers(table[name].to_pylist())]
                passes &= within(lengths, request.length)
        if request.par:
            passes &= within(np.asarray(table["par"]), request.par)
        if request.size:
            passes &= among(table["size"], request.size)
        rejections.count_only(f"pooled {self.noun}s outside the filters", int((~passes).sum()))
        return table.filter(passes)

    def _search_for(
        self, request: PuzzleRequest, rejections: Rejections, known: list[pa.Table]
    ) -> pa.Table:
        """What a search adds to the `known` candidates."""
        table = self.with_ids(self.search(request, rejections))
        is_wanted = among(table["difficulty"], request.difficulty)
        rejections.add("puzzles outside --difficulty", int((~is_wanted).sum()), len(table))
        for earlier in known:
            is_wanted &= ~among(table["identity"], earlier["identity"].to_pylist())
        ranks = np.asarray(table["rank"], np.int64) + LOOSE_RANK * (not request.strict)
        return table.drop_columns("rank").append_column("rank", [ranks]).filter(is_wanted)

    def with_ids(self, table: pa.Table) -> pa.Table:
        """A table of puzzles with their ids and identities."""
        game, rule = self.game, self.build.rule
        rows = table.select([name for name in game.public if name in table.column_names])
        puzzles = rows.to_pylist()
        ids = pa.array([game.puzzle_id(rule, each) for each in puzzles], pa.string())
        identities = pa.array(map(game.identity, puzzles), pa.string())
        return table.append_column("id", ids).append_column("identity", identities)


WHOLE_POOL = PuzzleRequest(is_whole_pool=True)


def open_pool(game: Game, build: StoredBuild) -> Pool:
    pool: Pool = import_module(f"{game.__module__}.pool").POOL(build)
    return pool


def run(job: Job) -> None:
    """The code of every pool stage. It skips a game whose solver stage has not run."""
    built = job.build.folder.manifest.stages
    own = (game for game in all_games() if game.pool_stage.name == job.stage)
    games = {g: Rejections() for g in own if not g.solver_stage or g.solver_stage.name in built}
    for game, rejections in games.items():
        open_pool(game, job.build).gather(job, rejections)
    write_rejections({game.name: each for game, each in games.items()}, job.output)


def _supply(tables: list[pa.Table], taken: Collection[str]) -> Counter[str]:
    """How many candidates of each difficulty are not taken."""
    free = (table["difficulty"].filter(~has_id_or_identity(table, taken)) for table in tables)
    return Counter(difficulty for column in free for difficulty in column.to_pylist())


def has_id_or_identity(candidates: pa.Table, names: Collection[str]) -> Flags:
    """Which candidates have their id or their identity among `names`."""
    return among(candidates["id"], names) | among(candidates["identity"], names)


def among(texts: pa.Array | pa.ChunkedArray, chosen: Iterable[str]) -> Flags:
    return np.array(pc.is_in(texts, pa.array(chosen, pa.string())), np.bool_)


def within(values: Ints, span: Span) -> Flags:
    return (values >= span[0]) & (values <= span[1])


def span_text(span: Span) -> str:
    """A span as it is typed: `5` or `4-6`."""
    return "-".join(map(str, dict.fromkeys(span)))


def difficulties_by_thirds(ratings: Ints, pool_ratings: Ints) -> pa.Array:
    """A rating is easy in the lowest third of the pool's ratings, and hard in the highest."""
    values, counts = np.unique(pool_ratings, return_counts=True)
    # Equal ratings stay together: each goes to the third that holds the middle of its run.
    middles = 2 * np.cumsum(counts) - counts  # Doubled, to keep to whole numbers.
    places = np.searchsorted(3 * middles, [2 * len(pool_ratings), 4 * len(pool_ratings)])
    cuts = np.append(values, values[-1] + 1 if len(values) else np.inf)[places]
    return pa.array(DIFFICULTIES).take(np.searchsorted(cuts, ratings, "right"))
