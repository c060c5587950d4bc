"""Finds what players read in the sources. Run it to update the template and the catalogues."""

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

from wordkiln._languages.po_files import TEMPLATE, po_bytes
from wordkiln._languages.translation import CATALOGUE

_SOURCES = [
    ("_games/**.py", "python"),
    ("_puzzles/**.py", "python"),
    ("_publish/**.py", "python"),
    ("_publish/**.js", "javascript"),
    ("_publish/**.html", "jinja2"),
]
_CALLS = {"t": None, "translatable": None, "plural": (1, 2), "tn": (1, 2)}
_HEADER = (
    "# What the players of a wordkiln game read. `wordkiln messages` writes a copy to fill in."
)


def extract() -> Catalog:
    catalogue = Catalog(header_comment=_HEADER, fuzzy=False)
    found = extract_from_dir(
        Path(__file__).parents[1],
        _SOURCES,
        {"_publish/**.html": {"silent": "false"}},
        _CALLS,
        comment_tags=["Translators:"],
        strip_comment_tags=True,
        directory_filter=lambda _: True,  # Babel would skip those that begin with an underscore.
    )
    for file, _, text, comments, _ in found:
        catalogue.add(text, locations=[(Path(file).as_posix(), 0)], auto_comments=comments)
    return catalogue


def main() -> None:
    TEMPLATE.write_bytes(po_bytes(template := extract()))
    for path in TEMPLATE.parent.glob(f"*/{CATALOGUE}"):
        catalogue = read_po(path.read_bytes().splitlines())
        catalogue.update(template)
        catalogue.obsolete.clear()
        path.write_bytes(po_bytes(catalogue))


if __name__ == "__main__":
    main()
