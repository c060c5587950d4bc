"""Choosing a format, and writing a graph in it."""

from pathlib import Path

import networkx as nx

from wordkiln._base.errors import InputError
from wordkiln._base.files import replacing
from wordkiln._base.messages import counted, log
from wordkiln._base.processes import collector_paused
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._publish.export.graph_files import write_csv, write_gexf, write_graphml

PICTURES = ("svg", "png")
MOST_DRAWN = 400
MOST_IN_XML = 2_500_000
"""Nodes and edges together. networkx builds the document in memory, at a few kilobytes each."""

_WRITERS = {"graphml": write_graphml, "gexf": write_gexf, "csv": write_csv}
_FORMATS = (*_WRITERS, *PICTURES)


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
    from wordkiln._statistics.canvas import fonts_for, house_style, to_png, to_svg
    from wordkiln._statistics.drawing import draw, labels_of

    if sensitive := sum(nx.get_node_attributes(graph, "sensitive").values()):
        log.warning(
            f"{path} has {counted(sensitive, 'node')} with a sensitive word. "
            "Look at it before you publish it."
        )
    labels = labels_of(graph, lexicon, word)
    fonts, missing = fonts_for("".join(labels.values())) if kind == "png" else ([], "")
    if missing:
        log.warning(
            f"No installed font has the letters {' '.join(missing[:10])}, so {path} shows boxes "
            "for them. Export svg, which uses its viewer's fonts."
        )
    with house_style(fonts), replacing(path) as draft:
        figure = draw(graph, word, labels)
        draft.write_bytes(to_png(figure) if kind == "png" else to_svg(figure).encode())
