"""Links each table to the notebook that made it, whose name a running notebook cannot know."""

from pathlib import PurePosixPath
from typing import Any

from companion.report.tables import NOTEBOOK_LINK


def _link(app: Any, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    if NOTEBOOK_LINK in context.get("body", ""):
        # html_extra_path copies the notebooks to the book's root.
        address = context["pathto"](f"{PurePosixPath(page).name}.ipynb", True)
        link = f' · <a href="{address}" download>Notebook</a>'
        context["body"] = context["body"].replace(NOTEBOOK_LINK, link)


def setup(app: Any) -> dict[str, bool]:
    app.connect("html-page-context", _link)
    return {"parallel_read_safe": True}
