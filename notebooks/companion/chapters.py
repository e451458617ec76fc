"""The notebooks as modules: `from companion.chapters import ptb` runs its `experiment` cells.

So `coparse run` and the other chapters call the very function that a notebook shows.
"""

import json
import linecache
import pkgutil
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from itertools import chain
from pathlib import Path
from types import ModuleType
from typing import Any

from companion import experiments
from companion.runner import Experiment

_HERE = Path(__file__).parent
# A wheel carries the notebooks inside this package; a checkout has them around it.
NOTEBOOKS = _HERE / "notebooks" if (_HERE / "notebooks").is_dir() else _HERE.parent


def __getattr__(name: str) -> ModuleType:
    return _chapter(name)  # mypy can lose sight of a module's __getattr__ if it is decorated.


@cache
def _chapter(name: str) -> ModuleType:
    if not (path := NOTEBOOKS / f"{name}.ipynb").is_file():
        raise AttributeError(f"there is no notebook {path}")
    module = ModuleType(name)
    for number, cell in enumerate(json.loads(path.read_bytes())["cells"], 1):
        if "experiment" in cell["metadata"].get("tags", ()):
            source, place = "".join(cell["source"]), f"{path}, cell {number}"
            linecache.cache[place] = len(source), None, source.splitlines(keepends=True), place
            exec(compile(source, place, "exec"), vars(module))
    return module


def experiments_of(module: ModuleType) -> Iterator[Experiment[Any]]:
    """Those that it names, alone or in a list."""
    for value in list(vars(module).values()):
        items = value if isinstance(value, list) else [value]
        yield from (item for item in items if isinstance(item, Experiment))


def all_experiments() -> Iterator[Experiment[Any]]:
    seen = set()
    for experiment in chain.from_iterable(map(experiments_of, _modules())):
        if experiment.command not in seen:
            seen.add(experiment.command)
            yield experiment


def _modules() -> Iterator[ModuleType]:
    # The book's own chapter on a thing comes before any copy that a reader keeps beside it.
    names = sorted((path.stem for path in NOTEBOOKS.glob("*.ipynb")), key=lambda n: (len(n), n))
    yield from map(__getattr__, names)
    for found in pkgutil.iter_modules(experiments.__path__, f"{experiments.__name__}."):
        yield import_module(found.name)
