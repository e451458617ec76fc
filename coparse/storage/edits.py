"""Has the code that trains and scores been edited since the maintainers last vouched for it?

`sealed.json` has a digest of each such file. `make seal` rewrites it, which declares that the
stored records still hold, so a refactoring costs no rerun. Comments and layout do not count.
"""

import ast
import hashlib
import json
import marshal
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from types import FunctionType

PACKAGE = Path(__file__).parents[1]
SEAL = Path(__file__).with_name("sealed.json")
_WATCHED = ("text", "encoder", "corpora", "evaluation", "constituency", "dependency")


def edits(*prefixes: str) -> dict[str, str]:
    """A digest for each edited file, and for each function that has been replaced in this process.

    `prefixes`, such as `encoder`, narrow it to some of the package.
    """
    found = _edited_files() | dict(_replaced_functions())
    return {name: found[name] for name in sorted(found) if name.startswith(prefixes or "")}


def seal() -> str:
    """What `sealed.json` should hold. A file's bytes are quick to check, and mostly suffice."""
    digests = {
        name: [_digest(path.read_bytes()), _meaning(path)] for name, path in _files().items()
    }
    rows = (f" {json.dumps(name)}: {json.dumps(pair)}" for name, pair in digests.items())
    return "{\n" + ",\n".join(rows) + "\n}\n"


@cache
def _files() -> dict[str, Path]:
    paths = sorted(path for folder in _WATCHED for path in (PACKAGE / folder).rglob("[!.]*.py"))
    kept = (path for path in paths if ".ipynb_checkpoints" not in path.parts)
    return {path.relative_to(PACKAGE).as_posix(): path for path in kept}


@cache
def _sealed() -> dict[str, list[str]]:
    return json.loads(SEAL.read_bytes())


def _edited_files() -> dict[str, str]:
    """Asked afresh each time, since a notebook may reload a module."""
    found = {}
    for name, path in _files().items():
        # A new file matters only through the edited one that uses it.
        if name in _sealed() and _digest(path.read_bytes()) != _sealed()[name][0]:
            found[name] = _meaning(path)
    return {name: meaning for name, meaning in found.items() if meaning != _sealed()[name][1]}


def _replaced_functions() -> Iterator[tuple[str, str]]:
    """Such as `Probe.fit = mine`, typed in a notebook."""
    for file in _files():
        module = sys.modules.get(f"coparse.{file.removesuffix('.py').replace('/', '.')}")
        for name in _definitions(file) if module else ():
            value: object = module
            for part in name.split("."):
                value = vars(value).get(part) if hasattr(value, "__dict__") else None
            if isinstance(value, FunctionType) and not _is_ours(value):
                yield f"{file} ({name})", _digest(marshal.dumps(value.__code__))


def _is_ours(function: FunctionType) -> bool:
    """It may also be the wrapper that one of these libraries' decorators has put around ours."""
    return function.__globals__["__name__"].partition(".")[0] in ("coparse", "torch", "contextlib")


@cache
def _definitions(file: str) -> list[str]:
    names = []
    for node in ast.parse(_files()[file].read_bytes()).body:
        if isinstance(node, ast.FunctionDef):
            names.append(node.name)
        elif isinstance(node, ast.ClassDef):
            names += [f"{node.name}.{f.name}" for f in node.body if isinstance(f, ast.FunctionDef)]
    return names


def _meaning(path: Path) -> str:
    """The syntax tree without its docstrings. Empty fields go, since Pythons differ in those."""

    def plain(node: object) -> object:
        if isinstance(node, list):
            return [plain(item) for item in node if not _is_docstring(item)]
        if isinstance(node, ast.AST):
            fields = [(k, plain(v)) for k, v in ast.iter_fields(node) if v is not None and v != []]
            return type(node).__name__, fields
        return node

    return _digest(ascii(plain(ast.parse(path.read_bytes()))).encode())


def _is_docstring(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
