"""`report.html`. The template holds its sentences; the pictures are made here."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import PurePath
from urllib.parse import urlsplit

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from matplotlib.figure import Figure

from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._dictionary.sources import is_url
from wordkiln._export.canvas import house_style
from wordkiln._export.drawing import draw, labels_of
from wordkiln._messages import counted
from wordkiln._settings import DIFFICULTIES
from wordkiln._stats import charts
from wordkiln._stats.pieces import Piece, anagram_piece, edit_piece
from wordkiln._stats.results import Results
from wordkiln._stored import StoredBuild

_SHARE_SHOWN, _LENGTHS_ALWAYS_SHOWN = 0.999, 16

_PLACES = {
    "in_largest_component": "largest component",
    "in_smaller_components": "smaller ones",
    "isolated": "isolated",
}
_SCORES = {"max_score": "highest", "mean_score": "mean", "mean_common_score": "mean, common words"}
_WINNERS = {"first_player_wins": "first player", "second_player_wins": "second player"}
_CHARTS = {
    "by_length": (charts.bars, "Letters", "Words", _PLACES),
    "component_sizes": (
        charts.log_dots,
        "Words in the component",
        "Components",
        {"components": ""},
    ),
    "degrees": (charts.bars, "Neighbours", "Words", {"words": ""}),
    "distances": (charts.bars, "Moves on a shortest route", "Pairs of words", {"pairs": ""}),
    "cores": (charts.bars, "Core number", "Words", {"words": ""}),
    "scores": (charts.bars, "Maximum score", "Words", {"words": ""}),
    "scores_by_length": (charts.lines, "Letters", "Score", _SCORES),
    "wordiff_by_length": (charts.shares, "Letters", "Per cent of words", _WINNERS),
    "ladders_by_par": (charts.bars, "Par", "Ladders", {name: name for name in DIFFICULTIES}),
}
"""For each table that is drawn: how, the axes' labels, and the legend of the columns to plot
against its first."""


def render_report(build: StoredBuild, results: Results) -> str:
    lexicon = build.lexicon
    pieces = {"edit": edit_piece(build), "anagram": anagram_piece(build)}
    # A handful of very long words would squeeze every chart into its left edge.
    longest_shown = max(int(np.quantile(lexicon.lengths, _SHARE_SHOWN)), _LENGTHS_ALWAYS_SHOWN)
    with house_style():
        figures = dict(chain(_charts(results, longest_shown), _drawings(lexicon, pieces)))
        pictures = {name: Markup(charts.inline(figure, name)) for name, figure in figures.items()}
    pages = _environment(lexicon)
    pages.globals.update(s=results.to_json(), pictures=pictures)
    return pages.get_template("report.html").render(
        title=" + ".join(map(_list_name, build.folder.setting("dictionary", "dictionary"))),
        pieces=pieces,
        difficulties=DIFFICULTIES,
        longest_shown=longest_shown,
        has_sensitive_words=lexicon.sensitive.any(),
    )


def _environment(lexicon: Lexicon) -> Environment:
    def fit_to_show(word: str) -> bool:
        return not lexicon.sensitive[lexicon.find(word)]

    def best_known_first(words: list[str]) -> list[str]:
        return sorted(words, key=lambda word: int(lexicon.rarity[lexicon.find(word)]))

    pages = Environment(
        loader=PackageLoader(__package__, "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    pages.filters.update(n=_number, counted=counted, of=_share)
    pages.filters.update(capitals=lexicon.language.upper, best_known_first=best_known_first)
    pages.tests.update(
        fit_to_show=fit_to_show,
        all_fit_to_show=lambda words: all(map(fit_to_show, words)),
        partly_fit_to_show=lambda words: any(map(fit_to_show, words)),
    )
    return pages


def _charts(results: Results, longest_shown: int) -> Iterator[tuple[str, Figure]]:
    """Each chart that has something to show, by the name of its table."""
    for name, (plot, x_label, y_label, legend) in _CHARTS.items():
        if name not in results.tables:
            continue
        table = results.tables[name].to_pandas()
        if "length" in table:
            table = table[table["length"] <= longest_shown]
        if len(table):
            series = {label: table[column].tolist() for column, label in legend.items()}
            yield name, plot(table.iloc[:, 0].tolist(), series, x_label, y_label)


def _drawings(lexicon: Lexicon, pieces: dict[str, Piece | None]) -> Iterator[tuple[str, Figure]]:
    for name, piece in pieces.items():
        if piece:
            yield name, draw(piece.graph, piece.word, labels_of(piece.graph, lexicon, piece.word))


def _list_name(source: str) -> str:
    """Without the folders or the rest of an address, which may be private."""
    name = PurePath(urlsplit(source).path if is_url(source) else source).name
    if not name or re.fullmatch(r"stdin-[0-9a-f]+", name):
        return "unnamed"
    return name.encode(errors="replace").decode()


def _number(value: float) -> str:
    return f"{value:,}" if isinstance(value, int) else f"{value:,.1f}"


def _share(part: int, whole: int) -> str:
    """A percentage that says 0 or 100 only if it is exactly that."""
    percent = round(100 * part / whole) if whole else 0
    if 0 < part < whole and percent in (0, 100):
        return "over 99%" if percent else "under 1%"
    return f"{percent}%"
