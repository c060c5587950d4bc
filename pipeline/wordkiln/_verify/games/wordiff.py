"""Wordiff: the stored matching is proved maximum, and every outcome is derived from it."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import compress
from typing import Any

import numpy as np

from wordkiln._games.contract import Puzzle
from wordkiln._verify.plain_matching import exposable, tutte_berge_bound
from wordkiln._verify.published import BuildFiles, Fault, faults_at
from wordkiln._verify.puzzles import check_pool, differences

MIN_LETTERS, MAX_START_LETTERS, MIN_COMMON_REPLIES = 3, 4, 5
_MATE, _BARRIER, _WINS = (f"wordiff/arrays/{name}.npy" for name in ("mate", "barrier", "wins"))


class WordiffProof:
    """Judges claims about Wordiff on one build."""

    def __init__(self, build: BuildFiles) -> None:
        self._build = build

    @cached_property
    def playable(self) -> dict[str, None]:
        letters = self._build.letters
        return dict.fromkeys(word for word in letters if len(letters[word]) >= MIN_LETTERS)

    def may_start(self, word: str) -> bool:
        return MIN_LETTERS <= len(self._build.letters[word]) <= MAX_START_LETTERS

    def common_replies(self, word: str) -> int:
        replies = self._build.neighbours[word] & self._build.common
        return sum(reply in self.playable for reply in replies)

    def array(self, name: str) -> list[Any]:
        values = list(np.load(self._build.out / name).tolist())
        if len(values) != len(self._build.letters):
            raise ValueError(f"{name} does not have an entry for each word")
        return values

    @cached_property
    def _mate(self) -> dict[str, str]:
        words = list(self._build.letters)
        return {words[at]: words[mate] for at, mate in enumerate(self.array(_MATE)) if mate >= 0}

    @cached_property
    def faults(self) -> list[Fault]:
        build, mate, faults = self._build, self._mate, []
        for word, other in mate.items():
            if mate.get(other) != word:
                faults.append(Fault(_MATE, f"{word!r} is matched to {other!r}, but not in return"))
            elif word not in self.playable or other not in build.neighbours[word]:
                faults.append(Fault(_MATE, f"{word!r} is matched to {other!r}, which is no move"))
        barrier = set(compress(build.letters, self.array(_BARRIER))) & self.playable.keys()
        bound = tutte_berge_bound(build.graph, self.playable.keys(), barrier)
        if not faults and bound != len(mate) // 2:
            claim = f"the matching has {len(mate) // 2:,} pairs, but the Tutte-Berge certificate"
            faults.append(Fault(_BARRIER, f"{claim} leaves room for {bound:,}"))
        return faults

    @cached_property
    def losing(self) -> set[str]:
        """The words from which the first player loses: those that a maximum matching can miss."""
        if self.faults:
            raise ValueError("the Wordiff matching is not proved maximum")
        unmatched = (word for word in self.playable if word not in self._mate)
        short = self._build.letters.keys() - self.playable
        return exposable(self._build.neighbours, self._mate, unmatched, short) or set()

    @cached_property
    def _not_inner(self) -> set[str]:
        """Every word but those that all maximum matchings pair among themselves."""
        beside = (other for word in self.losing for other in self._build.neighbours[word])
        return {*self.losing, *beside, *(self._build.letters.keys() - self.playable)}

    def _wins_by(self, word: str, move: str) -> bool:
        """Whether some maximum matching pairs a winning word with this neighbour."""
        barred, mate, pair = self._not_inner, self._mate, {word, move}
        if word in barred or move in barred:
            return move in self.losing
        if mate[word] == move:
            return True
        # If the two were paired, could their present mates both be matched again?
        barred |= pair
        joined = exposable(self._build.neighbours, mate, (mate[word], mate[move]), barred) is None
        barred -= pair
        return joined

    def flaws(self, word: str, wins: bool, move: str | None) -> Iterator[str]:
        """What is wrong with a claimed outcome from a playable word."""
        if wins == (word in self.losing):
            claim, truth = ("true", "loses") if wins else ("false", "wins")
            yield f"first_player_wins is {claim}, but the first player {truth}"
        elif move is None:
            if wins:
                yield "the winning move is missing"
        elif move not in self.playable or move not in self._build.neighbours[word]:
            yield f"the winning move {move!r} is not a legal move"
        elif not (wins and self._wins_by(word, move)):
            yield f"the winning move {move!r} does not win"


_proof_of = lru_cache(maxsize=1)(WordiffProof)


def common_words(puzzle: Puzzle) -> list[str]:
    return [puzzle["start"]]


def flaws(build: BuildFiles, puzzle: Puzzle) -> Iterator[str]:
    proof, start = _proof_of(build), puzzle["start"]
    if not proof.may_start(start):
        yield f"{start!r} does not have 3 or 4 letters"
        return
    yield from proof.flaws(start, puzzle["first_player_wins"], puzzle.get("winning_move"))
    yield from differences(puzzle, common_replies=proof.common_replies(start))


def _check_outcomes(build: BuildFiles) -> Iterator[Fault]:
    proof = _proof_of(build)
    yield from proof.faults
    if proof.faults:
        return
    name = "wordiff/outcomes.parquet"
    words, winners, moves = build.columns(name, "word", "first_player_wins", "winning_move")
    if words != list(proof.playable):
        yield Fault(name, "its words are not the accepted words of 3 letters or more")
    for word, wins, move in zip(words, winners, moves, strict=True):
        if word in proof.playable:
            yield from faults_at(f"{name}, {word}", proof.flaws(word, wins, move))
    winning = proof.playable.keys() - proof.losing
    for word in sorted(winning.symmetric_difference(compress(build.letters, proof.array(_WINS)))):
        yield Fault(_WINS, f"it has the wrong winner from {word!r}")

    name = "wordiff/starting_words.txt"
    starts = filter(proof.may_start, build.common)
    good = {word for word in starts if proof.common_replies(word) >= MIN_COMMON_REPLIES}
    for word in sorted(good.symmetric_difference(map(build.language.fold, build.lines(name)))):
        flaw = "is missing" if word in good else "is not a common start with 5 common replies"
        yield Fault(name, f"{word!r} {flaw}")


def _check_pool(build: BuildFiles) -> Iterator[Fault]:
    name = "starts/wordiff.parquet"
    if name in build.files("starts"):
        yield from check_pool(build, "wordiff", name, build.rows(name))


STAGES = {"wordiff": _check_outcomes, "starts": _check_pool}
NEEDS = ("wordiff",)
