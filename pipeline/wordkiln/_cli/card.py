"""`card`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wordkiln._base.errors import InputError, NoRouteError
from wordkiln._base.files import replacing
from wordkiln._base.messages import counted, log
from wordkiln._base.registry import GAMES
from wordkiln._cli.options import Flags, own_messages, stored_build, with_settings
from wordkiln._cli.printing import (
    SIGNATURES,
    CluesFlag,
    FontFlag,
    FormFlag,
    check_choices,
    check_replaceable,
    packs_of,
    showing_of,
)

if TYPE_CHECKING:
    from wordkiln._analysis.analysis import StoredBuild
    from wordkiln._games.cards import Showing
    from wordkiln._publish.book.chapters import Selection

_NARROWEST_CARD, _WIDEST_CARD = 2, 12


@with_settings("ledger", "today", "messages")
def card(
    flags: Flags,
    output: Annotated[
        Path,
        typer.Option(metavar="PATH", help="An .svg, .png or .pdf file; with --days, a folder."),
    ],
    date: Annotated[
        str | None, typer.Option("--date", metavar="DATE", help="The day. Default: today.")
    ] = None,
    game: Annotated[
        str | None, typer.Option(metavar="|".join(GAMES), help="Default: ladder, or the pack's.")
    ] = None,
    days: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="A file for each of N days from that one."),
    ] = None,
    kind: Annotated[
        str | None,
        typer.Option(
            "--format", metavar="svg|png|pdf", help="For the files of --days. Default: svg."
        ),
    ] = None,
    pack: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="The pack, or folder of packs, for --number."),
    ] = None,
    number: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Draw this puzzle of a pack, not a day's."),
    ] = None,
    width: Annotated[
        float, typer.Option(metavar="INCHES", help="The width of the column, from 2 inches up.")
    ] = 3.5,
    answer: Annotated[bool, typer.Option("--answer", help="Draw the solution.")] = False,
    form: FormFlag = None,
    clues: CluesFlag = True,
    font: FontFlag = None,
) -> None:
    """Draw one puzzle as SVG, PNG or PDF artwork, cropped to its size.

    wordkiln card --date 2027-06-05 --game ladder -o saturday.svg
    wordkiln card --days 7 --width 2.25 --format pdf -o next-week
    wordkiln card --pack week-12 --game duel --number 3 --answer -o answer.png
    """
    from wordkiln._dictionary.blocking import warn_if_unfiltered
    from wordkiln._languages.translation import translation_for
    from wordkiln._publish.book.artwork import artwork_files
    from wordkiln._publish.book.chapters import packs_at

    check_choices("--game", [game] if game else [], GAMES)
    showing = showing_of(form, clues)._replace(solved=answer)
    if not _NARROWEST_CARD <= width <= _WIDEST_CARD:
        raise InputError(
            f"--width is in inches, from {_NARROWEST_CARD} to {_WIDEST_CARD}, not {width:g}."
        )
    if (pack and not number) or (number and (date or days)):
        raise InputError(
            "Choose a day with --date and --days, or a puzzle with --pack and --number."
        )
    kind = _format_of(output, kind, is_folder=bool(days))

    build = None if pack else stored_build(flags)
    if number:
        paths = packs_at(pack) if pack else packs_of(build or stored_build(flags))
        chosen, targets = _from_pack(paths, game, number, showing), [output]
    else:
        assert build
        chosen, dates = _from_days(flags, build, game or GAMES[0], date, days, showing)
        names = (f"{day}-{chosen.game.name}{'-answer' * answer}.{kind}" for day in dates)
        targets = [output / name for name in names] if days else [output]
    for target in targets:
        check_replaceable(target, kind)
    t = translation_for(chosen.language, own_messages(flags, build))
    files = artwork_files(chosen, kind, width, font or (), t)
    for target, content in zip(targets, files, strict=True):
        with replacing(target) as draft:
            draft.write_bytes(content)
    warn_if_unfiltered(chosen.language, build.blocked if build else None)
    print(f"{counted(len(files), 'card')}, {width:g} inches wide, in {output}")


def _from_pack(paths: list[Path], game: str | None, number: int, showing: "Showing") -> "Selection":
    """The puzzle that has this number in the pack's text."""
    from wordkiln._publish.book.chapters import read_packs

    pack, *_ = read_packs(paths, [game] if game else [], showing)
    if number > len(pack.puzzles):
        held = counted(len(pack.puzzles), "puzzle")
        raise InputError(f"{pack.source} has {held}, so there is no --number {number}.")
    return pack._replace(puzzles=[pack.puzzles[number - 1]])


def _from_days(
    flags: Flags,
    build: "StoredBuild",
    name: str,
    date: str | None,
    count: int | None,
    showing: "Showing",
) -> tuple["Selection", list[str]]:
    """The puzzles that the site has on these days, and the days' names."""
    from wordkiln._cli.today import days_asked_for
    from wordkiln._games.contract import game_named
    from wordkiln._games.pool import open_pool
    from wordkiln._publish.book.chapters import Selection

    pool, days, puzzles = open_pool(game_named(name), build), days_asked_for(flags, date, count), []
    for day in days:
        if name not in day.puzzles:
            held = ", ".join(day.puzzles) or "none"
            raise InputError(f"{day.date} has no {name} puzzle. Its games are: {held}.")
        puzzle = day.puzzles[name]
        if fault := pool.fault(puzzle):
            try:
                cells = {"topic": puzzle.get("topic") or ""}
                remade = pool.make(*pool.game.defining_words(puzzle), cells=cells)
            except (InputError, NoRouteError) as error:
                raise InputError(f"The {name} of {day.date} is withdrawn: {fault}.") from error
            log.warning(f"The word list has changed under {day.date}, so its answer is a new one.")
            puzzle = remade | {"difficulty": puzzle["difficulty"]}
        puzzles.append(pool.refreshed(puzzle))
    rule, language = build.rule, build.lexicon.language
    chosen = Selection(build.folder.out, pool.game, rule, language, showing, puzzles)
    return chosen, [day.date for day in days]


def _format_of(output: Path, kind: str | None, is_folder: bool) -> str:
    check_choices("--format", [kind] if kind else [], tuple(SIGNATURES))
    ending = output.suffix.lower()[1:]
    if is_folder and ending in SIGNATURES:
        raise InputError(f"With --days, --output is a folder. Use --format {ending} for its files.")
    if not is_folder and (ending not in SIGNATURES or kind not in (None, ending)):
        endings = f".{kind}" if kind else ".svg, .png or .pdf"
        raise InputError(f"--output must end with {endings}, and {output} does not.")
    return kind or ("svg" if is_folder else ending)
