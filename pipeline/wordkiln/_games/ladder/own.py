"""Ladders between two words that someone chose, with what they wrote for them."""

import re
from collections.abc import Mapping
from functools import cached_property
from itertools import pairwise

import networkx as nx

from wordkiln._analysis.analysis import StoredBuild
from wordkiln._base.errors import InputError
from wordkiln._base.messages import log
from wordkiln._games.contract import Puzzle
from wordkiln._games.fields import fields_in_use, words_in
from wordkiln._games.ladder import CLUE_LEVELS, GAME, PLAIN, clue_level
from wordkiln._games.ladder.finder import LadderFinder
from wordkiln._games.ladder.own_texts import checked_text
from wordkiln._games.ladder.topics import TopicsAndClues
from wordkiln._games.word_quality import printable
from wordkiln._graphs.routes import ShortestRoutes


class OwnLadders:
    def __init__(self, analysis: StoredBuild, topics: TopicsAndClues) -> None:
        self._analysis, self._lexicon, self._topics = analysis, analysis.lexicon, topics
        self._finder = LadderFinder(analysis, topics.clues, analysis.lexicon.common)

    def make(self, start: str, end: str, cells: Mapping[str, str]) -> Puzzle:
        """`cells` may have a topic, and a solution with its clues, as a pack's CSV does."""
        first, last = self._analysis.number(start), self._analysis.number(end)
        if first == last:
            raise InputError(f"A ladder needs two different words, not {start!r} twice.")
        typed = words_in(self._lexicon.language.fold(cells.get("solution", "")))
        routes = self._analysis.routes(first, last)
        route = self._if_shortest(typed, routes) or routes.cheapest(self._finder.costs)
        words, rated = printable(self._lexicon, route), self._finder.rate(route, routes)
        puzzle: Puzzle = dict.fromkeys(fields_in_use(GAME.fields, ()))
        puzzle |= rated.table(self._lexicon.rarity).to_pylist()[0]
        puzzle["id"] = GAME.puzzle_id(self._analysis.rule, puzzle)
        topic = checked_text(cells.get("topic", ""), self._analysis)
        puzzle["topic"] = topic or self._topics.topic_of(words)
        level = cells.get("clue_level")
        puzzle["clue_level"] = level if level in CLUE_LEVELS else clue_level(puzzle["difficulty"])
        known = self._topics.clues | self._topics.by_level[puzzle["clue_level"]]
        puzzle["clues"] = self._clues(words, typed[1:-1], cells, known)
        if uncommon := [word for word in route[1:-1] if not self._lexicon.common[word]]:
            puzzle["common_solution"] = longer = self._on_common_words(first, last)
            other = (
                f"it takes {len(longer) - 1}: {', '.join(longer)}" if longer else "there is no way"
            )
            log.warning(
                f"The ladder from {words[0]!r} to {words[-1]!r} needs the uncommon word "
                f"{self._lexicon.word(uncommon[0])!r} to reach par {routes.par}. With common "
                f"words {other}."
            )
        return puzzle

    def _if_shortest(self, typed: list[str], routes: ShortestRoutes) -> list[int] | None:
        route = self._lexicon.numbers(typed)
        is_whole = len(route) == len(typed) == routes.par + 1 and route[0] == routes.start
        if is_whole and all(b in routes.steps.get(a, ()) for a, b in pairwise(route)):
            return route
        return None

    def _on_common_words(self, start: int, end: int) -> list[str] | None:
        common = self._lexicon.common.copy()
        common[[start, end]] = True
        graph = nx.subgraph_view(self._analysis.graph, filter_node=common.__getitem__)
        if not nx.has_path(graph, start, end):
            return None
        route = ShortestRoutes.between(graph, start, end).cheapest(self._finder.costs)
        return printable(self._lexicon, route)

    def _clues(
        self, route: list[str], typed: list[str], cells: Mapping[str, str], known: dict[str, str]
    ) -> list[str] | None:
        """A row's clues belong to the rungs of its own solution; with none, to those of `route`."""
        own, rungs = {}, typed or route[1:-1]
        for name, clue in cells.items():
            if (match := re.fullmatch(r"clue_?(\d{1,3})", name)) and clue:
                word = "".join(rungs[int(match[1]) - 1 : int(match[1])])
                if word in route[1:-1] and (self._stock.get(clue, word) == word):
                    own[word] = checked_text(clue, self._analysis, word)
                elif clue not in self._stock:
                    raise InputError(
                        f"The clue {clue!r} has no rung in the solution {', '.join(route)}. "
                        "Correct the solution's cell, or empty the clue's."
                    )
        clues = TopicsAndClues([], {PLAIN: known | own}).clues_for(route)
        if own and clues is None:
            missing = [word for word in route[1:-1] if word not in own and word not in known]
            raise InputError(
                f"The solution {', '.join(route)} needs a clue for {missing[0]!r} too. Write one."
            )
        return clues

    @cached_property
    def _stock(self) -> dict[str, str]:
        """The word of each of the build's clues. If a row has one for the wrong rung, its editor
        changed the ladder and left the old clue in its cell."""
        return {
            clue: word for clues in self._topics.by_level.values() for word, clue in clues.items()
        }
