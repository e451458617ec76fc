"""Reading users' text files, and writing files that are either whole or absent."""

import os
import re
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import platformdirs
from pydantic import BaseModel, ValidationError

from coparse.errors import CoparseError

STANDARD_INPUT = Path("-")
Stored = TypeVar("Stored", bound=BaseModel)

_PACKAGE = Path(__file__).parent
# A wheel carries the records inside the package; a checkout has them beside it.
BOOK = _PACKAGE / "book" if (_PACKAGE / "book").is_dir() else _PACKAGE.parent / "book"
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")


def cache_folder() -> Path:
    return Path(os.environ.get("COPARSE_CACHE") or platformdirs.user_cache_dir("coparse"))


def features_folder() -> Path:
    return cache_folder() / "features"


def name_of(path: Path) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


def read_lines(path: Path, encoding: str = "utf-8", option: str = "--encoding") -> Iterator[str]:
    """Yield the lines of a file, or of standard input, without byte-order marks.

    `option` is how the user names an encoding.
    """
    source = sys.stdin.fileno() if path == STANDARD_INPUT else path
    number = 1
    try:
        # Escaping bad bytes defers the error from a whole buffer to the line that holds them.
        with open(
            source, encoding=encoding, errors="surrogateescape", closefd=source is path
        ) as lines:
            for line in lines:
                if _UNDECODED_BYTE.search(line):
                    raise UnicodeError
                if "\0" in line:
                    raise CoparseError(
                        f"{name_of(path)}, line {number}: has a NUL character, which text does "
                        f"not; if the file is UTF-16, say so by {option}"
                    )
                yield line.removeprefix("\ufeff")
                number += 1
    except UnicodeError:
        raise CoparseError(
            f"{name_of(path)}, line {number}: not {encoding} text; name its encoding by {option}"
        ) from None
    except LookupError:
        raise CoparseError(f"{option} {encoding}: no such text encoding") from None


def read_versioned(path: Path, kind: type[Stored], description: str) -> Stored:
    """Read one of coparse's own JSON formats, each of which has a `format_version`."""
    try:
        return kind.model_validate_json(path.read_bytes())
    except ValidationError as error:
        first = error.errors()[0]
        if (first["loc"], first["type"]) == (("format_version",), "literal_error"):
            raise CoparseError(f"{path}: format {first['input']!r} needs a newer coparse") from None
        raise CoparseError(f"{path}: not a whole {description} ({first['msg']})") from None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` only if the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{uuid.uuid4().hex}.partial")
    try:
        yield scratch
        scratch.replace(path)
    except OSError as error:
        error.filename = error.filename or str(path)  # A full disk does not say where it is.
        raise
    finally:
        scratch.unlink(missing_ok=True)
