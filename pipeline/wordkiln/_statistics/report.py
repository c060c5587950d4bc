"""`report.html`. The template holds its sentences; the pictures are made here."""

import re
from collections.abc import Iterator
from pathlib import PurePath
from types import CodeType
from urllib.parse import urlsplit

import numpy as np
import pyarrow.compute as pc
from jinja2 import BytecodeCache, ChoiceLoader, Environment, PackageLoader, StrictUndefined
from jinja2.bccache import Bucket
from markupsafe import Markup

from wordkiln._analysis.analysis import StoredBuild
from wordkiln._analysis.results import Chart, Results
from wordkiln._base.messages import counted
from wordkiln._base.settings import DIFFICULTIES
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._dictionary.sources import is_url
from wordkiln._dictionary.transcribed import TranscribedLexicon
from wordkiln._games.contract import all_games
from wordkiln._statistics.baseline import FIGURES, short_figure
from wordkiln._statistics.charts import draw_chart
from wordkiln._statistics.drawing import draw
from wordkiln._statistics.pieces import anagram_piece, edit_piece
from wordkiln._statistics.shapes import Picture

_SHARE_SHOWN, _LENGTHS_ALWAYS_SHOWN = 0.999, 16

_PLACES = {
    "in_largest_component": "largest component",
    "in_smaller_components": "smaller ones",
    "isolated": "isolated",
}
_CHARTS = {
    "by_length": Chart("bars", "Letters", "Words", _PLACES),
    "component_sizes": Chart(
        "log_dots", "Words in the component", "Components", {"components": ""}
    ),
    "degrees": Chart("bars", "Neighbours", "Words", {"words": ""}),
    "degrees_log": Chart("log_dots", "Neighbours", "Words", {"words": ""}),
    "distances": Chart("bars", "Moves on a shortest route", "Pairs of words", {"pairs": ""}),
    "cores": Chart("bars", "Core number", "Words", {"words": ""}),
}
"""The graphs' tables that are drawn. The games add theirs to the results."""


class _CompiledTemplates(BytecodeCache):
    """Compiling the templates is most of a small report's time, so a process does it only once."""

    def __init__(self) -> None:
        self._code: dict[str, CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._code.get(bucket.key + bucket.checksum)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key + bucket.checksum] = bucket.code


_COMPILED = _CompiledTemplates()


def render_report(build: StoredBuild, results: Results) -> str:
    lexicon, lists = build.lexicon, build.folder.setting("dictionary", "dictionary")
    # A handful of very long words would squeeze every chart into its left edge.
    longest_shown = max(int(np.quantile(lexicon.lengths, _SHARE_SHOWN)), _LENGTHS_ALWAYS_SHOWN)
    has_games = not isinstance(lexicon, TranscribedLexicon)
    pieces = {"edit": edit_piece(build), "anagram": anagram_piece(build) if has_games else None}
    drawn = {name: draw(each.graph, each.word, lexicon) for name, each in pieces.items() if each}
    drawn.update(_charts(results, longest_shown))
    pictures = {name: Markup(picture.svg()) for name, picture in drawn.items()}
    pages = _environment(lexicon)
    pages.globals.update(s=results.to_json(), pictures=pictures, pieces=pieces)
    return pages.get_template("templates/report.html").render(
        title=" + ".join(map(_list_name, lists)),
        games={game.name: game.short_title for game in all_games() if has_games},
        baseline_titles=FIGURES,
        rule=build.rule,
        difficulties=DIFFICULTIES,
        longest_shown=longest_shown,
        has_sensitive_words=lexicon.sensitive.any(),
    )


def _charts(results: Results, longest_shown: int) -> Iterator[tuple[str, Picture]]:
    """Each chart that has something to show. A chart is named after the table that it plots."""
    for name, chart in (_CHARTS | results.charts).items():
        table = results.tables.get(name.removesuffix("_log"))
        if table and "length" in table.column_names:
            table = table.filter(pc.less_equal(table["length"], longest_shown))
        if table:
            yield name, draw_chart(chart, table.to_pydict())


def _environment(lexicon: Lexicon) -> Environment:
    def fit_to_show(word: str) -> bool:
        return not lexicon.sensitive[lexicon.find(word)]

    def best_known_first(words: list[str]) -> list[str]:
        return sorted(words, key=lambda word: int(lexicon.rarity[lexicon.find(word)]))

    def spelling(word: str) -> str:
        """For a transcription, a spelling to show beside it."""
        if not isinstance(lexicon, TranscribedLexicon) or (number := lexicon.find(word)) is None:
            return ""
        return "".join(lexicon.spellings_of(number)[:1])

    pages = Environment(
        loader=ChoiceLoader([PackageLoader(__package__, ""), PackageLoader("wordkiln", "_games")]),
        bytecode_cache=_COMPILED,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    pages.filters.update(
        n=_number, counted=counted, of=_share, short=short_figure, spelling=spelling
    )
    pages.filters.update(capitals=lexicon.language.upper, best_known_first=best_known_first)
    pages.tests.update(
        fit_to_show=fit_to_show,
        all_fit_to_show=lambda words: all(map(fit_to_show, words)),
        partly_fit_to_show=lambda words: any(map(fit_to_show, words)),
    )
    return pages


def _list_name(source: str) -> str:
    """The file's name alone, as its folders or the rest of its address may be private."""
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
