"""`book`."""

import unicodedata
from pathlib import Path
from typing import Annotated

import typer

from wordkiln._base.errors import InputError
from wordkiln._base.files import replacing, write_failure
from wordkiln._base.messages import counted, log
from wordkiln._base.registry import GAMES
from wordkiln._base.settings import DIFFICULTIES
from wordkiln._cli.options import Flags, stored_build, with_settings

DEFAULT_TITLE = "Word Puzzles"
_LONGEST_TITLE = 100
_MANY_PAGES = 50


@with_settings()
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
    title: Annotated[str, typer.Option(help="For the cover and the footers.")] = DEFAULT_TITLE,
    paper: Annotated[str, typer.Option(metavar="a4|letter", help="The page size.")] = "a4",
    clues: Annotated[
        bool, typer.Option(help="Fill in every second letter of the Anagram Survival words.")
    ] = True,
) -> None:
    """Print puzzles as a PDF, with rules, letter boxes and an answer key."""
    from wordkiln._dictionary.blocking import warn_if_unfiltered
    from wordkiln._publish.book.chapters import packs_at, read_chapters
    from wordkiln._publish.book.document import PAPERS, Design, typeset

    games, levels = game or [], difficulty or []
    _check_choices("--game", games, GAMES)
    _check_choices("--difficulty", levels, DIFFICULTIES)
    _check_choices("--paper", [paper.lower()], tuple(PAPERS))
    design = Design(_tidy_title(title), paper.lower(), clues)
    _check_replaceable(output)

    paths, blocked = (packs_at(pack), frozenset[str]()) if pack else _from_build(flags)
    chapters = read_chapters(paths, games, levels, count)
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
    if count is None and pdf.pages > _MANY_PAGES:
        log.info("For a handout, choose fewer puzzles with --count, --game or --difficulty.")


def _from_build(flags: Flags) -> tuple[list[Path], frozenset[str]]:
    """The build's packs, and its blocked words."""
    build = stored_build(flags)
    files = build.folder.record("packs").files
    names = [name for game in GAMES if (name := f"{game}.json") in files]
    return [build.folder.file("packs", name) for name in names], build.blocked


def _check_choices(flag: str, given: list[str], choices: tuple[str, ...]) -> None:
    for value in given:
        if value not in choices:
            raise InputError(f"{flag} must be {' or '.join(choices)}, not {value!r}.")


def _tidy_title(title: str) -> str:
    title = unicodedata.normalize("NFC", " ".join(title.split()))
    if not 0 < len(title) <= _LONGEST_TITLE:
        raise InputError(
            f"--title has {len(title)} characters. Give it 1 to {_LONGEST_TITLE}, or leave it out."
        )
    return title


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
