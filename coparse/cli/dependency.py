"""The `coparse dep` commands."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from coparse import dependency
from coparse.cli import options
from coparse.dependency.settings import DEPENDENCY, MixName
from coparse.dependency.text import read_input
from coparse.errors import CoparseError
from coparse.runtime.progress import announce
from coparse.storage.saved import Saved

app = options.command_group("Dependency parsing, in CoNLL-U.")


@app.command()
def parse(
    file: Annotated[Path, Argument(help="CoNLL-U, or text; - is standard input.")] = Path("-"),
    model: Annotated[Path | None, Option(help="A saved parser. [default: multilingual]")] = None,
    language: Annotated[
        str | None, Option(help="Read raw text in this language, one sentence a line.")
    ] = None,
    tokenized: options.Tokenized = False,
    encoding: options.Encoding = "utf-8",
    device: options.Device = "cpu",
    precision: options.Arithmetic = "auto",
) -> None:
    """Write CoNLL-U with each word's head and relation."""
    options.limit_kernel_caches()
    parser = None
    for batch in options.checked_batches(
        file, lambda: read_input(file, encoding, language, tokenized)
    ):
        parser = parser or dependency.DependencyParser.from_pretrained(
            model, device=device, precision=precision
        )
        print("".join(tree.to_conllu() for tree in parser.parse_sents(batch)), end="")
        sys.stdout.flush()


@app.command()
def train(
    out: options.Out,
    files: Annotated[list[Path] | None, Argument(help="Training trees in CoNLL-U.")] = None,
    dev: Annotated[
        list[Path] | None, Option(help="Trees that choose the checkpoint. [default: held out]")
    ] = None,
    mix: Annotated[MixName | None, Option(help="Train on a mix of the paper instead.")] = None,
    corpus_folder: Annotated[
        Path | None, Option(help="UD 2.2, for --mix. [default: fetched]")
    ] = None,
    profile: options.Effort = "laptop",
    encoder: Annotated[
        str | None, Option(help="A Hugging Face name or folder. [default: multilingual BERT]")
    ] = None,
    frozen: Annotated[bool, Option("--frozen", help="Tune none of the encoder.")] = False,
    seed: options.Seed = 0,
    overwrite: options.Overwrite = False,
    encoding: options.Encoding = "utf-8",
    device: options.Device = "cpu",
) -> None:
    """Train a parser on treebanks."""
    if bool(files) == bool(mix) or (dev and mix) or (corpus_folder and not mix):
        raise CoparseError(
            "give CoNLL-U files with any --dev, or else --mix with any --corpus-folder"
        )

    def read(paths: list[Path] | None) -> list[dependency.DependencyTree]:
        return [tree for path in paths or [] for tree in dependency.read_conllu(path, encoding)]

    training, held_out = (
        dependency.read_mix(mix, corpus_folder or "", profile=profile)
        if mix
        else (read(files), read(dev))
    )
    Saved(out, DEPENDENCY).make_room(overwrite)
    dependency.train(
        training,
        held_out,
        out=out,
        profile=profile,
        encoder=encoder,
        frozen=frozen,
        seed=seed,
        device=device,
    )
    announce(f"saved the parser in {out}")


@app.command()
def evaluate(
    gold: Annotated[Path, Argument(help="Trees in CoNLL-U.")],
    predicted: Annotated[Path, Argument(help="Trees over the same text, split in any way.")],
    as_json: options.AsJson = False,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Score predicted trees by CoNLL 2018's LAS and UAS, from 0 to 100."""
    sides = (dependency.read_conllu(path, encoding) for path in (gold, predicted))
    options.print_scores(dependency.evaluate(*sides), as_json)
