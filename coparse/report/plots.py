"""Line plots in one style, with colours that colour-blind readers can tell apart."""

import base64
import io
from collections.abc import Mapping, Sequence
from html import escape

from matplotlib.figure import Figure

from coparse.report.html import Html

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
) -> Html:
    figure = Figure(figsize=(7, 3.8), dpi=150, layout="constrained")
    axes = figure.subplots()
    for (name, ys), (colour, marker) in zip(lines.items(), _STYLES, strict=False):
        axes.plot(xs, ys, label=name, color=colour, marker=marker)  # type: ignore[arg-type]
    axes.set(xlabel=x_label, ylabel="Sentence F1 (%)")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.3)
    figure.legend(loc="outside upper center", ncols=3, frameon=False)
    image = io.BytesIO()
    figure.savefig(image, format="png")
    data = base64.b64encode(image.getvalue()).decode()
    return Html(
        f'<img src="data:image/png;base64,{data}" alt="{escape(description)}" '
        'style="width: 100%; max-width: 700px">'
    )
