"""`--theme`: its words, and an account of those that no puzzle could use."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from wordkiln._analysis.analysis import StoredBuild
from wordkiln._base.arrays import Ints
from wordkiln._base.messages import counted, log
from wordkiln._dictionary.loading import read_word_list
from wordkiln._games.contract import Game, Puzzle
from wordkiln._games.pool import PuzzleRequest
from wordkiln._games.rejections import Rejections

_MOST_NAMED = 100


def read_theme(path: Path, build: StoredBuild) -> Ints:
    """The theme's common words. Warns of the others."""
    lexicon, usable, why = build.lexicon, [], {}
    for word in read_word_list(path, lexicon.language):
        number = lexicon.find(word)
        if number is None:
            why[word] = "blocked" if word in build.blocked else "not in the dictionary"
        elif lexicon.common[number]:
            usable.append(number)
        else:
            why[word] = "sensitive" if lexicon.sensitive[number] else "uncommon"
    if why:
        log.warning(
            f"{path}: {counted(len(why), 'word')} cannot start any puzzle. --dictionary, --common "
            f"and --allow can add words.{_by_reason(why)}"
        )
    return np.array(usable, np.int64)


def warn_of_unused(
    game: Game,
    puzzles: list[Puzzle],
    rejections: Rejections,
    request: PuzzleRequest,
    build: StoredBuild,
) -> None:
    """Name the theme's words that no puzzle could use, but not those that were just not needed."""
    used = {word for puzzle in puzzles for word in game.heading_words(puzzle)}
    is_short = len(puzzles) < request.count
    otherwise = "words that make no good puzzle with this theme and these filters" * is_short
    why = {}
    for number in () if request.theme is None else request.theme.tolist():
        word, reason = build.lexicon.word(number), rejections.why.get(number, otherwise)
        if reason and word not in used:
            why[word] = reason
    if why:
        log.warning(
            f"The {game.name} pack could not use {counted(len(why), 'word')} of --theme."
            f"{_by_reason(why)}"
        )


def _by_reason(why: Mapping[str, str]) -> str:
    words = defaultdict(list)
    for word, reason in why.items():
        words[reason].append(word)
    return "".join(
        f"\n  {reason}: {', '.join(alike[:_MOST_NAMED])}"
        + f" and {len(alike) - _MOST_NAMED:,} more" * (len(alike) > _MOST_NAMED)
        for reason, alike in words.items()
    )
