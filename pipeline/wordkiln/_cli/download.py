"""The `download` command."""

from pathlib import Path
from typing import Annotated

import typer

from wordkiln._base.errors import InputError
from wordkiln._base.settings import RULES, Settings
from wordkiln._dictionary import sources
from wordkiln._dictionary.catalogue import BUNDLED, CATALOGUE


def download(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="NAME", help="Catalogue names or URLs.")
    ] = None,
    show: Annotated[bool, typer.Option("--list", help="Show the catalogue.")] = False,
    data_dir: Annotated[Path | None, typer.Option(help=RULES["data_dir"].help)] = None,
    sha256: Annotated[str | None, typer.Option(help=RULES["sha256"].help)] = None,
) -> None:
    """Fetch word lists, and print where each is kept."""
    if show:
        typer.echo(_catalogue(sources.data_folder(Settings(data_dir=data_dir))))
    elif not names:
        raise InputError(f"Name a list to download ({', '.join(CATALOGUE)}), or pass --list.")
    for name in names or ():
        if name not in sources.NAMES and not sources.is_url(name):
            raise InputError(
                f"{name} is not in the catalogue. Give one of {', '.join(CATALOGUE)}, or a URL."
            )
    if sha256 is not None and not any(map(sources.is_url, names or ())):
        raise InputError("--sha256 is for a URL; catalogue lists have their own. Leave it out.")
    for name in names or ():
        settings = Settings(dictionary=tuple(names or ()), data_dir=data_dir, sha256=sha256)
        typer.echo(sources.locate(name, settings))


def _catalogue(folder: Path) -> str:
    lines = [f"{'name':<9}{'words':>8}{'size':>10}  {'here':<6}credit"]
    for name, listing in CATALOGUE.items():
        here = "yes" if (folder / listing.file_name).is_file() else "no"
        size = f"{listing.size / 1000:,.0f} kB"
        lines.append(f"{name:<9}{listing.words:>8,}{size:>10}  {here:<6}{listing.credit}")
    lines.append(f"\nDownloads are kept in {folder}. The default list, {BUNDLED}, is built in.")
    return "\n".join(lines)
