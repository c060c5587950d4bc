"""The pool of survival starts."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache, cached_property, partial
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._analysis.analysis import Analysis, StoredBuild
from wordkiln._analysis.results import Results
from wordkiln._base.arrays import Ints
from wordkiln._base.errors import InputError
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._games.contract import Puzzle
from wordkiln._games.fields import ANY_LETTER
from wordkiln._games.pool import Pool, PuzzleRequest, StartingWords
from wordkiln._games.rejections import Rejections
from wordkiln._games.survival import GAME, LEAST_KEYED_LETTERS, MOST_CLUES, clue, starts
from wordkiln._games.survival.figures import measure_scores
from wordkiln._games.survival.key_letter import typed_letter, words_with
from wordkiln._games.survival.plan import best_plan, common_plan
from wordkiln._games.word_quality import printable, why_unprintable
from wordkiln._languages.language import split_letters

if TYPE_CHECKING:
    from wordkiln._games.survival.inside import WordsInside

_LONGEST_KEYED_START = 10
"""Unless --length asks for more. The solver runs once for each letter, on fewer words."""


class SurvivalPool(Pool):
    game, file, noun = GAME, "survival.parquet", "survival start"

    def __init__(self, build: StoredBuild) -> None:
        super().__init__(build)
        self._pattern_of = cache(partial(clue, language=build.lexicon.language))
        self._words_with, self._inside = cache(words_with), cache(_words_inside)

    def search(self, request: PuzzleRequest, rejections: Rejections) -> pa.Table:
        tables, lexicon = [], self.build.lexicon
        longest = request.length[1] if request.length else _LONGEST_KEYED_START
        for letter, analysis in self._lists(
            self.list_to_search(request), request.key_letter, longest
        ):
            theme = None if request.theme is None else _renumbered(request.theme, lexicon, analysis)
            words, ranks = starts.choose_starts(analysis, replace(request, theme=theme), rejections)
            if request.audience:
                # The target is still the best with all common words, so a child's must reach it.
                everyones = self._list_for(letter, longest)
                reaches = (
                    common_plan(analysis).scores[words] == common_plan(everyones).scores[words]
                )
                words, ranks = (
                    rejections.sift("targets that need harder words", words, reaches),
                    ranks[reaches],
                )
            tables.append(self._rated(analysis, words, ranks, letter, request))
        return pa.concat_tables(tables)

    def _puzzles(self, rows: pa.Table) -> list[Puzzle]:
        puzzles = super()._puzzles(rows)
        for puzzle in puzzles:
            puzzle["clues"] = [
                list(islice(turn, MOST_CLUES)) for turn in self._patterns_by_turn(puzzle)
            ]
        return puzzles

    def _make(self, *words: str, cells: Mapping[str, str]) -> Puzzle:
        """A second word, or the cell `key_letter`, is the key letter. ANY_LETTER takes the best."""
        start = self.build.lexicon.word(self.build.number(words[0]))
        typed = "".join(words[1:]) or cells.get("key_letter", "")
        choices = sorted(set(split_letters(start))) if typed == ANY_LETTER else [typed]
        language = self.build.lexicon.language
        letters = [each and typed_letter(each, start, language) for each in choices]
        lists = [(letter, self._list_for(letter, len(start))) for letter in letters]
        letter, analysis = max(lists, key=lambda each: _worth(each[1], start))
        chain = best_plan(analysis).chain(analysis.number(start))
        if len(printable(analysis.lexicon, chain)) == 1:
            raise InputError(f"No other word can be spelt from {start!r}. Choose another.")
        word = np.array(chain[:1])
        return self.puzzles(
            self.with_ids(self._rated(analysis, word, 0 * word, letter, PuzzleRequest()))
        )[0]

    def fault(self, puzzle: Puzzle) -> str | None:
        if fault := why_unprintable(self.build.lexicon, GAME.shown_words(puzzle)):
            return fault
        analysis = self._list_for(puzzle.get("key_letter"), len(puzzle["start"]))
        lexicon, chain = analysis.lexicon, analysis.lexicon.numbers(puzzle["common_solution"])
        for name, plan in (("max_score", best_plan), ("common_score", common_plan)):
            if (score := plan(analysis).score(chain[0])) != puzzle[name]:
                return f"{name} is now {score}, not {puzzle[name]}"
        for word in chain[1:]:
            if not lexicon.common[word]:
                return f"{lexicon.word(word)!r} is no longer a common word"
        for printed, good in zip(puzzle["clues"], self._patterns_by_turn(puzzle), strict=False):
            missing = dict.fromkeys(printed)
            while missing and (pattern := next(good, None)):
                missing.pop(pattern, None)
            if missing:
                return f"the clue {next(iter(missing))} no longer leads to a good word"
        return None

    def starting_words(
        self, words: Ints, request: PuzzleRequest, rejections: Rejections
    ) -> StartingWords:
        lexicon, tables = self.build.lexicon, list[pa.Table]()
        longest = int(lexicon.lengths[words].max(initial=0))
        for letter, analysis in self._lists(self.build, request.key_letter, longest):
            best, common = best_plan(analysis), common_plan(analysis)
            own = _renumbered(words, lexicon, analysis) if letter else words
            own = rejections.sift("words that score nothing", own, best.scores[own] > 0)
            columns: dict[str, object] = {
                "max_score": best.scores[own],
                "common_score": common.scores[own],
            }
            columns |= {"key_letter": pa.repeat(letter, len(own))} if letter else {}
            columns |= {"solution": best.chains(own), "common_solution": common.chains(own)}
            columns |= {
                "word": pc.index_in(analysis.lexicon.column.take(own), lexicon.column),
                "unclean": best.meets(own, analysis.lexicon.sensitive),
                # Each letter's list numbers its endings from 0, so they are moved apart.
                "ending": starts.endings_of(analysis, own) + len(tables) * len(lexicon),
            }
            tables.append(pa.table(columns))
        table = pa.concat_tables(tables).sort_by("word")
        words, unclean, endings = (
            np.asarray(table[name]) for name in ("word", "unclean", "ending")
        )
        facts = table.drop_columns(["word", "unclean", "ending"])
        return StartingWords(words, facts, unclean=unclean, endings=endings)

    def measure(self, results: Results) -> None:
        measure_scores(self.build, results)

    def _lists(self, whole: Analysis, with_key: bool, longest: int) -> list[tuple[str, Analysis]]:
        """Each key letter with the words that it allows; or else no letter, with all the words."""
        if not with_key:
            return [("", whole)]
        longest = max(longest, _LONGEST_KEYED_START)
        alphabet = whole.lexicon.spelling.alphabet
        parts = ((letter, self._words_with(whole, letter, longest)) for letter in alphabet)
        if lists := [(letter, part) for letter, part in parts if part]:
            return lists
        raise InputError(
            f"No word has {LEAST_KEYED_LETTERS} to {longest} letters, as a key letter needs."
        )

    def _list_for(self, letter: str | None, longest: int) -> Analysis:
        """The words that a puzzle allows, for a start that is known to hold its key letter."""
        part = letter and self._words_with(self.build, letter, max(longest, _LONGEST_KEYED_START))
        return part or self.build

    def _rated(
        self, analysis: Analysis, words: Ints, ranks: Ints, letter: str, request: PuzzleRequest
    ) -> pa.Table:
        self.build.workers.begin("playing survival", len(words))
        games = self._inside(analysis).simulate(words)
        others = None if request.is_whole_pool else self._missed
        if letter or request.audience:
            # The simulated player is no child, and never forgets the key letter. So we lower the
            # limits between the difficulties by a quarter, which is a judgement and not a fit.
            others = self._missed * 3 // 4
        table = starts.start_table(analysis, words, ranks, games, others)
        return table.append_column("key_letter", pa.repeat(letter, len(words))) if letter else table

    def _patterns_by_turn(self, puzzle: Puzzle) -> Iterator[Iterator[str]]:
        """For each turn, the patterns of the words that keep the target within reach, each once."""
        analysis = self._list_for(puzzle.get("key_letter"), len(puzzle["start"]))
        chain = analysis.lexicon.numbers(puzzle["common_solution"])
        for good in self._inside(analysis).good_words(chain):
            yield _distinct(map(self._pattern_of, map(analysis.lexicon.word, good)))

    @cached_property
    def _missed(self) -> Ints:
        return np.asarray(self.table["missed"])


def _words_inside(analysis: Analysis) -> "WordsInside":
    from wordkiln._games.survival.inside import WordsInside  # It loads Numba.

    return WordsInside(analysis)


def _worth(analysis: Analysis, start: str) -> tuple[bool, int]:
    """Of two key letters, the better keeps sensitive words out, and then has the higher target."""
    word = analysis.number(start)
    is_clean = not analysis.lexicon.sensitive[best_plan(analysis).chain(word)].any()
    return is_clean, common_plan(analysis).score(word)


def _renumbered(words: Ints, whole: Lexicon, part: Analysis) -> Ints:
    """The numbers that some words of the whole list have in a part of it, if it has them."""
    return np.asarray(
        pc.index_in(whole.column.take(words), part.lexicon.column).drop_null(), np.int64
    )


def _distinct(texts: Iterable[str]) -> Iterator[str]:
    seen = set()
    for text in texts:
        if text not in seen:
            seen.add(text)
            yield text


POOL = SurvivalPool
