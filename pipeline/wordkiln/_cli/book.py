"""`book`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wordkiln._base.errors import InputError
from wordkiln._base.files import replacing
from wordkiln._base.messages import counted, log
from wordkiln._base.registry import GAMES
from wordkiln._base.settings import DIFFICULTIES
from wordkiln._cli.options import Flags, own_messages, stored_build, with_settings
from wordkiln._cli.printing import (
    CluesFlag,
    FontFlag,
    FormFlag,
    check_choices,
    check_replaceable,
    packs_of,
    showing_of,
)

if TYPE_CHECKING:
    pass

_LONGEST_LINE = 100
_MANY_PAGES = 50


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
    check_choices("--game", games, GAMES)
    check_choices("--difficulty", levels, DIFFICULTIES)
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
    showing = showing_of(form, clues)._replace(maximum=maximum)
    check_replaceable(output, "pdf")
    if output.suffix.lower() not in (".pdf", ""):
        raise InputError(
            f"A book is a PDF, so --output cannot be {output}. End its name with .pdf, or use "
            "`wordkiln card` to draw one puzzle as SVG or PNG."
        )

    if pack:
        build, paths, blocked, lists = None, packs_at(pack), frozenset[str](), list[str]()
    else:
        build = stored_build(flags)
        paths, blocked, lists = packs_of(build), build.blocked, catalogue_credits(build.credits)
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
