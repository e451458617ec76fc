"""`coparse evaluate`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from coparse.cli import options
from coparse.runtime.progress import announce


def evaluate(
    gold: Annotated[Path, Argument(help="Bracketed trees.")],
    predicted: Annotated[Path, Argument(help="Bracketed trees over the same words.")],
    against: options.Against = None,
    unary: Annotated[
        Literal["auto", "collapse", "keep"],
        Option(help="Count a unary chain once, or each bracket. auto collapses if gold has marks."),
    ] = "auto",
    as_json: options.AsJson = False,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Score predicted trees against gold ones, from 0 to 100."""
    from coparse.evaluation.brackets import scores
    from coparse.evaluation.tree_files import count_files, differences

    counts, collapsed = count_files(gold, [predicted, *filter(None, [against])], encoding, unary)
    if against:
        options.print_differences(differences(*counts), as_json)
    else:
        options.print_scores(scores(counts[0]), as_json)
    announce(f"unary chains: {'collapsed' if collapsed else 'kept'}; --unary chooses")
