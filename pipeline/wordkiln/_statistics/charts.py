"""The report's charts. Each is about as wide as a phone."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from wordkiln._analysis.results import Chart
from wordkiln._statistics.shapes import (
    ACCENT,
    FAINT,
    INK,
    MUTED,
    SECOND,
    Box,
    Line,
    Picture,
    Shape,
    Text,
)

Values = Sequence[float]

_WIDTH, _HEIGHT = 302, 202
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 293, 24, 165
_BAR_COLOURS, _LINE_COLOURS = (ACCENT, "#aeb6bf", SECOND), (ACCENT, SECOND, MUTED)
_BAR_WIDTH, _DOT, _FONT = 0.8, 4, 9
_MOST_TICKS = 7
_PREFIXES = ((10**9, "G"), (10**6, "M"), (10**3, "k"))


class _Axis(NamedTuple):
    """Shows the values from `least` to `most` between the positions `start` and `end`."""

    least: float
    most: float
    start: float
    end: float
    is_log: bool = False

    def at(self, value: float) -> float:
        scale = math.log if self.is_log else float
        share = (scale(value) - scale(self.least)) / (scale(self.most) - scale(self.least))
        return self.start + share * (self.end - self.start)

    def ticks(self) -> Sequence[int]:
        """Powers of ten; or multiples of 1, 2, 5, 10, 20 and so on, whichever first fits."""
        if self.is_log:
            return [10**power for power in range(int(math.log10(self.most)) + 1)]
        steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(step for step in steps if step * _MOST_TICKS >= self.most - self.least)
        return range(math.ceil(self.least / step) * step, int(self.most) + 1, step)


def draw_chart(chart: Chart, columns: Mapping[str, Values]) -> Picture:
    """Plot the columns that the chart's legend names against the first column."""
    xs, series = next(iter(columns.values())), [columns[name] for name in chart.legend]
    totals = [sum(row) for row in zip(*series, strict=True)]
    if chart.style == "shares":
        series = [[100 * y / total for y, total in zip(ys, totals, strict=True)] for ys in series]
        totals = [100]
    is_bars = chart.style in ("bars", "shares")
    if chart.style == "log_dots":
        across = _Axis(0.7, max(10, *xs) * 2, _LEFT, _RIGHT, is_log=True)
        up = _Axis(0.6, max(10, *totals) * 2, _BOTTOM, _TOP, is_log=True)
    else:
        across = _Axis(min(xs) - 0.8, max(xs) + 0.8, _LEFT, _RIGHT)
        up = _Axis(0, max(1, *(totals if is_bars else map(max, series))) * 1.05, _BOTTOM, _TOP)

    shapes = list(_frame(chart, across, up))
    colours, bases = _BAR_COLOURS if is_bars else _LINE_COLOURS, [0.0] * len(xs)
    for ys, colour in zip(series, colours, strict=False):
        if is_bars:
            tops = [base + y for base, y in zip(bases, ys, strict=True)]
            width = across.at(_BAR_WIDTH) - across.at(0)
            for x, foot, top in zip(xs, map(up.at, bases), map(up.at, tops), strict=True):
                shapes.append(Box(across.at(x), (foot + top) / 2, width, foot - top, fill=colour))
            bases = tops
            continue
        # A logarithmic axis has no place for 0.
        points = [
            (across.at(x), up.at(y)) for x, y in zip(xs, ys, strict=True) if x or not across.is_log
        ]
        if chart.style == "lines":
            shapes.append(Line(points, colour, 1.3))
        shapes += [Box(x, y, _DOT, _DOT, corner=_DOT / 2, fill=colour) for x, y in points]
    if len(series) > 1:
        shapes += _legend(list(chart.legend.values()), colours)
    return Picture(0, 0, _WIDTH, _HEIGHT, shapes)


def _frame(chart: Chart, across: _Axis, up: _Axis) -> Iterator[Shape]:
    for tick in up.ticks():
        yield Line([(_LEFT, up.at(tick)), (_RIGHT, up.at(tick))], FAINT, 0.6)
        yield Text(_LEFT - 4, up.at(tick), _short(tick), _FONT, anchor="end")
    for tick in across.ticks():
        yield Text(across.at(tick), _BOTTOM + _FONT, _short(tick), _FONT)
    yield Line([(_LEFT, _BOTTOM), (_RIGHT, _BOTTOM)], MUTED)
    yield Text((_LEFT + _RIGHT) / 2, _BOTTOM + 24, chart.x_label, _FONT + 1, INK)
    yield Text(_FONT, (_TOP + _BOTTOM) / 2, chart.y_label, _FONT + 1, INK, turn=-90)


def _legend(labels: list[str], colours: Sequence[str]) -> Iterator[Shape]:
    x = _LEFT / 2
    for label, colour in zip(labels, colours, strict=False):
        yield Box(x + 5, _TOP / 2, 10, 6, fill=colour)
        yield Text(x + 14, _TOP / 2, label, _FONT, INK, "start")
        x += 32 + 0.5 * _FONT * len(label)


def _short(value: int) -> str:
    size, prefix = next((each for each in _PREFIXES if value >= each[0]), (1, ""))
    return f"{value / size:g}{prefix}"
