"""What is wrong with one route, chain or puzzle. Each flaw is a phrase."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from wordkiln._languages.language import split_letters
from wordkiln._puzzles.contract import Puzzle
from wordkiln._verify.plain_graph import edit_distance
from wordkiln._verify.published import Published
from wordkiln._verify.wordiff import Referee

_LONGEST_SHORT, _LONGEST_MEDIUM = 6, 9
_BLANK = "_"
WORD_FIELDS = ("start", "end", "winning_move", "rarest_word")
CHAIN_FIELDS = ("solution", "common_solution")


def words_of(puzzle: Puzzle) -> list[str]:
    """Every word that a puzzle prints, once."""
    words = [puzzle.get(field) for field in WORD_FIELDS]
    words += [word for field in CHAIN_FIELDS for word in puzzle.get(field, ())]
    return list(dict.fromkeys(filter(None, words)))


def label(puzzle: Puzzle) -> str:
    return " to ".join(puzzle[field] for field in ("start", "end") if field in puzzle)


def unaccepted(build: Published, words: Iterable[str]) -> list[str]:
    return [
        f"{word!r} is {'blocked' if word in build.blocked else 'not in the dictionary'}"
        for word in words
        if word not in build.letters
    ]


def uncommon(build: Published, puzzle: Puzzle) -> Iterator[str]:
    """Only common words start a puzzle, or stand in a ladder's solution."""
    for word in puzzle["solution"] if "end" in puzzle else [puzzle["start"]]:
        if word in build.letters and word not in build.common:
            yield f"{word!r} is not a common word"


def puzzle_flaws(build: Published, referee: Referee, game: str, puzzle: Puzzle) -> list[str]:
    """The fields that the puzzle has are checked; a row of a pool may lack its solutions."""
    words = words_of(puzzle)
    flaws = [f"{word!r} is a sensitive word" for word in words if word in build.sensitive]
    if missing := unaccepted(build, words):
        return flaws + missing
    if game == "ladder":
        return [*flaws, *ladder_flaws(build, puzzle)]
    if game == "survival":
        return [*flaws, *survival_flaws(build, puzzle)]
    return [*flaws, *_wordiff_flaws(referee, puzzle)]


def differences(claims: Puzzle, **truths: object) -> Iterator[str]:
    for field, truth in truths.items():
        if claims.get(field) is not None and claims[field] != truth:
            yield f"{field} is {claims[field]}, but should be {truth}"


def ladder_flaws(build: Published, puzzle: Puzzle) -> Iterator[str]:
    start, end, route = puzzle["start"], puzzle["end"], puzzle.get("solution")
    par, routes = build.shortest(start, end)
    if not par:
        yield f"no route joins {start!r} and {end!r}" if par is None else "its ends are one word"
        return
    detour = par - edit_distance(build.letters[start], build.letters[end], build.moves)
    yield from differences(puzzle, par=par, shortest_routes=routes, detour=detour)
    if route is None:
        return
    if route[:1] + route[-1:] != [start, end]:
        yield f"the route does not lead from {start!r} to {end!r}"
    for one, other in pairwise(route):
        if other not in build.neighbours[one]:
            yield f"{one!r} to {other!r} is not a move"
    if len(route) - 1 != par:
        yield f"the route has {len(route) - 1} moves, but the shortest has {par}"
    if (rarest := puzzle.get("rarest_word")) and rarest not in route:
        yield f"the rarest word {rarest!r} is not on the route"


def survival_flaws(build: Published, puzzle: Puzzle) -> Iterator[str]:
    start = puzzle["start"]
    length, best = len(build.letters[start]), build.scores.of(start)
    size = (
        "short" if length <= _LONGEST_SHORT else "medium" if length <= _LONGEST_MEDIUM else "long"
    )
    yield from differences(puzzle, max_score=best, size=size)
    if "solution" in puzzle:
        yield from _chain_flaws(build, "solution", puzzle, best)
    if "common_score" in puzzle:
        yield from differences(puzzle, common_score=build.common_scores.of(start))
    if "common_solution" in puzzle:
        chain = puzzle["common_solution"]
        flaws = list(_chain_flaws(build, "common_solution", puzzle, build.common_scores.of(start)))
        rare = (word for word in chain[1:] if word not in build.common)
        flaws += [f"common_solution has {word!r}, which is not a common word" for word in rare]
        yield from flaws or _clue_flaws(build, chain, puzzle["clues"])


def _chain_flaws(build: Published, field: str, puzzle: Puzzle, best: int) -> Iterator[str]:
    chain: list[str] = puzzle[field]
    if chain[0] != puzzle["start"]:
        yield f"{field} does not begin with {puzzle['start']!r}"
    for word, times in Counter(chain).items():
        if times > 1:
            yield f"{field} uses {word!r} more than once"
    for one, other in pairwise(chain):
        if not Counter(build.letters[other]) <= Counter(build.letters[one]):
            yield f"in {field}, {other!r} cannot be spelt from {one!r}"
    if len(chain) - 1 != best:
        yield f"{field} scores {len(chain) - 1}, but the best is {best}"


def _clue_flaws(build: Published, chain: list[str], clues: list[list[str]]) -> Iterator[str]:
    if clues and len(clues) != len(chain) - 1:
        yield f"there are clues for {len(clues)} turns, but common_solution has {len(chain) - 1}"
        return
    for turn, patterns in enumerate(clues, 1):
        good = [build.letters[word] for word in build.common_scores.good_words(chain[:turn])]
        for pattern in patterns:
            shown = split_letters(build.language.fold(pattern))
            if not any(_matches(shown, letters) for letters in good):
                yield f"the clue {pattern} of turn {turn} fits no good word"


def _matches(shown: list[str], letters: tuple[str, ...]) -> bool:
    pairs = zip(shown, letters, strict=False)
    return len(shown) == len(letters) and all(each in (_BLANK, letter) for each, letter in pairs)


def _wordiff_flaws(referee: Referee, puzzle: Puzzle) -> Iterator[str]:
    start = puzzle["start"]
    if not referee.may_start(start):
        yield f"{start!r} does not have 3 or 4 letters"
        return
    yield from referee.flaws(start, puzzle["first_player_wins"], puzzle["winning_move"])
    yield from differences(puzzle, common_replies=referee.common_replies(start))
