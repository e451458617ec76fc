"""Tables, with their downloads."""

from html import escape
from urllib.parse import quote

import pandas as pd

from coparse.display.html import Html, figure, note
from coparse.storage.records import as_cell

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
    markup = frame.to_html(
        na_rep="–",
        float_format="{:.1f}".format,
        border=0,
        index_names=False,
        classes="prose" if wrap else "dense" if dense else None,
    )
    return figure(Html(markup), caption, label, _downloads(frame, label or "table"))


def _downloads(frame: pd.DataFrame, name: str) -> str:
    cells = frame.map(lambda cell: as_cell(cell) if isinstance(cell, str) else cell)
    safe = cells.rename(index=as_cell, columns=as_cell)
    files = {
        "CSV": ("csv", "\ufeff" + safe.to_csv(float_format="%.2f")),  # The mark is for Excel.
        "LaTeX": ("tex", frame.to_latex(escape=True, na_rep="--", float_format="%.1f")),
    }
    links = (
        f'<a download="{escape(name)}.{suffix}" href="data:text/plain;charset=utf-8,{quote(text)}">'
        f"{title}</a>"
        for title, (suffix, text) in files.items()
    )
    return f' <span style="white-space: nowrap">{" · ".join(links)}{NOTEBOOK_LINK}</span>'
