"""What a run tells the user: each change once, and the state of the schedule every time."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from wordkiln._base.messages import counted, log
from wordkiln._base.registry import GAMES
from wordkiln._games.contract import Pool, Puzzle
from wordkiln._games.registry import game_named
from wordkiln._schedule import periods, universal
from wordkiln._schedule.day import Day
from wordkiln._schedule.deck import Deck
from wordkiln._schedule.frame import Clock, Frame
from wordkiln._schedule.ledger import Ledger
from wordkiln._schedule.planner import CROWDED, OFF_PATTERN, RECURS, REUSED, Slot
from wordkiln._schedule.spacing import SPACING_DAYS

CHANGES_FILE = "changes.csv"
CHANGES_SHOWN = 10
_BENDS = {
    OFF_PATTERN: "another difficulty than the pattern's",
    CROWDED: f"a word that returns within {SPACING_DAYS} days",
    RECURS: "a topic or a run of four words that returns too soon",
    REUSED: "a reused puzzle",
}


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


def find_changes(old: list[Day], frame: Frame, reasons: Mapping[Slot, str]) -> list[Change]:
    new = {day.date: day.puzzles for day in frame.days}
    changes = []
    for day in old[frame.frozen :]:
        otherwise = "its pool is no longer empty" if day.number <= frame.kept else "redone"
        for game in GAMES:
            was, now = day.puzzles.get(game), new.get(day.date, {}).get(game)
            if was != now:
                reason = reasons.get((day.date, game), otherwise)
                changes.append(Change(day.date, game, _label(game, was), _label(game, now), reason))
    return changes


def _label(game: str, puzzle: Puzzle | None) -> str:
    return game_named(game).label(puzzle) if puzzle else ""


def report_changes(changes: list[Change], frame: Frame, old_days: int, dry_run: bool) -> None:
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
    elif dry_run or frame.kept < old_days:
        log.info(f"No scheduled puzzle {'would change' if dry_run else 'changed'}.")
    if dry_run and (added := frame.days[frame.kept :]):
        log.info(f"{_count_of(added)} would be drawn: {_span(added)}.")


def report_relaxed(
    relaxed: Mapping[str, Mapping[str, list[str]]], decks: Mapping[str, Deck]
) -> None:
    for game, rules in sorted(relaxed.items()):
        bends = (
            f"{counted(len(rules[rule]), 'draw')} with {text} (first {rules[rule][0]})"
            for rule, text in _BENDS.items()
            if rule in rules
        )
        log.warning(
            f"The {game} pool of {counted(len(decks[game]), 'puzzle')} ran short, so the rules "
            f"were relaxed: {'; '.join(bends)}."
        )


def report_frozen(frame: Frame, clock: Clock, pools: Mapping[str, Pool]) -> None:
    """Warn of what the freeze keeps that the user may not expect."""
    frozen = frame.days[: frame.frozen]
    begun = clock.count_begun(frozen)
    if begun < len(frozen):
        log.warning(
            f"An earlier run had a later date than {clock.today}, so the days up to "
            f"{frozen[-1].date} count as begun, and stay as they are. If that date was wrong, "
            "`wordkiln schedule --thaw` frees them."
        )
    wrong = [
        f"{day.date} {game} {_label(game, puzzle)} ({fault.rstrip('.')})"
        for day in frozen[:begun]
        if day.end + periods.LATEST_ZONE > clock.moment
        for game, puzzle in day.puzzles.items()
        if (fault := pools[game].fault(puzzle))
    ]
    if wrong:
        log.warning(
            f"Kept {counted(len(wrong), 'puzzle')} now in play that this word list no longer fits, "
            f"as a day that has begun never changes. First: {wrong[0]}."
        )


def summary(ledger: Ledger, decks: Mapping[str, Deck]) -> list[str]:
    """The stage's lines. They follow from the ledger alone, so they hold on a cached run."""
    days = ledger.days
    lines = [f"{_count_of(days)}, {_span(days)}"]
    if ledger.begun:
        lines.append(f"begun, and kept for good: {_span(days[: ledger.begun])}")
    is_universal = ledger.terms.method == universal.METHOD
    games = universal.games() if is_universal else days[-1].games
    unused = "unused puzzles left: " + ", ".join(f"{game} {decks[game].unused:,}" for game in games)
    if is_universal:
        return [*lines, f"{unused}, but the hash reaches only {universal.MODULUS} words"]
    lines.append(unused)
    if empty := [game for game in games if not decks[game]]:
        lines.append(f"this list has no puzzle fit to draw for {', '.join(empty)}")
    if repeats := _first_repeats(ledger):
        lines.append(f"puzzles are reused: {', '.join(repeats)}")
    return lines


def _first_repeats(ledger: Ledger) -> list[str]:
    """For each game that has one, its first repeat on a future day."""
    uses: Counter[tuple[str, tuple[str, ...]]] = Counter()
    first: dict[str, str] = {}
    for day in ledger.days:
        for game, puzzle in day.puzzles.items():
            identity = game_named(game).identity(puzzle)
            uses[game, identity] += 1
            if uses[game, identity] > 1 and day.number > ledger.begun:
                first.setdefault(game, day.date)
    return [f"{game} from {name}" for game, name in sorted(first.items())]


def _count_of(days: list[Day]) -> str:
    daily = all(day.hours == periods.DAY for day in days)
    return counted(len(days), "day" if daily else "period")


def _span(days: list[Day]) -> str:
    return days[0].date if len(days) == 1 else f"{days[0].date} to {days[-1].date}"
