"""The flags and checks that `book` and `card` share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wordkiln._base.errors import InputError
from wordkiln._base.files import write_failure
from wordkiln._base.registry import GAMES
from wordkiln._base.settings import FORMS

if TYPE_CHECKING:
    from wordkiln._analysis.analysis import StoredBuild
    from wordkiln._games.cards import Showing

SIGNATURES = {"pdf": b"%PDF", "png": b"\x89PNG", "svg": b"<svg"}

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


def showing_of(form: str | None, clues: bool) -> "Showing":
    from wordkiln._games.cards import Showing

    check_choices("--form", [] if form is None else [form], FORMS)
    if not clues and form not in (None, "plain"):
        raise InputError(f"--form {form} needs the clues. Leave out --no-clues.")
    return Showing(form or ("" if clues else "plain"), clues)


def packs_of(build: "StoredBuild") -> list[Path]:
    files = build.folder.record("packs").files
    return [build.folder.file("packs", name) for game in GAMES if (name := f"{game}.json") in files]


def check_choices(flag: str, given: list[str], choices: tuple[str, ...]) -> None:
    for value in given:
        if value not in choices:
            raise InputError(f"{flag} must be {' or '.join(choices)}, not {value!r}.")


def check_replaceable(output: Path, kind: str) -> None:
    """A slip such as `--output pack.json` must not cost the user a file."""
    try:
        if not output.exists():
            return
        if output.is_file():
            with output.open("rb") as file:
                if file.read(4) in (SIGNATURES[kind], b""):
                    return
    except OSError as error:
        raise write_failure(output, error) from error
    raise InputError(
        f"{output} is there already and is not a {kind.upper()} file like ours. Choose another "
        "--output."
    )
