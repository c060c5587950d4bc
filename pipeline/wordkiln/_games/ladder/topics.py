"""The topics and clues that a build's ladders may have: the language's, and the user's own."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa

from wordkiln._analysis.analysis import Analysis, StoredBuild
from wordkiln._base.arrays import Ints
from wordkiln._base.errors import InputError
from wordkiln._base.hashing import hashes_of
from wordkiln._base.messages import counted, log
from wordkiln._base.settings import CHILD, DIFFICULTIES, Settings
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._games.contract import Puzzle
from wordkiln._games.ladder import CLUE_LEVELS, HARD, PLAIN
from wordkiln._languages.language import Language
from wordkiln._runner.output import Output

LONGEST_TEXT = 120
_EXAMPLES = 5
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
        language, accepted = build.lexicon.language, build.lexicon.numbers

        def is_clean(text: str) -> bool:
            return build.blocked.isdisjoint(_words_of(text, language))

        groups = [group for group in _bundled_groups(build) if is_clean(group.topic)]
        if settings.topic_file:
            groups = _own_groups(settings.topic_file, build, groups) + groups
        by_level: dict[str, dict[str, str]] = {}
        for level in CLUE_LEVELS:
            bundled = _bundled_clues(build.lexicon, level)
            by_level[level] = {w: clue for w, clue in bundled if accepted([w]) and is_clean(clue)}
        if settings.clue_file:
            _add_own_clues(by_level, settings.clue_file, build.lexicon, is_clean)
        kept = (
            Group(topic, [word for word in words if accepted([word])]) for topic, words in groups
        )
        return cls([group for group in kept if len(group.words) > 1], by_level)

    @classmethod
    def read(cls, build: StoredBuild) -> Self:
        """A build of the first release has neither, and one of the second only plain clues."""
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
        """Without the plain clues, and the topics' titles, that hold a word unknown to a child."""
        known = frozenset(map(language.fold, language.profile.listed(CHILD)))
        plain = {
            w: clue for w, clue in self.clues.items() if known.issuperset(_words_of(clue, language))
        }
        groups = [
            g for g in self.groups if keep_titles or known.issuperset(_words_of(g.topic, language))
        ]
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


def _bundled_clues(lexicon: Lexicon, level: str) -> Iterable[tuple[str, str]]:
    lines = lexicon.language.profile.lines("clues.tsv" if level == PLAIN else f"{level}-clues.tsv")
    clues = dict(line.split("\t") for line in lines)
    return zip(lexicon.accents.fold(clues), clues.values(), strict=True)


def _words_of(text: str, language: Language) -> list[str]:
    return re.findall(r"[^\W_]+", language.fold_lines(text))


def _add_own_clues(
    by_level: dict[str, dict[str, str]],
    path: Path,
    lexicon: Lexicon,
    is_clean: Callable[[str], bool],
) -> None:
    """A clue without a level replaces all of the word's bundled ones."""
    unknown, blocked = [], []
    for typed, clue, level in sorted(
        _table(path, ("word", "clue"), "level"), key=lambda row: bool(row[2])
    ):
        word, level = lexicon.language.fold(typed), level.lower()
        level = PLAIN if level in DIFFICULTIES[:2] else level
        if level and level not in CLUE_LEVELS:
            raise InputError(
                f"{path}: the clue for {word!r} has the level {level!r}. Write "
                f"{', '.join(CLUE_LEVELS)} or nothing."
            )
        if not lexicon.numbers([word]):
            unknown.append(word)
        elif not is_clean(clue):
            blocked.append(word)
        else:
            for clues in () if level else by_level.values():
                clues.pop(word, None)
            by_level[level or PLAIN][word] = clue
            by_level[PLAIN].setdefault(word, clue)
    _warn_of(path, unknown, "not in the dictionary")
    _warn_of(path, blocked, "given a clue with a blocked word")


def _own_groups(path: Path, build: StoredBuild, bundled: list[Group]) -> list[Group]:
    """Words under a bundled topic's title join its own."""
    lexicon = build.lexicon
    groups = {group.topic.casefold(): group for group in bundled if len(group.words) > 2}
    own: dict[str, Group] = {}
    unusable = []
    for topic, text, _ in _table(path, ("topic", "word")):
        title, known = groups.get(topic.casefold(), Group(topic, []))
        words = own.setdefault(topic.casefold(), Group(title, known.copy())).words
        for word in map(lexicon.language.fold, text.replace(",", " ").split()):
            number = lexicon.find(word)
            if number is None or not lexicon.common[number]:
                unusable.append(word)
            elif word not in words:
                words.append(word)
    _warn_of(path, unusable, "uncommon or not in the dictionary")
    return list(own.values())


def _table(path: Path, headings: tuple[str, str], optional: str = "") -> list[tuple[str, str, str]]:
    """Two columns, in this order or in that of a heading row, beside which others are notes."""
    from wordkiln._dictionary.readers.tables import find_columns, read_rows

    rows = [(line, cells) for line, cells in read_rows(path) if not cells[0].startswith("#")]
    places, width = [0, 1], 2
    if columns := find_columns(
        rows,
        {name: (name, f"{name}s") for name in filter(None, (*headings, optional))},
        headings,
        path,
    ):
        places = [columns.places[name] for name in headings]
        rows, width = columns.rows, len(columns.headings)
    if not rows:
        log.warning(f"{path} holds no row of a {headings[0]} and a {headings[1]}.")
    table = []
    for line, cells in rows:
        first, second = (" ".join("".join(cells[at : at + 1]).split()) for at in places)
        if not first or not second or any(cells[width:]):
            raise InputError(
                f"{path}, line {line}: a row needs two cells, a {headings[0]} and a {headings[1]}. "
                "Put quotation marks round a cell that holds a comma."
            )
        if max(len(first), len(second)) > LONGEST_TEXT:
            raise InputError(f"{path}, line {line}: keep each cell to {LONGEST_TEXT} characters.")
        table.append((first, second, columns.cell(cells, optional) if columns and optional else ""))
    return table


def _warn_of(path: Path, words: list[str], why: str) -> None:
    if words:
        shown = ", ".join(words[:_EXAMPLES]) + ("..." if len(words) > _EXAMPLES else ".")
        log.warning(f"{path}: left out {counted(len(words), 'word')} {why}: {shown}")
