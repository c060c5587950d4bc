"""`export` and `messages`: files for other programs to open."""

import re
from pathlib import Path
from typing import Annotated

import typer

from wordkiln._base.errors import InputError
from wordkiln._base.files import replacing
from wordkiln._base.messages import counted
from wordkiln._cli.options import Flags, stored_build, with_settings


@with_settings()
def export(
    flags: Flags,
    output: Annotated[
        Path,
        typer.Option(
            metavar="FILE",
            help="The file to write: .graphml, .gexf or .csv; with --around also .svg or .png.",
        ),
    ],
    graph: Annotated[str, typer.Option(metavar="edit|anagram", help="Which graph.")] = "edit",
    around: Annotated[
        str | None, typer.Option(metavar="WORD", help="Only this word's neighbourhood.")
    ] = None,
    radius: Annotated[
        int | None,
        typer.Option(metavar="N", help="How far the neighbourhood reaches. Default: 1."),
    ] = None,
    component: Annotated[
        str | None,
        typer.Option(metavar="N|WORD", help="Only this component (0 is the largest), or a word's."),
    ] = None,
    format: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The format, if the file's name does not end in it."),
    ] = None,
) -> None:
    """Write a graph, or a part of one, for another program or as a picture.

    wordkiln export -o words.graphml
    wordkiln export --around cold --radius 2 -o cold.svg
    wordkiln export --graph anagram --component 0 -o anagrams.gexf
    """
    from wordkiln._api.word_list import WordList

    written = WordList(stored_build(flags)).export(
        output,
        graph,
        around=around,
        radius=radius,
        component=int(component)
        if component and re.fullmatch(r"-?\d{1,18}", component)
        else component,
        format=format,
    )
    nodes, edges = len(written), written.number_of_edges()
    if written.is_directed():
        size = f"{counted(nodes, 'letter class', 'letter classes')} and {counted(edges, 'arrow')}"
    else:
        size = f"{counted(nodes, 'word')} and {counted(edges, 'edge')}"
    print(f"Wrote {output}, from a graph of {size}.")


def messages(
    language: Annotated[str, typer.Argument(help="A language code, such as nl or pt-BR.")],
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The file to write. Default: LANGUAGE.po.")
    ] = None,
) -> None:
    """Write what players read as a .po file, to translate or reword for --messages.

    wordkiln messages nl
    wordkiln messages en -o house.po
    """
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
