"""`messages`."""

from pathlib import Path
from typing import Annotated

import typer

from wordkiln._base.errors import InputError
from wordkiln._base.files import replacing


def messages(
    language: Annotated[str, typer.Argument(help="A language code, such as nl or pt-BR.")],
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The file to write. Default: LANGUAGE.po.")
    ] = None,
) -> None:
    """Write what players read as a .po file, to translate or reword for --messages."""
    from wordkiln._languages.language import Language
    from wordkiln._languages.po_files import blank_catalogue, language_tag
    from wordkiln._languages.translation import shipped_catalogue

    output = output or Path(f"{language_tag(language)}.po")
    if output.exists():
        raise InputError(f"{output} is there already. Choose another --output.")
    shipped = shipped_catalogue(Language(language))
    contents = shipped.read_bytes() if shipped else blank_catalogue(language)
    with replacing(output) as draft:
        draft.write_bytes(contents)
    print(f"{'The built-in translation' if shipped else 'A blank catalogue'} is in {output}")
    print("Edit it, and give it to site, book or packs with --messages.")
