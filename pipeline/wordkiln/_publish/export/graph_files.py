"""GraphML, GEXF and CSV edge lists."""

import codecs
import csv
from pathlib import Path

import networkx as nx
from networkx.readwrite.gexf import GEXFWriter


def write_graphml(graph: "nx.Graph[str]", path: Path) -> None:
    # Named, so that the bytes do not depend on whether lxml is installed.
    with path.open("wb") as file:
        nx.write_graphml_xml(_flattened(graph), file, named_key_ids=True)


def write_gexf(graph: "nx.Graph[str]", path: Path) -> None:
    writer = GEXFWriter(_flattened(graph))
    for element in writer.xml.iter("meta"):
        element.attrib.pop("lastmodifieddate", None)
    with path.open("wb") as file:
        writer.write(file)


def write_csv(graph: "nx.Graph[str]", path: Path) -> None:
    """Words are quoted, as text. A byte order mark tells spreadsheets that the rest is UTF-8."""
    with path.open("w", encoding="utf-8", newline="") as file:
        if not all(node.isascii() for node in graph):
            file.write(codecs.BOM_UTF8.decode())
        rows = csv.writer(file, quoting=csv.QUOTE_ALL, lineterminator="\n")
        if graph.is_directed():
            file.write("source,target\n")
            rows.writerows(graph.edges())
        else:
            file.write("source,target,move\n")
            rows.writerows(graph.edges(data="move"))


def _flattened(graph: "nx.Graph[str]") -> "nx.Graph[str]":
    """The graph with each class's words in one string, as neither format has lists."""
    if not graph.is_directed():
        return graph
    copy = graph.copy()
    for _, attributes in copy.nodes(data=True):
        attributes["words"] = " ".join(attributes["words"])
    return copy
