"""The few HTML shapes that notebooks show. They look the same in JupyterLab and in the book."""

from html import escape
from typing import Literal

from coparse.display.html import Html

_COLOURS = {"note": "#0072b2", "warning": "#d55e00"}


def note(*paragraphs: str, kind: Literal["note", "warning"] = "note") -> Html:
    style = f"border-left: 4px solid {_COLOURS[kind]}; padding: 0.1em 1em; margin: 1em 0"
    text = "".join(f'<p style="margin: 0.5em 0">{escape(p)}</p>' for p in paragraphs)
    return Html(f'<div role="note" style="{style}">{text}</div>')


def figure(
    body: Html, caption: str, label: str | None = None, links: str = "", system: str = ""
) -> Html:
    """`label` becomes the figure's id, `links` is markup, and `system` is what made it."""
    named = {"id": label, "data-system": system}
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in named.items() if value)
    return Html(
        f'<figure{attributes} style="margin: 1em 0">'
        f'<div style="overflow-x: auto">{body.markup}</div>'
        f"<figcaption>{escape(with_system(caption, system))}{links}</figcaption></figure>"
    )


def with_system(caption: str, system: str) -> str:
    return f"{caption} Made by: {system}." if system else caption


def folded(title: str, body: Html) -> Html:
    """Shown when its title is clicked."""
    return Html(f"<details><summary>{escape(title)}</summary>{body.markup}</details>", body.frames)


def panels(titled: dict[str, Html], stacked: bool = False) -> Html:
    """Side by side where there is room, unless `stacked`."""
    width = "flex: 1 1 100%; " if stacked else ""
    parts = (
        f'<div style="{width}max-width: 100%; overflow-x: auto"><div><b>{escape(title)}</b></div>'
        f"{body.markup}</div>"
        for title, body in titled.items()
    )
    return Html(f'<div style="display: flex; flex-wrap: wrap; gap: 1.5em">{"".join(parts)}</div>')
