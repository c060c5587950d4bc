"""The topics and clues that a build's ladders may have: the language's, and the user's own."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, cached_property
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa

from wordkiln._analysis.analysis import Analysis, StoredBuild
from wordkiln._base.arrays import Ints
from wordkiln._base.errors import InputError
from wordkiln._base.hashing import hashes_of
from wordkiln._base.messages import counted, log
from wordkiln._base.settings import CHILD, Settings
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._games.contract import Puzzle
from wordkiln._games.ladder import CLUE_LEVELS, HARD, PLAIN
from wordkiln._games.ladder.own_texts import read_clues, read_topics, words_of
from wordkiln._languages.language import Language
from wordkiln._runner.output import Output

_CLUE_COLUMNS = {PLAIN: "clue", HARD: "hard_clue", CHILD: "child_clue"}
_TOPIC_SCHEMA = pa.schema({"topic": pa.string(), "words": pa.list_(pa.string())})


class Group(NamedTuple):
    """Words of which any two make a ladder on the topic. A named pair is a group of two."""

    topic: str
    words: list[str]


@dataclass(frozen=True)
class TopicsAndClues:
    """The user's `groups` come before the bundled ones.

    `by_level` has the words' clues for each of CLUE_LEVELS. A word that lacks a clue of some level
    uses its plain one there.
    """

    groups: list[Group]
    by_level: dict[str, dict[str, str]]

    @property
    def clues(self) -> dict[str, str]:
        return self.by_level[PLAIN]

    @classmethod
    def gather(cls, build: StoredBuild, settings: Settings) -> Self:
        """Join the bundled ones and the user's, and leave out any that holds a blocked word."""

        @cache
        def is_accepted(word: str) -> bool:
            return bool(build.lexicon.numbers([word]))

        @cache
        def is_clean(text: str) -> bool:
            return build.blocked.isdisjoint(words_of(text, build.lexicon.language))

        groups = [group for group in _bundled_groups(build) if is_clean(group.topic)]
        if settings.topic_file:
            groups = _with_own(read_topics(settings.topic_file, build), groups)
        by_level: dict[str, dict[str, str]] = {}
        for level in CLUE_LEVELS:
            bundled = _bundled_clues(build.lexicon, level)
            by_level[level] = {w: clue for w, clue in bundled if is_accepted(w) and is_clean(clue)}
        for word, clue, level in (
            read_clues(settings.clue_file, build) if settings.clue_file else ()
        ):
            for clues in () if level else by_level.values():  # It replaces all the bundled ones.
                clues.pop(word, None)
            by_level[level or PLAIN][word] = clue
            by_level[PLAIN].setdefault(word, clue)
        kept = (Group(topic, list(filter(is_accepted, words))) for topic, words in groups)
        return cls([group for group in kept if len(group.words) > 1], by_level)

    @classmethod
    def read(cls, build: StoredBuild) -> Self:
        """A build of the first release has neither, and one of the second only plain clues."""
        if "ladders" not in build.folder.manifest.stages:
            return cls.gather(build, build.folder.settings)
        if "topics.parquet" not in build.folder.record("ladders").files:
            return cls([], {level: {} for level in CLUE_LEVELS})
        groups = [Group(**row) for row in build.table("ladders", "topics.parquet").to_pylist()]
        rows = build.table("ladders", "clues.parquet").to_pylist()
        by_level = {
            level: {row["word"]: row[name] for row in rows if row.get(name)}
            for level, name in _CLUE_COLUMNS.items()
        }
        return cls(groups, by_level)

    def write(self, output: Output) -> None:
        rows = [group._asdict() for group in self.groups]
        output.table("topics.parquet", pa.Table.from_pylist(rows, _TOPIC_SCHEMA))
        output.lines("topics.txt", sorted({group.topic for group in self.groups}))
        columns = {"word": pa.array(words := sorted(self.clues), pa.string())}
        for level, name in _CLUE_COLUMNS.items():
            columns[name] = pa.array(map(self.by_level[level].get, words), pa.string())
        output.table("clues.parquet", pa.table(columns))

    def for_children(self, language: Language, keep_titles: bool) -> Self:
        """Without the plain clues and the topics whose words or idioms a child does not know."""
        known = frozenset(map(language.fold, language.profile.listed(CHILD)))
        plain = {
            w: clue for w, clue in self.clues.items() if known.issuperset(words_of(clue, language))
        }
        adult = set(language.profile.lines("adult-topics.txt"))

        def suits(title: str) -> bool:
            return title not in adult and known.issuperset(words_of(title, language))

        groups = [group for group in self.groups if keep_titles or suits(group.topic)]
        return type(self)(groups, self.by_level | {PLAIN: plain | self.by_level[CHILD]})

    def on_topics(self, names: Sequence[str]) -> Self:
        """With only these topics, typed in any case. Raises InputError for an unknown one."""
        titles = {group.topic.casefold(): group.topic for group in self.groups}
        for name in names:
            if name.strip().casefold() not in titles:
                near = [title for key, title in titles.items() if name.casefold() in key]
                near += [titles[key] for key in get_close_matches(name.casefold(), titles)]
                hint = f"Did you mean {near[0]!r}? " if near else ""
                raise InputError(
                    f"--topic {name!r} is not a topic of this list. {hint}"
                    "ladders/topics.txt lists them, and --topic-file adds your own."
                )
        wanted = {name.strip().casefold() for name in names}
        return type(self)([g for g in self.groups if g.topic.casefold() in wanted], self.by_level)

    def pairs(self, lexicon: Lexicon) -> tuple[Ints, Ints]:
        """The starts and ends that share a topic, each pair once.

        A named pair keeps its order. The others are turned at random, by a hash of their words.
        """
        parts = [np.zeros((2, 0), np.int64)]
        for _, words in sorted(self.groups, key=lambda group: len(group.words) > 2):
            places, hashes = np.array(np.triu_indices(len(words), 1)), hashes_of("topic", words)
            is_turned = hashes[places].sum(axis=0) % 2 * (len(words) > 2)
            parts.append(
                np.array(lexicon.numbers(words))[np.where(is_turned, places[::-1], places)]
            )
        pairs = np.concatenate(parts, axis=1)
        _, firsts = np.unique(
            pairs.min(axis=0) * len(lexicon) + pairs.max(axis=0), return_index=True
        )
        return pairs[0, firsts], pairs[1, firsts]

    def added_to(self, ladders: pa.Table, levels: Sequence[str]) -> pa.Table:
        """A table of ladders with their topics, and with clues of these levels."""
        routes = ladders["solution"].to_pylist()
        for name, values, kind in (
            ("topic", map(self.topic_of, routes), pa.string()),
            ("clues", map(self.clues_for, routes, levels), pa.list_(pa.string())),
            ("clue_level", levels, pa.string()),
        ):
            ladders = ladders.append_column(name, pa.array(values, kind))
        return ladders

    def topic_of(self, route: Sequence[str]) -> str | None:
        """The first of the topics that its ends share."""
        shared = self._groups_of.get(route[0], set()) & self._groups_of.get(route[-1], set())
        return self.groups[min(shared)].topic if shared else None

    def has_unique_ends(self, puzzle: Puzzle, analysis: Analysis) -> bool:
        """Whether a solver who has the rungs and the topic can finish a ladder in only one way.

        Under Pets, CAT COT DOT DOG fails if COLT is a pet too, as that is one move from COT.
        """
        route, lexicon = puzzle["solution"], analysis.lexicon
        words = self._words_of.get((puzzle.get("topic") or "").casefold(), set())
        if len(route) < 3 or not words >= {route[0], route[-1]}:
            return False
        rungs = lexicon.numbers([route[1], route[-2]])
        near = (number for rung in rungs for number in analysis.adjacency[rung].tolist())
        return words.intersection(map(lexicon.word, near)) <= set(route)

    def clues_for(self, route: Sequence[str], level: str = PLAIN) -> list[str] | None:
        """One for each rung between the ends, or None if any is missing."""
        own, plain = self.by_level[level], self.clues
        clues = [own.get(word) or plain.get(word, "") for word in route[1:-1]]
        return clues if all(clues) else None

    @cached_property
    def _words_of(self) -> dict[str, set[str]]:
        """All the words under each title. Named pairs often share one."""
        words = defaultdict(set)
        for group in self.groups:
            words[group.topic.casefold()].update(group.words)
        return words

    @cached_property
    def _groups_of(self) -> dict[str, set[int]]:
        places = defaultdict(set)
        for place, group in enumerate(self.groups):
            for word in group.words:
                places[word].add(place)
        return places


