"""`coparse evaluate`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from coparse.cli import options


def evaluate(
    gold: Annotated[Path, Argument(help="Bracketed trees.")],
    predicted: Annotated[Path, Argument(help="Bracketed trees over the same words.")],
    as_json: options.AsJson = False,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Score predicted trees against gold ones, from 0 to 100."""
    from coparse.evaluation.tree_files import evaluate_files

    options.print_scores(evaluate_files(gold, predicted, encoding), as_json)
