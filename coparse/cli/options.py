"""What the commands for both kinds of parser share."""

import json
import os
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Annotated, TypeVar

import typer
from typer import Option

from coparse.cli.streams import batches
from coparse.settings import Precision, Profile
from coparse.text.lines import STANDARD_INPUT

Item = TypeVar("Item")

Encoding = Annotated[str, Option(help="The text encoding of the input.")]
Tokenized = Annotated[bool, Option("--tokenized", help="Split lines at white space only.")]
Device = Annotated[str, Option(help="Where the encoder runs: cpu, cuda or mps.")]
Arithmetic = Annotated[Precision, Option(help="The encoder's arithmetic.")]
Out = Annotated[Path, Option(help="The folder to save the parser in.")]
Effort = Annotated[Profile, Option(help="How much work to spend.")]
Seed = Annotated[int, Option(min=0, max=2**32 - 1, help="The random seed.")]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace a parser in --out.")]
AsJson = Annotated[bool, Option("--json", help="Write one JSON object.")]


def command_group(description: str) -> typer.Typer:
    return typer.Typer(
        help=description,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )


def checked_batches(file: Path, read: Callable[[], Iterator[Item]]) -> Iterator[list[Item]]:
    """A bad line anywhere in a file is refused before any work. A pipe can be read only once."""
    if file != STANDARD_INPUT and (file.is_file() or not file.exists()):
        deque(read(), maxlen=0)
    return batches(read())


def limit_kernel_caches() -> None:
    """oneDNN keeps a kernel for each size of batch, and many of them fragment the heap."""
    for name in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
        os.environ.setdefault(name, "16")


def print_scores(scores: Mapping[str, float], as_json: bool) -> None:
    table = "\n".join(f"{metric:20}{value:6.2f}" for metric, value in scores.items())
    print(json.dumps(scores) if as_json else table)
