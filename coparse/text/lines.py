"""Reading users' text files."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from coparse.errors import CoparseError

STANDARD_INPUT = Path("-")

_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")


def looks_like_conllu(line: str) -> bool:
    return line.count("\t") == 9 and bool(re.match(r"[0-9]+([-.][0-9]+)?\t", line))


def name_of(path: Path) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


def read_lines(
    path: Path,
    encoding: str = "utf-8",
    option: str = "--encoding",
    *,
    lenient: bool = False,
    newline: str | None = None,
) -> Iterator[str]:
    """Yield the lines of a file, or of standard input, without byte-order marks.

    `option` is how the user names an encoding. If `lenient`, a bad byte becomes U+FFFD.
    """
    source = sys.stdin.fileno() if path == STANDARD_INPUT else path
    number, errors = 1, "replace" if lenient else "surrogateescape"
    try:
        # Escaping bad bytes defers the error from a whole buffer to the line that holds them.
        with open(
            source, encoding=encoding, errors=errors, newline=newline, closefd=source is path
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
