"""`site` and `init`."""

import re
import shlex
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wordkiln._base.errors import InputError
from wordkiln._base.messages import counted, log
from wordkiln._cli.options import AfreshFlag, Flags, own_messages, stored_build, with_settings

if TYPE_CHECKING:
    from wordkiln._schedule.day import Day

DEFAULT_TITLE = "Wordkiln"


@with_settings("ledger", "messages")
def site(
    flags: Flags,
    output: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write.")],
    until: Annotated[
        str | None,
        typer.Option(metavar="DATE|+N", help="Leave out the days after this, or N days from now."),
    ] = None,
    title: Annotated[str, typer.Option(help="The name that players see.")] = DEFAULT_TITLE,
    afresh: AfreshFlag = False,
) -> None:
    """Write a static site with the daily ladder, Anagram Survival and duel.

    wordkiln site -o public --title "Word Break"
    wordkiln site -o public --until 2027-01-31 --out german
    wordkiln site -o public --until +7
    """
    from wordkiln._dictionary.blocking import warn_if_unfiltered
    from wordkiln._dictionary.credits import renewed_credits
    from wordkiln._languages.translation import translation_for
    from wordkiln._publish.site.page import RECORD, site_files
    from wordkiln._publish.site.previous import mark_late_days, refuse_to_change_shown_days
    from wordkiln._publish.site.puzzle_file import puzzle_data
    from wordkiln._runner.owned_folder import OwnedFolder
    from wordkiln._schedule.reading import open_ledger

    if not title.strip():
        raise InputError("--title is empty. Give the site a name, or leave the flag out.")
    build = stored_build(flags)
    if build.folder.out.resolve().is_relative_to(output.resolve()):
        raise InputError(
            f"{output} holds the build, so an upload of it would give away every solution. "
            "Give --output a folder of its own."
        )
    translation = translation_for(build.lexicon.language, own_messages(flags, build))
    ledger = open_ledger(flags)
    if not afresh:
        refuse_to_change_shown_days(output, ledger)
    scheduled = ledger.days
    days = scheduled if until is None else _days_until(scheduled, until)
    puzzles = puzzle_data(build, days, scheduled)
    mark_late_days(puzzles["days"], output, time.time())
    credits = renewed_credits(build.credits, build.folder.settings)
    files = site_files(title.strip(), build.lexicon, puzzles, translation, build.blocked, credits)
    OwnedFolder(output, RECORD).replace(files, is_obsolete=lambda _: True)

    warn_if_unfiltered(build.lexicon.language, build.blocked)
    extras = counted(sum(map(len, puzzles["extras"].values())), "extra game")
    size = sum(map(len, files.values())) / 1e6
    print(f"{counted(len(days), 'day')}, {days[0].date} to {days[-1].date}, and {extras}")
    print(f"The site is in {output} ({size:.1f} MB). Upload it, or try it with:")
    print(f"  python -m http.server --bind 127.0.0.1 --directory {shlex.quote(str(output))}")
    if until is None:
        log.info("Future puzzles can be read from its files. --until DATE leaves them out.")


def _days_until(days: "list[Day]", until: str) -> "list[Day]":
    """The days that start by the end of a date, or by an hour of it. `+7` is a week on."""
    from wordkiln._schedule.ledger import count_started
    from wordkiln._schedule.periods import DAY, floor, now
    from wordkiln._schedule.reading import moment_for

    if re.fullmatch(r"\+[0-9]{1,6}", until):
        # A nightly job must work before the launch too, and a site needs one day.
        moment = max(floor(now(), DAY) + (int(until) + 1) * DAY - 1, days[0].start)
    elif until.startswith("+") or until.isdecimal():
        raise InputError(f"--until {until} is no date or number of days. Write 2027-01-31, or +7.")
    else:
        moment = moment_for(until) + (0 if "T" in until else DAY - 1)
    if moment < days[0].start:
        raise InputError(
            f"--until {until} is before the first day, {days[0].date}. Give that date or a later."
        )
    if moment >= days[-1].end + DAY - 1:
        log.warning(
            f"The schedule ends on {days[-1].date}, before --until {until}. "
            "Run `wordkiln schedule` with more --days to reach further."
        )
    return days[: count_started(days, moment)]


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The game's new folder.")],
    title: Annotated[str, typer.Option(help="The name that players see.")] = DEFAULT_TITLE,
    dictionary: Annotated[
        list[str] | None, typer.Option(metavar="LIST", help="A catalogue name, file or address.")
    ] = None,
    language: Annotated[
        str | None, typer.Option(metavar="CODE", help="The language of a list of your own.")
    ] = None,
    start: Annotated[str | None, typer.Option(metavar="DATE", help="The first day.")] = None,
    source: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS|WHEEL", help="Where the workflow gets wordkiln."),
    ] = None,
) -> None:
    """Start a daily game's repository, with a workflow for GitHub Pages.

    wordkiln init my-game --title "Word Break" --start 2027-01-01
    wordkiln init mon-jeu --dictionary french
    """
    from wordkiln._dictionary.loading import check_language
    from wordkiln._publish.starter import starter_files, write_new
    from wordkiln._publish.starter.source import source_for
    from wordkiln._runner.config import Request, checked
    from wordkiln._schedule.periods import date_of, now

    given = {"dictionary": dictionary, "language": language, "start": start}
    values = checked({name: value for name, value in given.items() if value})
    settings = Request(values).resolve({}).settings
    check_language(settings)
    files = starter_files(folder, settings, title, source_for(source), date_of(now()))
    write_new(folder, files)
    print(f"Wrote {', '.join(files)} in {folder}.")
    print(f"{folder / 'README.md'} has the next three steps. The workflow has not run on GitHub.")
