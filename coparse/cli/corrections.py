"""`coparse dep adapt` and `coparse dep select`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from coparse import dependency
from coparse.cli import options
from coparse.cli.treebanks import read_trees
from coparse.runtime.progress import announce

_Model = Annotated[list[Path] | None, Option(help="A saved parser. [default: the packaged one]")]


def adapt(
    files: Annotated[list[Path], Argument(help="Corrected trees in CoNLL-U, whole or half done.")],
    out: options.Out,
    model: _Model = None,
    seed: options.Seed = 0,
    overwrite: options.Overwrite = False,
    encoding: options.Encoding = "utf-8",
    device: options.Device = "cpu",
) -> None:
    """Go on from a trained parser with a few corrected sentences."""
    adapted = dependency.adapt(
        read_trees(files, encoding),
        out=out,
        model=options.one_model(model),
        seed=seed,
        overwrite=overwrite,
        device=device,
    )
    print(
        f"LAS with subtypes, on {adapted.held_out} held-out sentences: "
        f"{adapted.before:.1f} before, {adapted.after:.1f} after"
    )
    if adapted.is_changed:
        announce(f"saved the adapted parser in {out}")
    else:
        announce(f"tuning did harm, so {out} has the starting weights; correct more sentences")
