"""Tables, with their downloads."""

import re
import zlib
from collections.abc import Callable, Mapping
from html import escape
from typing import Any
from urllib.parse import quote

import numpy as np
import pandas as pd

from companion.records import as_cell
from companion.report.cells import Cell
from companion.report.layout import figure, with_system
from coparse.display.html import Html
from coparse.display.latex import latex_text

NOTEBOOK_LINK = '<span class="notebook-link"></span>'
"""The book fills this in."""
OTHER_CORPUS = "The published figures are for other sentences, so they are context, not a ranking."


def table(
    frame: pd.DataFrame,
    caption: str,
    label: str | None = None,
    wrap: bool = False,
    dense: bool = False,
    system: str = "",
    marks: Mapping[str, str] | None = None,
) -> Html:
    """With `wrap`, the cells are running text. With `dense`, many columns must fit the page.

    `system` is what made it. `marks` say what a sign such as † means in a row's title or a cell.
    """
    markup = _markup(_each(frame, _as_html, escape), "prose" if wrap else "dense" if dense else "")
    words = "-".join(re.findall(r"[a-z0-9]+", caption.lower())[:6]) or "table"
    name = label or f"{words}-{zlib.crc32((caption + markup).encode()) % 0x10000:04x}"
    numbers, marks = _numeric(frame), marks or {}
    facts = _marked(frame, {"(uses gold)": "Uses gold", **marks})
    facts |= {"Published for another corpus": True} if OTHER_CORPUS in caption else {}
    facts |= {"Made by": system} if system else {}
    shown = _each(frame, _text, str).to_csv()
    caption += "".join(f" {mark}{meaning}." for mark, meaning in marks.items() if mark in shown)
    files = {
        "CSV": ("csv", _csv(numbers, facts)),
        "LaTeX": ("tex", _latex(frame, with_system(caption, system), wrap)),
    }
    links = (
        f'<a download="{escape(name)}.{suffix}" href="data:text/plain;charset=utf-8,{quote(text)}">'
        f"{title}</a>"
        for title, (suffix, text) in files.items()
    )
    downloads = f' <span style="white-space: nowrap">{" · ".join(links)}{NOTEBOOK_LINK}</span>'
    return Html(figure(Html(markup), caption, label, downloads, system).markup, (numbers,))


def _markup(cells: pd.DataFrame, style: str) -> str:
    """A group of rows is named above them, so that each row has one title to keep in view."""

    def parts(rows: pd.DataFrame) -> list[str]:
        return rows.to_html(escape=False, border=0, index_names=False, classes=style).split(
            "<tbody>"
        )

    if cells.index.nlevels == 1:
        return "<tbody>".join(parts(cells))
    width = len(cells.columns) + 1
    groups = (
        f'<tbody><tr><th colspan="{width}" style="text-align: left"><b>{name}</b></th></tr>'
        + parts(rows.droplevel(0))[1].removesuffix("</table>")
        for name, rows in cells.groupby(level=0, sort=False)
    )
    return f"{parts(cells.droplevel(0))[0]}{''.join(groups)}</table>"


def _marked(frame: pd.DataFrame, marks: Mapping[str, str]) -> dict[str, Any]:
    """For each mark in use, the rows that have it: in their titles, or in one column."""
    places = {"": frame.index.map(str)}
    for name, column in frame.items():
        title = ", ".join(filter(None, name)) if isinstance(name, tuple) else name
        places[f"{title}: "] = column.map(lambda cell: cell.text if isinstance(cell, Cell) else "")
    found = {
        place + meaning: [mark in text for text in texts]
        for place, texts in places.items()
        for mark, meaning in marks.items()
    }
    return {title: rows for title, rows in found.items() if any(rows)}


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


def _csv(numbers: pd.DataFrame, facts: Mapping[str, Any]) -> str:
    cells, blanks = numbers.copy(), ("",) * (numbers.columns.nlevels - 1)
    for title, fact in facts.items():
        cells[(title, *blanks) if blanks else title] = fact
    cells = cells.map(lambda c: as_cell(c) if isinstance(c, str) else c)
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
