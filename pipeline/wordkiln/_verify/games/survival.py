"""Anagram Survival: every score is worked out again, and every chain is played."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from wordkiln._games.contract import Puzzle, game_named
from wordkiln._languages.language import split_letters
from wordkiln._verify.plain_scores import Classes, Scores
from wordkiln._verify.published import BuildFiles, Fault, faults_at
from wordkiln._verify.puzzles import (
    check_claims,
    check_listing,
    check_pool,
    differences,
    unaccepted,
    uncommon,
)

_LONGEST_SHORT, _LONGEST_MEDIUM = 6, 9
_LEAST_KEYED = 3
_BLANK = "_"


def common_words(puzzle: Puzzle) -> list[str]:
    return [puzzle["start"]]


def flaws(build: BuildFiles, puzzle: Puzzle) -> Iterator[str]:
    start = puzzle["start"]
    letter = puzzle.get("key_letter")
    if letter and not _is_allowed(build, start, letter):
        yield f"the start lacks the key letter {letter!r}, or has under {_LEAST_KEYED} letters"
        return
    scores, common_scores = _scores(build, start, letter)
    length, best = len(build.letters[start]), scores.of(start)
    size = (
        "short" if length <= _LONGEST_SHORT else "medium" if length <= _LONGEST_MEDIUM else "long"
    )
    yield from differences(puzzle, max_score=best, size=size)
    if "solution" in puzzle:
        yield from _chain_flaws(build, "solution", puzzle, best)
    if "common_score" in puzzle:
        yield from differences(puzzle, common_score=common_scores.of(start))
    goals = puzzle.get("goals")
    if goals and not goals["good"] <= goals["great"] <= puzzle["common_score"]:
        yield "the goals do not rise from good to great to common_score"
    if "common_solution" in puzzle:
        chain = puzzle["common_solution"]
        found = list(_chain_flaws(build, "common_solution", puzzle, common_scores.of(start)))
        rare = (word for word in chain[1:] if word not in build.common)
        found += [f"common_solution has {word!r}, which is not a common word" for word in rare]
        has_clues = "clues" in puzzle  # A pool's row has none.
        yield from found or (
            _clue_flaws(build, common_scores, chain, puzzle["clues"]) if has_clues else ()
        )


def _is_allowed(build: BuildFiles, word: str, letter: str) -> bool:
    return letter in build.letters[word] and len(build.letters[word]) >= _LEAST_KEYED


def _scores(build: BuildFiles, start: str, letter: str | None) -> tuple[Scores, Scores]:
    """Best play with any words and with common ones, among those that a key letter allows."""
    if not letter:
        return build.scores, build.common_scores
    inside = build.classes.words_inside(start)
    allowed = {word: build.letters[word] for word in inside if _is_allowed(build, word, letter)}
    return Scores(Classes(allowed), allowed), Scores(Classes(allowed), build.common)


def _chain_flaws(build: BuildFiles, field: str, puzzle: Puzzle, best: int) -> Iterator[str]:
    chain: list[str] = puzzle[field]
    if chain[0] != puzzle["start"]:
        yield f"{field} does not begin with {puzzle['start']!r}"
    for word, times in Counter(chain).items():
        if times > 1:
            yield f"{field} uses {word!r} more than once"
    for word in chain if (letter := puzzle.get("key_letter")) else ():
        if not _is_allowed(build, word, str(letter)):
            yield f"in {field}, {word!r} lacks the key letter, or is too short"
    for one, other in pairwise(chain):
        if not Counter(build.letters[other]) <= Counter(build.letters[one]):
            yield f"in {field}, {other!r} cannot be spelt from {one!r}"
    if len(chain) - 1 != best:
        yield f"{field} scores {len(chain) - 1}, but the best is {best}"


def _clue_flaws(
    build: BuildFiles, scores: Scores, chain: list[str], clues: list[list[str]]
) -> Iterator[str]:
    if len(clues) != len(chain) - 1:
        yield f"there are clues for {len(clues)} turns, but common_solution has {len(chain) - 1}"
        return
    for turn, patterns in enumerate(clues, 1):
        good = [build.letters[word] for word in scores.good_words(chain[:turn])]
        if not patterns:
            yield f"turn {turn} has no clue"
        for pattern in patterns:
            shown = split_letters(build.language.fold(pattern))
            if not any(_matches(shown, letters) for letters in good):
                yield f"the clue {pattern} of turn {turn} fits no good word"


def _matches(shown: list[str], letters: tuple[str, ...]) -> bool:
    pairs = zip(shown, letters, strict=False)
    return len(shown) == len(letters) and all(each in (_BLANK, letter) for each, letter in pairs)


def _check_scores(build: BuildFiles) -> Iterator[Fault]:
    name = "survival/scores.parquet"
    rows = build.rows(name)
    yield from check_listing(build, name, [row["word"] for row in rows])
    for row in rows:
        if (word := row["word"]) in build.letters:
            best, common = build.scores.of(word), build.common_scores.of(word)
            yield from faults_at(
                f"{name}, {word}", differences(row, max_score=best, common_score=common)
            )

    starts, shunned = [], set() if _may_be_sensitive(build) else build.sensitive
    for name in ("survival/starting_words.txt", "survival/solutions.txt"):
        claims = [_claim(build, line) for line in build.lines(name)]
        for line, claim in enumerate(claims, 1):
            found = unaccepted(build, game_named("survival").shown_words(claim))
            found = found or [*flaws(build, claim), *uncommon(build, "survival", claim)]
            shown = sorted(shunned.intersection(claim.get("solution", ())))
            found += [f"{word!r} is a sensitive word" for word in shown]
            yield from faults_at(f"{name}, line {line}", found)
        starts.append([claim["start"] for claim in claims])
    if starts[0] != starts[1]:
        yield Fault(name, "its starting words are not those of starting_words.txt")


def _may_be_sensitive(build: BuildFiles) -> bool:
    """Whether solutions.txt was meant to keep every start, as an older build's does."""
    made_from = build.manifest.stages["survival"].made_from
    is_asked = made_from["settings"].get("with_sensitive", True)
    return bool(is_asked or "universal_hash" in made_from["inputs"])


def _claim(build: BuildFiles, line: str) -> Puzzle:
    """`REACT 9` or `REACT REACT,CRATE,...` in the shape of a puzzle."""
    start, _, rest = line.partition(" ")
    fold = build.language.fold
    if rest.isdecimal():
        return {"start": fold(start), "max_score": int(rest)}
    return {"start": fold(start), "solution": [fold(word) for word in rest.split(",")]}


def _check_pool(build: BuildFiles) -> Iterator[Fault]:
    name = "starts/survival.parquet"
    if name in build.files("starts"):
        yield from check_pool(build, "survival", name, build.rows(name))


def _check_stats(build: BuildFiles) -> Iterator[Fault]:
    name = "stats/stats.json"
    scores = ({**row, "start": row["word"]} for row in build.json(name).get("top_scores") or ())
    return check_claims(build, "survival", name, scores)


STAGES = {"survival": _check_scores, "starts": _check_pool, "stats": _check_stats}
NEEDS = ()
