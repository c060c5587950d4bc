"""`book`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wordkiln._base.errors import InputError
from wordkiln._base.files import replacing, write_failure
from wordkiln._base.messages import counted, log
from wordkiln._base.registry import GAMES
from wordkiln._base.settings import DIFFICULTIES
from wordkiln._cli.options import Flags, own_messages, stored_build, with_settings

if TYPE_CHECKING:
    from wordkiln._analysis.analysis import StoredBuild

_LONGEST_LINE = 100
_MANY_PAGES = 50
_CREDITS = "credits.txt"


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
    clues: Annotated[
        bool, typer.Option(help="Print the ladders' clues, and half of Anagram Survival's letters.")
    ] = True,
) -> None:
    """Print puzzles as a PDF book or worksheet, with rules and an answer key.

    wordkiln book --title "Word Break" --paper 6x9 -o word-break.pdf
    wordkiln book --pack week-12 --worksheet --count 6 -o handout.pdf
    """
    from wordkiln._dictionary.blocking import warn_if_unfiltered
    from wordkiln._languages.translation import translation_for
    from wordkiln._publish.book.chapters import packs_at, read_chapters
    from wordkiln._publish.book.design import DEFAULT_TITLE, Design, Paper
    from wordkiln._publish.book.document import typeset

    games, levels = game or [], difficulty or []
    _check_choices("--game", games, GAMES)
    _check_choices("--difficulty", levels, DIFFICULTIES)
    design = Design(
        title="" if title is None else _one_line("--title", title),
        paper=Paper.named(paper, gutter),
        clues=clues,
        large_print=large_print,
        worksheet=worksheet,
        per_page=per_page,
        author=None if author is None else _one_line("--author", author),
        year=year,
        credits=_read_credits(credits) if credits else "",
    )
    _check_replaceable(output)

    if pack:
        build, paths, blocked, lists = None, packs_at(pack), frozenset[str](), list[str]()
    else:
        build = stored_build(flags)
        paths, blocked, lists = _from_build(build)
    chapters = read_chapters(paths, games, levels, count)
    t = translation_for(chapters[0].language, own_messages(flags, build))
    notices = "\n\n".join([design.credits, *lists]).strip()
    design = replace(design, title=design.title or t(DEFAULT_TITLE), credits=notices, t=t)
    pdf = typeset(chapters, design, blocked)
    with replacing(output) as draft:
        draft.write_bytes(pdf.content)

    for language in dict.fromkeys(each.language for each in chapters):
        warn_if_unfiltered(language, None if pack else blocked)
    contents = ", ".join(
        counted(len(each.puzzles), f"{each.game.name} puzzle") for each in chapters
    )
    print(f"{contents} on {pdf.pages:,} pages; the answers start on page {pdf.first_answer_page}")
    print(f"The book is in {output}")
    if count is None and not worksheet and pdf.pages > _MANY_PAGES:
        log.info("For a handout, use --worksheet, with --count, --game or --difficulty.")


def _from_build(build: "StoredBuild") -> tuple[list[Path], frozenset[str], list[str]]:
    """The build's packs, its blocked words, and the credits of the lists that it downloaded."""
    from wordkiln._dictionary.credits import catalogue_credits

    files = build.folder.record("packs").files
    names = [name for game in GAMES if (name := f"{game}.json") in files]
    lists = []
    if _CREDITS in build.folder.record("dictionary").files:  # An older build has none.
        lists = catalogue_credits(build.folder.file("dictionary", _CREDITS).read_text("utf-8"))
    return [build.folder.file("packs", name) for name in names], build.blocked, lists


def _check_choices(flag: str, given: list[str], choices: tuple[str, ...]) -> None:
    for value in given:
        if value not in choices:
            raise InputError(f"{flag} must be {' or '.join(choices)}, not {value!r}.")


def _one_line(flag: str, text: str) -> str:
    from wordkiln._publish.book.fonts import tidy

    text = tidy(text)
    if not 0 < len(text) <= _LONGEST_LINE:
        raise InputError(
            f"{flag} has {len(text)} characters. Give it 1 to {_LONGEST_LINE}, or leave it out."
        )
    return text


def _read_credits(path: Path) -> str:
    try:
        text = path.read_text("utf-8-sig")
    except OSError as error:
        raise InputError(f"Cannot read --credits {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"--credits {path} is not UTF-8 text. Save it as that.") from error
    if not text.strip():
        raise InputError(f"--credits {path} is empty. Write the notice in it, or leave it out.")
    return text


def _check_replaceable(output: Path) -> None:
    """A slip such as `--output pack.json` must not cost the user a file."""
    try:
        if not output.exists():
            return
        if output.is_file():
            with output.open("rb") as file:
                if file.read(4) in (b"%PDF", b""):
                    return
    except OSError as error:
        raise write_failure(output, error) from error
    raise InputError(f"{output} is there already and is not a PDF file. Choose another --output.")
