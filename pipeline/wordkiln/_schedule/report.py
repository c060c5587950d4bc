"""What a run tells the user: each change once, and the state of the schedule every time."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from wordkiln._base.messages import counted, log
from wordkiln._base.registry import GAMES
from wordkiln._base.settings import Settings
from wordkiln._games.contract import Puzzle, game_named
from wordkiln._games.pool import Pool
from wordkiln._schedule import periods
from wordkiln._schedule.clock import Clock
from wordkiln._schedule.day import Day
from wordkiln._schedule.hashes import UNIVERSAL_HASH, UNIVERSAL_MODULUS
from wordkiln._schedule.ledger import Ledger
from wordkiln._schedule.planner import Draft, Planner, Slot, games_of

CHANGES_FILE = "changes.csv"
CHANGES_SHOWN = 10


class Change(NamedTuple):
    """A slot of the old ledger that differs in the new one. An empty text is no puzzle."""

    date: str
    game: str
    was: str
    now: str
    reason: str

    def __str__(self) -> str:
        was, now = self.was or "no puzzle", self.now or "no puzzle"
        now = "the same with new answers" if was == now else now
        return f"{self.date} {self.game}: {was} -> {now} ({self.reason.rstrip('.')})"


def find_changes(
    old: list[Day], draft: Draft, reasons: Mapping[Slot, str], is_upgrade: bool
) -> list[Change]:
    new = {day.date: day.puzzles for day in draft.days}
    changes = []
    for day in old[draft.frozen :]:
        otherwise = "its pool is no longer empty" if day.number <= draft.kept else "redone"
        for game in GAMES:
            was, now = day.puzzles.get(game), new.get(day.date, {}).get(game)
            if was != now:
                reason = reasons.get((day.date, game), "upgraded" if is_upgrade else otherwise)
                changes.append(Change(day.date, game, _label(game, was), _label(game, now), reason))
    return changes


def _label(game: str, puzzle: Puzzle | None) -> str:
    return game_named(game).label(puzzle) if puzzle else ""


def report_lost_games(old: Ledger, draft: Draft, settings: Settings) -> None:
    """Warn of games that future days had, or were going to have, and now lack."""
    lost: dict[str, list[Day]] = {}
    for day in draft.days[draft.frozen :]:
        before = old.day_at(day.start) or old.days[-1]
        for game in games_of(before):
            if game in before.puzzles and game not in day.puzzles:
                lost.setdefault(game, []).append(day)
    if lost:
        spans = (f"{game} from {_count_of(days)}, {_span(days)}" for game, days in lost.items())
        is_by_choice = settings.daily and lost.keys() - settings.daily
        remedy = " To keep a game, name it with another --daily." if is_by_choice else ""
        verb = "would remove" if settings.dry_run else "removes"
        log.warning(f"This run {verb} {'; '.join(spans)}.{remedy}")


def report_changes(changes: list[Change], draft: Draft, old_days: int, dry_run: bool) -> None:
    """A dry run writes no file, so it shows every change."""
    if changes:
        replaced_first = sorted(changes, key=lambda change: change.was == change.now)
        shown = replaced_first if dry_run else replaced_first[:CHANGES_SHOWN]
        verb = "would change" if dry_run else "changed"
        mended = sum(change.was == change.now for change in changes)
        share = f", {mended:,} only in the answers" if mended else ""
        lines = [f"{counted(len(changes), 'future puzzle')} {verb}{share}:", *map(str, shown)]
        if len(shown) < len(changes):
            lines.append(f"and {len(changes) - len(shown):,} more: see schedule/{CHANGES_FILE}")
        log.warning("\n  ".join(lines))
    elif dry_run or draft.kept < old_days:
        log.info(f"No scheduled puzzle {'would change' if dry_run else 'changed'}.")
    if dry_run and (added := draft.days[draft.kept :]):
        log.info(f"{_count_of(added)} would be drawn: {_span(added)}.")


def report_relaxed(planner: Planner) -> None:
    for game, rules in sorted(planner.relaxed.items()):
        bends = (
            f"{counted(len(dates), 'draw')} with {text} (first {dates[0]})"
            for text, dates in rules.items()
        )
        log.warning(
            f"The {game} pool of {counted(len(planner.supply(game)), 'puzzle')} ran short, so the "
            f"rules were relaxed: {'; '.join(bends)}."
        )


def report_frozen(draft: Draft, clock: Clock, today: date, pools: Mapping[str, Pool]) -> None:
    """Warn of days that count as begun too early, and of wrong puzzles that must stay."""
    frozen = draft.days[: draft.frozen]
    begun = clock.count_begun(frozen)
    if begun < len(frozen):
        log.warning(
            f"An earlier run had a later date than {today}, so the days up to "
            f"{frozen[-1].date} count as begun, and stay as they are. If that date was wrong, "
            "`wordkiln schedule --thaw` frees them."
        )
    wrong = [
        f"{day.date} {game} {_label(game, puzzle)} ({fault.rstrip('.')})"
        for day in frozen[:begun]
        if not clock.is_over(day)
        for game, puzzle in day.puzzles.items()
        if (fault := pools[game].fault(puzzle))
    ]
    if wrong:
        log.warning(
            f"Kept {counted(len(wrong), 'puzzle')} now in play that this word list no longer fits, "
            f"as a day that has begun never changes. First: {wrong[0]}."
        )


def summary(ledger: Ledger, planner: Planner) -> list[str]:
    """The stage's lines. They follow from the ledger alone, so they hold on a cached run."""
    days = ledger.days
    lines = [f"{_count_of(days)}, {_span(days)}"]
    if ledger.begun:
        lines.append(f"begun, and kept for good: {_span(days[: ledger.begun])}")
    used: dict[str, set[str]] = {game: set() for game in GAMES}
    first_repeats: dict[str, str] = {}
    for day in days:
        for game, puzzle in day.puzzles.items():
            identity = game_named(game).identity(puzzle)
            if identity in used[game] and day.number > ledger.begun:
                first_repeats.setdefault(game, day.date)
            used[game].add(identity)
    supplies = {game: planner.supply(game) for game in games_of(days[-1])}
    counts = (f"{game} {len(supply - used[game]):,}" for game, supply in supplies.items())
    lines.append(f"unused puzzles left: {', '.join(counts)}")
    if ledger.terms.method == UNIVERSAL_HASH:
        return [*lines[:-1], f"{lines[-1]}, but the hash reaches only {UNIVERSAL_MODULUS} words"]
    if empty := [game for game, supply in supplies.items() if not supply]:
        lines.append(f"this list has no puzzle fit to draw for {', '.join(empty)}")
    if repeats := [f"{game} from {first}" for game, first in sorted(first_repeats.items())]:
        lines.append(f"puzzles are reused: {', '.join(repeats)}")
    return lines


def _count_of(days: list[Day]) -> str:
    daily = all(day.hours == periods.DAY for day in days)
    return counted(len(days), "day" if daily else "period")


def _span(days: list[Day]) -> str:
    return days[0].date if len(days) == 1 else f"{days[0].date} to {days[-1].date}"
