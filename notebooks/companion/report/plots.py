"""Plots in one style, with colours that colour-blind readers can tell apart."""

import base64
import io
from collections.abc import Mapping, Sequence
from html import escape

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from coparse.display.html import Html

# Inches. Narrow figures have larger text on a phone.
_WIDTH = 4.8
_SIDES = ((13, 0), (-13, 0), (0, 9), (0, -10), (11, 8), (-11, 8), (11, -9), (-11, -9))
# Okabe and Ito's palette.
_STYLES = (
    ("#0072b2", "o"),
    ("#d55e00", "s"),
    ("#009e73", "^"),
    ("#555555", "D"),
    ("#cc79a7", "v"),
)


def line_plot(
    lines: Mapping[str, Sequence[float | None]],
    xs: Sequence[float] | Sequence[str],
    x_label: str,
    description: str,
    y_label: str = "Sentence F1 (%)",
) -> Html:
    figure = Figure(figsize=(_WIDTH, 3.4), dpi=200, layout="constrained")
    axes = figure.subplots()
    for (name, ys), (colour, marker) in zip(lines.items(), _STYLES, strict=False):
        axes.plot(xs, ys, label=name, color=colour, marker=marker)  # type: ignore[arg-type]
    axes.set(xlabel=x_label, ylabel=y_label)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.3)
    figure.legend(loc="outside upper center", ncols=2, frameon=False)
    return _embedded(figure, description)


def grid_plot(shares: pd.DataFrame, x_label: str, y_label: str, description: str) -> Html:
    """Percentages as a grid of colours."""
    figure = Figure(figsize=(_WIDTH, 1.5 + 0.22 * len(shares)), dpi=200, layout="constrained")
    axes = figure.subplots()
    colours = axes.imshow(shares, cmap="cividis", vmin=0, vmax=100, aspect="auto")
    axes.set_xticks(range(shares.shape[1]), shares.columns, rotation=45, ha="right")
    axes.set_yticks(range(len(shares)), shares.index)
    axes.set(xlabel=x_label, ylabel=y_label)
    figure.colorbar(colours, label="Share of the row (%)")
    return _embedded(figure, description)


def scatter_plots(
    points: pd.DataFrame, xs: Mapping[str, str], y: str, y_label: str, description: str
) -> Html:
    """A panel for each of `xs`. Points are named by the index, and styled by the column `group`."""
    figure = Figure(figsize=(_WIDTH, 2.9 * len(xs)), dpi=200, layout="constrained")
    for axes, (x, x_label) in zip(figure.subplots(len(xs)), xs.items(), strict=True):
        for (name, group), (colour, marker) in zip(points.groupby("group"), _STYLES, strict=False):
            axes.scatter(group[x], group[y], label=name, color=colour, marker=marker, s=22)
        _name_points(axes, points[x], points[y])
        axes.set(xlabel=x_label, ylabel=y_label)
        axes.spines[["top", "right"]].set_visible(False)
    handles = figure.axes[0].get_legend_handles_labels()
    figure.legend(*handles, loc="outside upper center", ncols=2, frameon=False)
    return _embedded(figure, description)


def _name_points(axes: Axes, xs: pd.Series, ys: pd.Series) -> None:
    """Each name goes on the side of its point that is farthest from every other point and name."""
    scale = np.array([np.ptp(xs) or 1, np.ptp(ys) or 1]) / (_WIDTH * 72, 170)  # Data to points.
    points = np.c_[xs, ys] / scale
    taken = list(points)
    for i, name in enumerate(xs.index):
        others = np.array([p for j, p in enumerate(taken) if j != i] or [points[i] + 99])
        room = [np.abs((points[i] + s - others) / (1.6, 1)).max(1).min() for s in _SIDES]
        side = _SIDES[int(np.argmax(np.minimum(room, 14)))]
        taken.append(points[i] + side)
        place = xs.iloc[i], ys.iloc[i]
        axes.annotate(str(name), place, side, textcoords="offset points", ha="center", va="center")


def _embedded(figure: Figure, description: str) -> Html:
    image = io.BytesIO()
    figure.savefig(image, format="png")
    data = base64.b64encode(image.getvalue()).decode()
    return Html(
        f'<img src="data:image/png;base64,{data}" alt="{escape(description)}" '
        'style="width: 100%; max-width: 540px">'
    )
