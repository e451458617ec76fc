"""Fills in book/items.md from the other pages, and warns of an item that no page has."""

import re
from collections.abc import Iterator
from html import escape, unescape
from pathlib import Path
from typing import Any

import nbformat
from sphinx.util.logging import getLogger

_PAGE = "book/items"
_ROW = re.compile(r"(?m)^\| (\w+-(table|figure)-(\d+)) (\|.*\|)$")
_DRAWN = "No run: it depicts the method"


def _figures(book: Path) -> Iterator[tuple[str, tuple[str, str]]]:
    """Each label, with its page and its system."""
    for path in book.glob("*.md"):
        for label in re.findall(r"(?m)^:name: (\S+)", path.read_text("utf-8")):
            yield label, (path.stem, _DRAWN)
    for path in book.glob("generated/*.ipynb"):
        outputs = (o for cell in nbformat.read(path, 4).cells for o in cell.get("outputs", []))
        markup = "".join(output.get("data", {}).get("text/html", "") for output in outputs)
        for label, system in re.findall(r'<figure id="([^"]+)" data-system="([^"]+)"', markup):
            yield label, (f"generated/{path.stem}", unescape(system))


def _fill(app: Any, page: str, source: list[str]) -> None:
    if page != _PAGE:
        return
    figures = dict(_figures(Path(app.srcdir, "book")))

    def filled(row: re.Match[str]) -> str:
        label, kind, number, shows = row.groups()
        if label not in figures:
            getLogger(__name__).warning(f"no page has {label}, with the system that made it")
            return ""
        where, system = figures[label]
        link = f'<a href="{where}.html#{label}">{kind.title()}&nbsp;{number}</a>'
        return f"| {link} {shows} {escape(system[0].upper() + system[1:])} |"

    source[0] = _ROW.sub(filled, source[0])


def setup(app: Any) -> dict[str, bool]:
    app.connect("source-read", _fill)
    app.connect("env-get-outdated", lambda *_: [_PAGE])
    return {"parallel_read_safe": True}
