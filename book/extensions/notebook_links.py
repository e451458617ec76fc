"""Leads from a page, and from each table on it, to the notebook that made it."""

import json
from pathlib import PurePosixPath
from typing import Any

from companion.report.tables import NOTEBOOK_LINK

_GENERATED = PurePosixPath("book/generated")


def _name_the_bars(app: Any, page: str, source: list[str]) -> None:
    """A folded cell says whether it holds the parameters."""
    if PurePosixPath(page).parent != _GENERATED:
        return
    notebook = json.loads(source[0])
    for metadata in (cell["metadata"] for cell in notebook["cells"]):
        if "parameters" in metadata.get("tags", []):
            prompts = {f"code_prompt_{v}": f"{v.title()} the parameters" for v in ("show", "hide")}
            metadata["mystnb"] = prompts
    source[0] = json.dumps(notebook)


def _link(app: Any, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    if PurePosixPath(page).parent != _GENERATED:
        return
    name = f"{PurePosixPath(page).name}.ipynb"
    # html_extra_path copies the notebooks to the book's root.
    link = f'<a href="{context["pathto"](name, True)}" download>'
    line = (
        f'<p class="notebook">This page is the notebook {link}{name}</a>. '
        "To change it, run <code>make lab</code>.</p>"
    )
    body = context["body"].replace(NOTEBOOK_LINK, f" · {link}Notebook</a>")
    context["body"] = body.replace("</h1>", f"</h1>{line}", 1)


def setup(app: Any) -> dict[str, bool]:
    app.connect("source-read", _name_the_bars)
    app.connect("html-page-context", _link)
    return {"parallel_read_safe": True}