def _bundled_groups(build: StoredBuild) -> list[Group]:
    """The named pairs, and then the topics from the narrowest, which tells a solver most."""
    language, fold, groups = build.lexicon.language, build.lexicon.accents.fold, []
    for line in language.profile.lines("pairs.txt"):
        topic, _, pairs = line.partition(":")
        groups += [Group(topic, fold(pair.split("-"))) for pair in pairs.split()]
    for line in language.profile.lines("topics.txt"):
        topic, _, words = line.partition(":")
        groups.append(Group(topic, list(dict.fromkeys(fold(words.split())))))
    return sorted(groups, key=lambda group: len(group.words))


def _with_own(own: list[tuple[str, list[str]]], bundled: list[Group]) -> list[Group]:
    """Words under a bundled topic's title join its own."""
    known = {group.topic.casefold(): group for group in bundled if len(group.words) > 2}
    groups = []
    for topic, words in own:
        title, earlier = known.get(topic.casefold(), Group(topic, []))
        groups.append(Group(title, list(dict.fromkeys(earlier + words))))
    if lonely := [group.topic for group in groups if len(group.words) < 2]:
        log.warning(
            f"--topic-file gives under two common words, and so no ladder, to "
            f"{counted(len(lonely), 'topic')}, such as {lonely[0]!r}. If its columns were mixed "
            "up, head them topic and word."
        )
    return groups + bundled


def _bundled_clues(lexicon: Lexicon, level: str) -> Iterable[tuple[str, str]]:
    lines = lexicon.language.profile.lines("clues.tsv" if level == PLAIN else f"{level}-clues.tsv")
    clues = dict(line.split("\t") for line in lines)
    return zip(lexicon.accents.fold(clues), clues.values(), strict=True)
