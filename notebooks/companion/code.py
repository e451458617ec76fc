"""The code behind an experiment: its function, the cells that it draws on, and the library."""

import ast
import dis
import inspect
import linecache
import marshal
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass
from functools import partial
from pathlib import PurePath
from types import CodeType, FunctionType, ModuleType
from typing import Any

from pydantic import BaseModel

from coparse.storage.source import digest, digests, meaning

_OURS = ("coparse", "companion")
_CORPORA = ("coparse.corpora.catalogue", "companion.ud_embedded")
_CONLLU = ("coparse.corpora.ewt", "coparse.corpora.ud", "companion.ud_")
_PLUMBING = tuple(
    f"companion.{name}"
    for name in ("chapters", "checked", "code", "plan", "records", "report", "runner")
)


@dataclass(frozen=True)
class Code:
    function: str
    """A digest of the function, with every helper and constant that it reads in a notebook."""
    parts: dict[str, str]
    """A digest of each such function, and of each module that they reach."""

    @classmethod
    def of(cls, function: Callable[..., Any], reads_conllu: bool) -> "Code":
        reader = _Reader()
        described = reader.describe(function)
        modules = digests([*_CORPORA, *reader.modules], _PLUMBING + _CONLLU * (not reads_conllu))
        return cls(digest(described), reader.functions | modules)


class _Reader:
    """Reads live objects, so that it sees a cell as it was last run, saved or not."""

    def __init__(self) -> None:
        self.functions: dict[str, str] = {}
        self.modules: set[str] = set()
        self._seen: set[object] = set()

    def describe(self, value: Any) -> object:
        """The same for the same code, in any process and under any name for its module."""
        if isinstance(value, partial):
            return self.describe([value.func, value.args, value.keywords])
        if inspect.ismethod(value):
            return self.describe([value.__func__, value.__self__])
        if isinstance(value, ModuleType):
            return value.__name__
        if inspect.isroutine(value) or inspect.isclass(value):
            return self._definition(inspect.unwrap(value))
        if isinstance(value, Mapping):
            return self.describe(list(value.items()))
        if isinstance(value, list | tuple):
            return list(map(self.describe, value))
        if isinstance(value, set | frozenset):
            return sorted(map(ascii, map(self.describe, value)))
        if hasattr(value, "compute"):  # Another experiment, whose records this one reads.
            return self.describe([value.compute, value.profiles])
        if isinstance(value, BaseModel):
            return self.describe(dict(value))
        if is_dataclass(value):
            return self.describe([type(value), [getattr(value, f.name) for f in fields(value)]])
        if isinstance(value, PurePath):
            return value.name
        return value.tolist() if hasattr(value, "tolist") else ascii(value)

    def _definition(self, value: Any) -> object:
        name, home = getattr(value, "__qualname__", ""), getattr(value, "__module__", None) or ""
        if home.partition(".")[0] in _OURS:
            self.modules.add(home)
            return name
        if value in self._seen or _is_installed(value):
            return name
        self._seen.add(value)
        if isinstance(value, FunctionType):
            return self._function(value)
        if issubclass(value, BaseModel):  # Its defaults are among the settings.
            return name
        members = {k: v for k, v in vars(value).items() if _is_written_out(k, v)}
        return self.describe([value.__bases__, members])

    def _function(self, function: FunctionType) -> object:
        code, scope = function.__code__, function.__globals__
        node = _syntax(code)
        used = {name: scope[name] for name in _globals(code) if name in scope}
        for part in ast.walk(node) if node else ():
            match part:
                case ast.Attribute(ast.Name(name), member) if inspect.ismodule(used.get(name)):
                    used[f"{name}.{member}"] = getattr(used[name], member, None)
        own = meaning(node) if node else digest(marshal.dumps(code))
        self.functions[function.__qualname__] = own
        enclosed = [cell.cell_contents for cell in function.__closure__ or ()]
        defaults = function.__defaults__, function.__kwdefaults__
        return own, self.describe([sorted(used.items()), enclosed, defaults])


def _is_installed(value: Any) -> bool:
    """It is another project's: neither in a cell, nor in a file of the reader's."""
    if isinstance(value, FunctionType):
        file = value.__code__.co_filename
    elif inspect.isclass(value) and value.__module__ != "builtins":
        file = getattr(sys.modules.get(value.__module__), "__file__", None) or ""
    else:
        return True
    return file.startswith((sys.prefix, sys.base_prefix, "<frozen")) and ".ipynb" not in file


def _is_written_out(name: str, member: object) -> bool:
    """As against what Python or a decorator has added to a class."""
    if isinstance(member, FunctionType):
        return _syntax(member.__code__) is not None and not _is_installed(member)
    return not name.startswith("_") and isinstance(member, int | float | str | tuple)


def _syntax(code: CodeType) -> ast.AST | None:
    for node in ast.walk(ast.parse("".join(linecache.getlines(code.co_filename)))):
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
            if (first, getattr(node, "name", "<lambda>")) == (code.co_firstlineno, code.co_name):
                return node
    return None


def _globals(code: CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _globals(inner)
