"""Graphs as files for other programs (GraphML, GEXF, CSV) and as pictures (SVG, PNG)."""

import codecs
import csv
from pathlib import Path

import networkx as nx
from networkx.readwrite.gexf import GEXFWriter

from wordkiln._base.errors import InputError
from wordkiln._base.files import replacing
from wordkiln._base.messages import counted, log
from wordkiln._base.processes import collector_paused
from wordkiln._base.table_files import as_cell
from wordkiln._dictionary.lexicon import Lexicon

PICTURES = ("svg", "png")
MOST_DRAWN = 400
MOST_IN_XML = 2_500_000
"""Nodes and edges together. networkx builds the document in memory, at a few kilobytes each."""


def format_for(path: Path, chosen: str | None) -> str:
    """The format that was chosen, or else the one that the file's name ends in."""
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not a regular file. Name one, such as words.graphml.")
    found = (chosen or path.suffix.removeprefix(".")).lower()
    if found not in _FORMATS:
        cause = f"{chosen!r} is not a format" if chosen else f"{path} does not end in a format"
        raise InputError(f"{cause} that can be exported. They are: {', '.join(_FORMATS)}.")
    return found


def save_data(graph: "nx.Graph[str]", path: Path, kind: str) -> None:
    if kind == "csv":
        if alone := nx.number_of_isolates(graph):
            log.warning(
                f"An edge list leaves out {counted(alone, 'node')} with no edge. "
                "GraphML and GEXF keep every node."
            )
    elif (size := len(graph) + graph.number_of_edges()) > MOST_IN_XML:
        raise InputError(
            f"The graph has {size:,} nodes and edges, and {kind} takes up to {MOST_IN_XML:,}. "
            "Export it as csv, or export a part of it."
        )
    with replacing(path) as draft, collector_paused():
        _WRITERS[kind](graph, draft)


def save_picture(
    graph: "nx.Graph[str]", word: str, lexicon: Lexicon, path: Path, kind: str
) -> None:
    if len(graph) > MOST_DRAWN:
        raise InputError(
            f"The neighbourhood has {len(graph):,} nodes, and a drawing holds up to {MOST_DRAWN}. "
            "Choose a smaller radius, or export it as graphml or gexf."
        )
    from wordkiln._statistics.drawing import draw

    if sensitive := sum(nx.get_node_attributes(graph, "sensitive").values()):
        log.warning(
            f"{path} has {counted(sensitive, 'node')} with a sensitive word. "
            "Look at it before you publish it."
        )
    picture = draw(graph, word, lexicon)
    if kind == "png":
        from wordkiln._statistics.png import to_png

        data, missing = to_png(picture)
    else:
        data, missing = picture.svg().encode(), ""
    if missing:
        log.warning(
            f"No installed font has the letters {' '.join(missing[:10])}, so {path} shows boxes "
            "for them. Export svg, which uses its viewer's fonts."
        )
    with replacing(path) as draft:
        draft.write_bytes(data)


def _write_graphml(graph: "nx.Graph[str]", path: Path) -> None:
    # Not `write_graphml`, whose bytes depend on whether lxml is installed.
    with path.open("wb") as file:
        nx.write_graphml_xml(_flattened(graph), file, named_key_ids=True)


def _write_gexf(graph: "nx.Graph[str]", path: Path) -> None:
    writer = GEXFWriter(_flattened(graph))
    for element in writer.xml.iter("meta"):
        element.attrib.pop("lastmodifieddate", None)
    with path.open("wb") as file:
        writer.write(file)


def _write_csv(graph: "nx.Graph[str]", path: Path) -> None:
    """Words are quoted, as text. A byte order mark tells spreadsheets that the rest is UTF-8."""
    with path.open("w", encoding="utf-8", newline="") as file:
        if not all(node.isascii() for node in graph):
            file.write(codecs.BOM_UTF8.decode())
        rows = csv.writer(file, quoting=csv.QUOTE_ALL, lineterminator="\n")
        # A transcription may begin like a formula, as @b@v does.
        cell = {node: as_cell(node) for node in graph}
        if graph.is_directed():
            file.write("source,target\n")
            rows.writerows((cell[one], cell[other]) for one, other in graph.edges())
        else:
            file.write("source,target,move\n")
            moves = graph.edges(data=True)
            rows.writerows((cell[one], cell[other], edge["move"]) for one, other, edge in moves)


def _flattened(graph: "nx.Graph[str]") -> "nx.Graph[str]":
    """The graph with each list of words as one string, as neither format has lists."""
    some = next(iter(graph.nodes.values()), {})
    if not (lists := some.keys() & {"words", "spellings"}):
        return graph
    separator = ", " if "spellings" in lists else " "  # A transcription may hold spaces.
    copy = graph.copy()
    for _, attributes in copy.nodes(data=True):
        attributes.update({name: separator.join(attributes[name]) for name in lists})
    return copy


_WRITERS = {"graphml": _write_graphml, "gexf": _write_gexf, "csv": _write_csv}
_FORMATS = (*_WRITERS, *PICTURES)
