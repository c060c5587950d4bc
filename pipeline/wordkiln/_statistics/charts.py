"""The report's charts. Each is about as wide as a phone."""

import re
from collections.abc import Mapping, Sequence

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator

from wordkiln._statistics.canvas import ACCENT, FAINT, INK, MUTED, SECOND, to_svg

Values = Sequence[float]

_INCHES = (4.2, 2.8)
_PLOT_AREA = (0.16, 0.18, 0.81, 0.7)
_COLOURS = (ACCENT, "#aeb6bf", SECOND)
_BAR_WIDTH = 0.8
_PREFIXES = ((1_000_000, "M"), (1_000, "k"))


def bars(xs: Values, series: Mapping[str, Values], x_label: str, y_label: str) -> Figure:
    """A bar at each whole number, with the series stacked in it."""
    axes = _axes(x_label, y_label)
    left, base = np.array(xs) - _BAR_WIDTH / 2, np.zeros(len(xs))
    right = left + _BAR_WIDTH
    for (name, heights), colour in zip(series.items(), _COLOURS, strict=False):
        top = base + heights
        # One collection draws many times faster than the separate patches of `Axes.bar`.
        corners = np.array([(left, base), (left, top), (right, top), (right, base)])
        shapes = list(corners.transpose(2, 0, 1))
        axes.add_collection(PolyCollection(shapes, facecolor=colour, linewidth=0, label=name))
        base = top
    axes.set(xlim=(min(xs) - 0.8, max(xs) + 0.8), ylim=(0, max(base.max(), 1) * 1.05))
    return _finish(axes, len(series))


def shares(xs: Values, series: Mapping[str, Values], x_label: str, y_label: str) -> Figure:
    """Bars of one height, split in per cent."""
    totals = np.sum(list(series.values()), axis=0)
    parts = {name: list(100 * np.array(counts) / totals) for name, counts in series.items()}
    return bars(xs, parts, x_label, y_label)


def lines(xs: Values, series: Mapping[str, Values], x_label: str, y_label: str) -> Figure:
    axes = _axes(x_label, y_label)
    for (name, ys), colour, mark in zip(
        series.items(), (ACCENT, SECOND, MUTED), "os^", strict=False
    ):
        axes.plot(xs, ys, color=colour, marker=mark, markersize=3, linewidth=1.3, label=name)
    axes.set_ylim(0, max(1, *(max(ys) for ys in series.values())) * 1.05)
    return _finish(axes, len(series))


def log_dots(xs: Values, series: Mapping[str, Values], x_label: str, y_label: str) -> Figure:
    """Dots on two logarithmic axes, for counts that span many powers of ten."""
    axes = _axes(x_label, y_label)
    (ys,) = series.values()
    axes.loglog(xs, ys, "o", color=ACCENT, markersize=4)
    axes.set(xlim=(0.7, max(10, *xs) * 2), ylim=(0.6, max(10, *ys) * 2))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_minor_locator(NullLocator())
    return _finish(axes, 1)


STYLES = {plot.__name__: plot for plot in (bars, shares, lines, log_dots)}


def inline(figure: Figure, name: str) -> str:
    """The figure as an element of a page: with no prologue, and no id that nothing points to."""
    with mpl.rc_context({"svg.hashsalt": name}):  # No two pictures may share an id.
        svg = re.sub(r'<g id="[^"]*"', "<g", to_svg(figure))
    return re.sub(r"<style.*?</style>", "", svg[svg.index("<svg") :], flags=re.DOTALL)


def _axes(x_label: str, y_label: str) -> Axes:
    axes = Figure(figsize=_INCHES).add_axes(_PLOT_AREA)
    axes.set_xlabel(x_label, color=INK)
    axes.set_ylabel(y_label, color=INK)
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.spines["bottom"].set_color(MUTED)
    axes.tick_params(length=0, labelcolor=MUTED, labelsize=9)
    axes.grid(axis="y", color=FAINT, linewidth=0.6)
    axes.set_axisbelow(True)
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, steps=[1, 2, 5], min_n_ticks=1))
    axes.yaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5]))
    return axes


def _finish(axes: Axes, series: int) -> Figure:
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(FuncFormatter(_short))
    if series > 1:
        axes.legend(
            loc="lower left",
            bbox_to_anchor=(-0.02, 0.99),
            ncols=series,
            frameon=False,
            fontsize=9,
            handlelength=1.2,
            handletextpad=0.4,
            columnspacing=1,
        )
    assert isinstance(axes.figure, Figure)
    return axes.figure


def _short(value: float, _: int) -> str:
    size, prefix = next((each for each in _PREFIXES if value >= each[0]), (1, ""))
    return f"{value / size:g}{prefix}"
