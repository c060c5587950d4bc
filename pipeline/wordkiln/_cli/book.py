"""`book` and `card`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wordkiln._base.errors import InputError, NoRouteError
from wordkiln._base.files import replacing, write_failure
from wordkiln._base.messages import counted, log
from wordkiln._base.registry import GAMES
from wordkiln._base.settings import DIFFICULTIES, FORMS
from wordkiln._cli.options import Flags, own_messages, stored_build, with_settings

if TYPE_CHECKING:
    from wordkiln._analysis.analysis import StoredBuild
    from wordkiln._games.cards import Showing
    from wordkiln._publish.book.chapters import Selection

_LONGEST_LINE = 100
_MANY_PAGES = 50
_NARROWEST_CARD, _WIDEST_CARD = 2, 12
_SIGNATURES = {"pdf": b"%PDF", "png": b"\x89PNG", "svg": b"<svg"}

FormFlag = Annotated[
    str | None,
    typer.Option(
        metavar="|".join(FORMS),
        help="The form of ladder. Default: easy ones are ordered, and the others shuffled.",
    ),
]
CluesFlag = Annotated[
    bool, typer.Option(help="Print the ladders' clues, and half of Anagram Survival's letters.")
]
FontFlag = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE", help="A TrueType font. A second one is for headings and boxes."),
]


@with_settings("messages")
def book(
    flags: Flags,
    output: Annotated[Path, typer.Option(metavar="FILE", help="The PDF to write.")] = Path(
        "book.pdf"
    ),
    pack: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="Print this pack, or folder of packs, not the build's."),
    ] = None,
    game: Annotated[
        list[str] | None, typer.Option(metavar="|".join(GAMES), help="Only this game.")
    ] = None,
    difficulty: Annotated[
        list[str] | None, typer.Option(metavar="|".join(DIFFICULTIES), help="Only this difficulty.")
    ] = None,
    count: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="At most this many puzzles of each game.")
    ] = None,
    title: Annotated[
        str | None,
        typer.Option(help="For the cover and the footers. Default: Word Puzzles, translated."),
    ] = None,
    author: Annotated[
        str | None, typer.Option(metavar="NAME", help="For the cover and the copyright line.")
    ] = None,
    year: Annotated[
        int | None,
        typer.Option("--year", metavar="YEAR", min=1000, max=9999, help="For the copyright line."),
    ] = None,
    credits: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Text to add to the credits page.")
    ] = None,
    paper: Annotated[
        str, typer.Option(metavar="a4|letter|WxH", help="The page, or a trim size in inches: 6x9.")
    ] = "a4",
    gutter: Annotated[
        float | None,
        typer.Option(metavar="INCHES", help="More margin at the spine; 0.25 for a trim size."),
    ] = None,
    per_page: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Puzzles on a page, sized to fill it.")
    ] = None,
    large_print: Annotated[
        bool, typer.Option("--large-print", help="Print nothing under 16 points.")
    ] = False,
    worksheet: Annotated[
        bool, typer.Option("--worksheet", help="No cover; short rules and a name line.")
    ] = False,
    pages: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=5000, help="As many puzzles as fill exactly N pages."),
    ] = None,
    mix: Annotated[
        bool, typer.Option("--mix", help="A chapter for each difficulty, with the games mixed.")
    ] = False,
    form: FormFlag = None,
    clues: CluesFlag = True,
    maximum: Annotated[
        bool, typer.Option("--maximum", help="Add Anagram Survival's longest chain to the key.")
    ] = False,
    font: FontFlag = None,
    introduction: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Text to print before the puzzles.")
    ] = None,
    isbn: Annotated[
        str | None, typer.Option("--isbn", metavar="ISBN", help="For the copyright page.")
    ] = None,
    print_ready: Annotated[
        bool,
        typer.Option(
            "--print-ready", help="For print on demand: no links or metadata, and a gutter to suit."
        ),
    ] = False,
) -> None:
    """Print puzzles as a PDF book or worksheet, with rules and an answer key.

    wordkiln book --title "Word Break" --paper 6x9 -o word-break.pdf
    wordkiln book --paper 6x9 --pages 80 --mix --print-ready -o interior.pdf
    wordkiln book --pack week-12 --worksheet --count 6 -o handout.pdf
    """
    from wordkiln._dictionary.blocking import warn_if_unfiltered
    from wordkiln._dictionary.credits import catalogue_credits
    from wordkiln._languages.translation import translation_for
    from wordkiln._publish.book.chapters import packs_at, select
    from wordkiln._publish.book.design import DEFAULT_TITLE, Design, Paper, isbn_of
    from wordkiln._publish.book.document import typeset

    games, levels = game or [], difficulty or []
    _check_choices("--game", games, GAMES)
    _check_choices("--difficulty", levels, DIFFICULTIES)
    design = Design(
        title="" if title is None else _one_line("--title", title),
        paper=Paper.named(paper, gutter),
        large_print=large_print,
        worksheet=worksheet,
        mix=mix,
        print_ready=print_ready,
        gutter_follows_pages=print_ready and gutter is None,
        per_page=per_page,
        pages=pages,
        fonts=tuple(font or ()),
        author=None if author is None else _one_line("--author", author),
        year=year,
        isbn=None if isbn is None else isbn_of(isbn),
        introduction=_read_text("--introduction", introduction),
        credits=_read_text("--credits", credits),
    )
    showing = _showing(form, clues)._replace(maximum=maximum)
    _check_replaceable(output, "pdf")
    if output.suffix.lower() not in (".pdf", ""):
        raise InputError(
            f"A book is a PDF, so --output cannot be {output}. End its name with .pdf, or use "
            "`wordkiln card` to draw one puzzle as SVG or PNG."
        )

    if pack:
        build, paths, blocked, lists = None, packs_at(pack), frozenset[str](), list[str]()
    else:
        build = stored_build(flags)
        paths, blocked, lists = _packs_of(build), build.blocked, catalogue_credits(build.credits)
    selections = select(paths, games, levels, count, showing)
    t = translation_for(selections[0].language, own_messages(flags, build))
    notices = "\n\n".join([design.credits, *lists]).strip()
    design = replace(design, title=design.title or t(DEFAULT_TITLE), credits=notices, t=t)
    pdf = typeset(selections, design, blocked)
    with replacing(output) as draft:
        draft.write_bytes(pdf.content)

    for language in dict.fromkeys(each.language for each in selections):
        warn_if_unfiltered(language, None if pack else blocked)
    contents = ", ".join(
        counted(len(each.puzzles), f"{each.game.name} puzzle") for each in pdf.selections
    )
    print(f"{contents} on {pdf.pages:,} pages; the answers start on page {pdf.first_answer_page}")
    print(f"The book is in {output}")
    if design.gutter_follows_pages:
        print(f"The gutter is {pdf.design.paper.gutter / 72:g} inches, beside the margin")
    elif not (count or pages or worksheet) and pdf.pages > _MANY_PAGES:
        log.info("For a handout, use --worksheet, with --count, --game or --difficulty.")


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

    _check_choices("--game", [game] if game else [], GAMES)
    showing = _showing(form, clues)._replace(solved=answer)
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
        paths = packs_at(pack) if pack else _packs_of(build or stored_build(flags))
        chosen, targets = _from_pack(paths, game, number, showing), [output]
    else:
        assert build
        chosen, dates = _from_days(flags, build, game or GAMES[0], date, days, showing)
        names = (f"{day}-{chosen.game.name}{'-answer' * answer}.{kind}" for day in dates)
        targets = [output / name for name in names] if days else [output]
    for target in targets:
        _check_replaceable(target, kind)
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
    _check_choices("--format", [kind] if kind else [], tuple(_SIGNATURES))
    ending = output.suffix.lower()[1:]
    if is_folder and ending in _SIGNATURES:
        raise InputError(f"With --days, --output is a folder. Use --format {ending} for its files.")
    if not is_folder and (ending not in _SIGNATURES or kind not in (None, ending)):
        endings = f".{kind}" if kind else ".svg, .png or .pdf"
        raise InputError(f"--output must end with {endings}, and {output} does not.")
    return kind or ("svg" if is_folder else ending)


def _showing(form: str | None, clues: bool) -> "Showing":
    from wordkiln._games.cards import Showing

    _check_choices("--form", [] if form is None else [form], FORMS)
    if not clues and form not in (None, "plain"):
        raise InputError(f"--form {form} needs the clues. Leave out --no-clues.")
    return Showing(form or ("" if clues else "plain"), clues)


def _packs_of(build: "StoredBuild") -> list[Path]:
    files = build.folder.record("packs").files
    return [build.folder.file("packs", name) for game in GAMES if (name := f"{game}.json") in files]


def _check_choices(flag: str, given: list[str], choices: tuple[str, ...]) -> None:
    for value in given:
        if value not in choices:
            raise InputError(f"{flag} must be {' or '.join(choices)}, not {value!r}.")


def _one_line(flag: str, text: str) -> str:
    from wordkiln._publish.book.typefaces import tidy

    text = tidy(text)
    if not 0 < len(text) <= _LONGEST_LINE:
        raise InputError(
            f"{flag} has {len(text)} characters. Give it 1 to {_LONGEST_LINE}, or leave it out."
        )
    return text


def _read_text(flag: str, path: Path | None) -> str:
    if path is None:
        return ""
    try:
        text = path.read_text("utf-8-sig")
    except OSError as error:
        raise InputError(f"Cannot read {flag} {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{flag} {path} is not plain UTF-8 text. Save it as that.") from error
    if text.startswith("{\\rtf") or "\0" in text:
        raise InputError(f"{flag} {path} is not plain UTF-8 text. Save it as that.")
    if not text.strip():
        raise InputError(f"{flag} {path} is empty. Write the text in it, or leave the flag out.")
    return text


def _check_replaceable(output: Path, kind: str) -> None:
    """A slip such as `--output pack.json` must not cost the user a file."""
    try:
        if not output.exists():
            return
        if output.is_file():
            with output.open("rb") as file:
                if file.read(4) in (_SIGNATURES[kind], b""):
                    return
    except OSError as error:
        raise write_failure(output, error) from error
    raise InputError(
        f"{output} is there already and is not a {kind.upper()} file like ours. Choose another "
        "--output."
    )
