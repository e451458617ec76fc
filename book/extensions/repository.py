"""`COPARSE_REPOSITORY` names the repository, for its button and the Colab and Binder launches."""

import os
from typing import Any

_PLACEHOLDER = "In a clone of the repository"


def _address() -> str:
    return os.environ.get("COPARSE_REPOSITORY", "").rstrip("/").removesuffix(".git")


def _configure(app: Any, config: Any) -> None:
    config.html_theme_options |= {
        "repository_url": _address(),
        "repository_branch": "main",
        "use_repository_button": True,
        "launch_buttons": {
            "notebook_interface": "jupyterlab",
            "binderhub_url": "https://mybinder.org",
            "colab_url": "https://colab.research.google.com",
        },
    }


def _name_it(app: Any, page: str, source: list[str]) -> None:
    source[0] = source[0].replace(_PLACEHOLDER, f"After `git clone {_address()}`, in that folder")


def _launch_sources(app: Any, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    """The executed notebooks are not in the repository, so the buttons open their sources."""
    for group in context.get("header_buttons", []):
        for button in group.get("buttons", []) if group.get("label") == "launch-buttons" else ():
            button["url"] = button["url"].replace("book/generated/", "notebooks/")


def setup(app: Any) -> dict[str, bool]:
    if _address():
        app.connect("config-inited", _configure)
        app.connect("source-read", _name_it)
        app.connect("html-page-context", _launch_sources, priority=600)
    return {"parallel_read_safe": True}
