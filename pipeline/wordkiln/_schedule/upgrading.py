"""`--upgrade`, for a ledger whose future days an earlier release drew."""

from dataclasses import replace

from wordkiln._base.messages import counted, log
from wordkiln._base.registry import GAMES
from wordkiln._base.settings import Settings
from wordkiln._games.contract import game_named
from wordkiln._schedule.day import EDITION, FIRST_GAMES, Day
from wordkiln._schedule.hashes import UNIVERSAL_HASH
from wordkiln._schedule.ledger import Ledger
from wordkiln._schedule.planner import Planner

_SINCE_THE_SECOND_RELEASE = {"topic", "goals"}
"""Every later ladder has the first of these fields, and every later survival puzzle the second."""
_EXAMPLES = 10


def emptied(day: Day, games: tuple[str, ...]) -> Day:
    """A day to draw anew, with only its pins. The universal hash would give the same word again."""
    if day.method == UNIVERSAL_HASH:
        return day
    pins = {game: puzzle for game, puzzle in day.puzzles.items() if puzzle["id"] in day.pinned}
    return replace(day, puzzles=pins, games=games or day.games, edition=EDITION)


def advice(ledger: Ledger, settings: Settings) -> list[str]:
    """A line for the summary, if `--upgrade` would help."""
    gains = []
    if days := _drawn_earlier(ledger.days[ledger.begun :]):
        gains.append(f"redraw {counted(len(days), 'future day')} that an earlier release drew")
    if predates_a_choice(ledger) and not settings.daily:
        gains.append(f"add {' and '.join(game for game in GAMES if game not in FIRST_GAMES)}")
    return [f"`wordkiln schedule --upgrade` would {', and '.join(gains)}"] if gains else []


def warn_of_unmarked_pins(old: list[Day], new: list[Day], planner: Planner) -> None:
    """Earlier releases did not mark pins, so one whose row is gone looks like a drawn puzzle.

    The only sign is that a pin need not have the difficulty of its weekday.
    """
    if not (days := _drawn_earlier(old)):
        return
    doubtful = [
        f"{day.date} {game} {game_named(game).label(puzzle)}"
        for day in days
        for game, puzzle in day.puzzles.items()
        if puzzle["difficulty"] != planner.difficulty_of(day)
        and new[day.number - 1].puzzles.get(game, {}).get("id") not in new[day.number - 1].pinned
    ]
    log.warning(
        "Earlier releases did not mark pins in the ledger, so one whose row has left the --pins "
        "file is replaced too. Put the row back to keep it."
    )
    if doubtful:
        log.warning(
            f"{counted(len(doubtful), 'puzzle')} had another difficulty than the pattern's, and "
            f"so may have been pinned. First: {', '.join(doubtful[:_EXAMPLES])}."
        )


def _drawn_earlier(days: list[Day]) -> list[Day]:
    return [day for day in days if day.edition < EDITION and day.method != UNIVERSAL_HASH]


def predates_a_choice(ledger: Ledger) -> bool:
    """Whether the ledger has the first three games only because the first release had no others.

    Lines that name no games are not proof, as the second release wrote the same for an owner who
    chose just those three. So the ledger must also hold a day that the first release drew.
    """
    if ledger.terms.method == UNIVERSAL_HASH or any(day.games for day in ledger.days):
        return False
    return any(
        day.puzzles and all(map(_SINCE_THE_SECOND_RELEASE.isdisjoint, day.puzzles.values()))
        for day in ledger.days
    )
