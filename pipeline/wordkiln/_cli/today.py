"""`today`: a day's puzzles, from the ledger."""

from pathlib import Path
from typing import Annotated

import typer

from wordkiln._base.errors import BuildError, InputError
from wordkiln._base.messages import counted, log
from wordkiln._cli.options import (
    AfreshFlag,
    Flags,
    JsonFlag,
    print_json,
    stored_build,
    with_settings,
)
from wordkiln._games.contract import game_named
from wordkiln._runner.config import Request
from wordkiln._schedule import periods, publishing
from wordkiln._schedule.clock import Clock
from wordkiln._schedule.day import Day
from wordkiln._schedule.ledger import Ledger
from wordkiln._schedule.reading import day_for, moment_for, open_ledger

_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


@with_settings("ledger", "today")
def today(
    flags: Flags,
    date: Annotated[
        str | None, typer.Option("--date", metavar="DATE", help="Another day, or a period.")
    ] = None,
    ahead: Annotated[
        int | None, typer.Option("--next", min=1, metavar="N", help="Show N days from that one.")
    ] = None,
    answers: Annotated[bool, typer.Option("--answers", help="Show the solutions too.")] = False,
    as_json: JsonFlag = False,
    publish: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write here the files that players may see by now."),
    ] = None,
    afresh: AfreshFlag = False,
) -> None:
    """Show a day's puzzles, read ahead, or publish the days that have begun.

    wordkiln today
    wordkiln today --next 14 --answers
    wordkiln today --publish public/daily
    """
    stand_in, moment = Request.of(flags).values.get("today"), _moment(flags, date)
    ledger = open_ledger(flags)
    if publish:
        if date or ahead or answers or as_json:
            raise InputError(
                "--publish goes by the clock, and shows no puzzles. "
                "Leave out --date, --next, --answers and --json."
            )
        _publish(ledger, periods.last_hour(stand_in) if stand_in else moment, publish, afresh)
        _publish_words(flags, publish)
        return
    if afresh:
        raise InputError("--afresh goes with --publish. Add that, or leave it out.")
    days = _days_from(ledger, moment, ahead)
    if as_json:
        documents = [day.solutions() if answers else day.public() for day in days]
        print_json(documents if ahead else documents[0])
    else:
        print("\n\n".join(_day_text(day, answers, with_ids=bool(ahead)) for day in days))


def days_asked_for(flags: Flags, date: str | None, count: int | None) -> list[Day]:
    """The day of --date, or today; with a `count`, so many days from that one."""
    return _days_from(open_ledger(flags), _moment(flags, date), count)


def _moment(flags: Flags, date: str | None) -> int:
    stand_in = Request.of(flags).values.get("today")
    return periods.midnight(stand_in) if stand_in and not date else moment_for(date)


def _days_from(ledger: Ledger, moment: int, count: int | None) -> list[Day]:
    if count is None:
        return [day_for(ledger, moment)]
    # An editor also reads ahead before the launch.
    first = day_for(ledger, max(moment, ledger.days[0].start))
    days = ledger.days[first.number - 1 :][:count]
    if len(days) < count:
        log.warning(f"The schedule ends with {days[-1].date}. More --days would extend it.")
    return days


def _publish(ledger: Ledger, moment: int, folder: Path, afresh: bool) -> None:
    # A table that ran out must not go unseen.
    day_for(ledger, max(Clock(moment).vouched_for_by(ledger).moment, ledger.days[0].start))
    begun, over = publishing.publish(ledger, Clock(moment), folder, afresh)
    last = f", the last {begun[-1].date}," if begun else ""
    print(f"{folder} holds {counted(len(begun), 'day')}{last} and the solutions of {len(over):,}.")


def _publish_words(flags: Flags, folder: Path) -> None:
    """The days need only the ledger, so the lack of a build is no error."""
    from wordkiln._publish.word_files import word_files, write_unless_foreign

    try:
        files = word_files(stored_build(flags))
    except BuildError as error:
        log.info(f"words.json and clues.json were not written. {error}")
        return
    for name, contents in files.items():
        write_unless_foreign(folder / name, contents)


def _day_text(day: Day, answers: bool, with_ids: bool) -> str:
    lines = [f"No. {day.number}, {_WEEKDAYS[periods.date_of(day.start).weekday()]} {day.date}"]
    for name, puzzle in day.puzzles.items():
        game = game_named(name)
        question = game.question(puzzle, str) + f"  {puzzle['id']}" * with_ids
        lines.append(f"  {name:<10}{puzzle['difficulty']:<8}{question}")
        below = game.hints(puzzle, str) + (game.answer(puzzle, str) if answers else [])
        lines += [f"{'':<20}{line}" for line in below]
    return "\n".join(lines if day.puzzles else [*lines, "  no puzzles"])
