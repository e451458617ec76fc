"""The notebooks as modules: `from companion.chapters import ptb` runs its `experiment` cells.

So `coparse run` and the other chapters call the very function that a notebook shows.
"""

import json
import linecache
import pkgutil
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from companion import experiments
from companion.runner import Experiment

_HERE = Path(__file__).parent
# A wheel carries the notebooks inside this package; a checkout has them around it.
NOTEBOOKS = _HERE / "notebooks" if (_HERE / "notebooks").is_dir() else _HERE.parent


@cache
def __getattr__(name: str) -> ModuleType:
    if not (path := NOTEBOOKS / f"{name}.ipynb").is_file():
        raise AttributeError(f"there is no notebook {path}")
    module = ModuleType(name)
    for number, cell in enumerate(json.loads(path.read_bytes())["cells"], 1):
        if "experiment" in cell["metadata"].get("tags", ()):
            source, place = "".join(cell["source"]), f"{path}, cell {number}"
            linecache.cache[place] = len(source), None, source.splitlines(keepends=True), place
            exec(compile(source, place, "exec"), vars(module))
    return module


def all_experiments() -> Iterator[Experiment[Any]]:
    """Each that a notebook or `companion.experiments` names, alone or in a list."""
    seen = set()
    for module in _modules():
        for value in list(vars(module).values()):
            for item in value if isinstance(value, list) else [value]:
                if isinstance(item, Experiment) and item.command not in seen:
                    seen.add(item.command)
                    yield item


def _modules() -> Iterator[ModuleType]:
    # The book's own chapter on a thing comes before any copy that a reader keeps beside it.
    names = sorted((path.stem for path in NOTEBOOKS.glob("*.ipynb")), key=lambda n: (len(n), n))
    yield from map(__getattr__, names)
    for found in pkgutil.iter_modules(experiments.__path__, f"{experiments.__name__}."):
        yield import_module(found.name)
