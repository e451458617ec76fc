"""Tables, with their downloads."""

import re
import zlib
from collections.abc import Callable
from html import escape
from typing import Any
from urllib.parse import quote

import numpy as np
import pandas as pd

from companion.records import as_cell
from companion.report.cells import Cell
from coparse.display.html import Html, figure, note
from coparse.display.latex import latex_text

NOTEBOOK_LINK = '<span class="notebook-link"></span>'
"""The book fills this in."""


def missing_corpus(corpus: str, label: str | None = None) -> Html:
    """Stands in for whatever needs gold trees or quotes their text."""
    how = note(
        f"This needs the corpus, which is not here. Run: coparse data {corpus}", kind="warning"
    )
    return figure(how, "", label)


def table(
    frame: pd.DataFrame,
    caption: str,
    label: str | None = None,
    wrap: bool = False,
    dense: bool = False,
) -> Html:
    """With `wrap`, the cells are running text. With `dense`, many columns must fit the page."""
    markup = _each(frame, _as_html, escape).to_html(
        escape=False,
        border=0,
        index_names=False,
        classes="prose" if wrap else "dense" if dense else None,
    )
    words = "-".join(re.findall(r"[a-z0-9]+", caption.lower())[:6]) or "table"
    name = label or f"{words}-{zlib.crc32((caption + markup).encode()) % 0x10000:04x}"
    numbers = _numeric(frame)
    files = {"CSV": ("csv", _csv(numbers)), "LaTeX": ("tex", _latex(frame, caption, wrap))}
    links = (
        f'<a download="{escape(name)}.{suffix}" href="data:text/plain;charset=utf-8,{quote(text)}">'
        f"{title}</a>"
        for title, (suffix, text) in files.items()
    )
    downloads = f' <span style="white-space: nowrap">{" · ".join(links)}{NOTEBOOK_LINK}</span>'
    return Html(figure(Html(markup), caption, label, downloads).markup, (numbers,))


def _numeric(frame: pd.DataFrame) -> pd.DataFrame:
    """A column that has intervals gets two more, for their ends."""
    columns = {}
    for name, column in frame.items():
        values = [cell.value if isinstance(cell, Cell) else cell for cell in column]
        intervals = [cell.interval if isinstance(cell, Cell) else None for cell in column]
        if not any(intervals) or pd.notna(values).any():
            columns[name] = [np.nan if value is None else value for value in values]
        for end, suffix in enumerate((", low", ", high") if any(intervals) else ()):
            title = (*name[:-1], name[-1] + suffix) if isinstance(name, tuple) else name + suffix
            columns[title] = [pair[end] if pair else np.nan for pair in intervals]
    return pd.DataFrame(columns, index=frame.index)


def _each(
    frame: pd.DataFrame, cell: Callable[[Any], str], title: Callable[[str], str]
) -> pd.DataFrame:
    def titled(name: object) -> str:
        return title(str(name))

    return frame.astype(object).map(cell).rename(index=titled, columns=titled)


def _text(cell: Any) -> str:
    return "–" if pd.isna(cell) else f"{cell:.1f}" if isinstance(cell, float) else str(cell)


def _as_html(cell: Any) -> str:
    text = escape(_text(cell))
    if isinstance(cell, Cell) and cell.interval and cell.value is not None:
        # In a crowded table, the interval may go below its figure.
        text = f'<span style="white-space: normal">{text.replace(" to ", "&nbsp;to&nbsp;")}</span>'
    if isinstance(cell, Cell) and cell.style:
        text = f'<span style="{cell.style}">{text}</span>'
    return f'<a href="{cell.link}">{text}</a>' if isinstance(cell, Cell) and cell.link else text


def _csv(numbers: pd.DataFrame) -> str:
    cells = numbers.map(lambda cell: as_cell(cell) if isinstance(cell, str) else cell)
    safe = cells.rename(index=as_cell, columns=as_cell)
    return "\ufeff" + safe.to_csv(float_format="%.2f")  # The mark is for Excel.


def _latex(frame: pd.DataFrame, caption: str, wrap: bool) -> str:
    def braced(text: str) -> str:
        return f"{{{latex_text(text)}}}"  # A row must not open with [ or *.

    columns = "l" * frame.index.nlevels + ("l" if wrap else "r") * len(frame.columns)
    tabular = _each(frame, lambda cell: braced(_text(cell)), braced).to_latex(
        escape=False,
        index_names=False,
        column_format=columns,
        multirow=False,
        multicolumn_format="c",
    )
    return (
        "% Needs \\usepackage{booktabs, adjustbox}\n\\begin{table}\n\\centering\n"
        f"\\caption{braced(re.sub(r'^Table [0-9]+[.] ', '', caption))}\n"
        f"\\begin{{adjustbox}}{{max width=\\linewidth}}\n{tabular}"
        "\\end{adjustbox}\n\\end{table}\n"
    )
