"""`export`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from wordkiln._base.messages import counted
from wordkiln._cli.options import Flags, stored_build, with_settings


@with_settings()
def export(
    flags: Flags,
    output: Annotated[
        Path,
        typer.Option(
            "--output",
            "-o",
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
    """Write a graph, or a part of one, for another program or as a picture."""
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
