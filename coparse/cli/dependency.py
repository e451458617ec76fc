"""The `coparse dep` commands."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from coparse import dependency
from coparse.cli import options
from coparse.cli.reading import Read, Reader, checked_batches
from coparse.corpora.dependency_trees import DEPS, DependencyTree, parse_conllu
from coparse.dependency.settings import DEPENDENCY, MixName
from coparse.dependency.text import check_words, from_raw, from_tokens
from coparse.errors import CoparseError
from coparse.runtime.progress import announce, warn
from coparse.storage.saved import Saved
from coparse.text.languages import language_code
from coparse.text.lines import name_of, read_lines

Format = Literal["conllu", "json", "tikz", "svg"]

app = options.command_group("Dependency parsing, in CoNLL-U.")


@app.command()
def parse(
    file: Annotated[Path, Argument(help="CoNLL-U, or text; - is standard input.")] = Path("-"),
    model: Annotated[list[Path] | None, Option(help="A saved parser. [default: wide]")] = None,
    language: Annotated[
        str | None, Option(help="Read raw text in this language, one sentence a line.")
    ] = None,
    tokenized: options.Tokenized = False,
    split_sentences: options.SplitSentences = False,
    skip_bad_lines: options.SkipBadLines = False,
    tags: Annotated[bool, Option("--tags", help="Replace the UPOS column of CoNLL-U.")] = False,
    confidence: options.Confidence = False,
    output_format: Annotated[Format, Option("--format")] = "conllu",
    encoding: options.Encoding = "utf-8",
    device: options.Device = "cpu",
    precision: options.Arithmetic = "auto",
) -> None:
    """Write each word's head and relation, as learnt from other languages' treebanks."""
    folder, code = options.one_model(model), language_code("und" if language is None else language)
    is_text = language is not None or tokenized or split_sentences

    def make(text: str, number: int) -> DependencyTree:
        name = str(number)
        return from_tokens(text.split(), name) if tokenized else from_raw(text, code, name)

    if is_text:
        advice = "leave out --language, --tokenized and --split-sentences"
        reader = Reader(file, encoding, code, tokenized, split_sentences, skip_bad_lines, advice)
        found = reader.in_batches(make, _size)
    else:
        trial, trees = (_conllu(file, encoding, skip_bad_lines, quiet) for quiet in (True, False))
        found = checked_batches(file, trial, trees, _size)
    options.limit_kernel_caches()
    parser = None
    for batch in found:
        parser = parser or dependency.DependencyParser.from_pretrained(
            folder, device=device, precision=precision
        )
        parsed = parser.parse_sents(
            [read.item for read in batch],
            tags=tags or (is_text and parser.has_tags),
            confidence=confidence,
        )
        for read, tree in zip(batch, parsed, strict=True):
            print(_written(tree, read.offsets, output_format), end="")


def _size(tree: DependencyTree) -> int:
    return len(tree.words)


def _conllu(
    file: Path, encoding: str, skip_bad: bool, quiet: bool
) -> Iterator[Read[DependencyTree]]:
    hint, may_warn = "; for plain text, pass --language or --tokenized", not quiet
    for tree in parse_conllu(read_lines(file, encoding), name_of(file), hint):
        try:
            check_words(tree)
        except CoparseError as error:
            if not skip_bad:
                raise
            if not quiet:
                warn(f"{error}; it is passed over")
            continue
        if may_warn and set(tree.column(DEPS)) - {"_"}:
            warn(f"{name_of(file)}: DEPS is still the input's, and may contradict the new arcs")
            may_warn = False
        yield Read(tree, {})


def _written(tree: DependencyTree, offsets: dict[str, int], output_format: Format) -> str:
    if output_format == "json":
        fields: dict[str, Any] = {
            "tokens": tree.words,
            "heads": tree.heads,
            "relations": tree.relations,
        }
        fields |= {"tags": tree.tags} | ({"confidence": tree.confidence} if tree.confidence else {})
        return json.dumps(fields | offsets, ensure_ascii=False) + "\n"
    if output_format == "conllu":
        comments = "".join(f"# {name} = {offset}\n" for name, offset in offsets.items())
        return comments * bool(tree.words) + tree.to_conllu()
    return (
        (tree.to_tikz() if output_format == "tikz" else tree.to_svg()) + "\n" if tree.words else ""
    )


@app.command()
def train(
    out: options.Out,
    files: Annotated[list[Path] | None, Argument(help="Training trees in CoNLL-U.")] = None,
    dev: Annotated[
        list[Path] | None, Option(help="Trees that choose the checkpoint. [default: held out]")
    ] = None,
    mix: Annotated[
        Literal["wide", MixName] | None,
        Option(help="Train on the open treebanks, or a mix of the paper."),
    ] = None,
    corpus_folder: Annotated[
        Path | None, Option(help="UD 2.2, for --mix. [default: fetched]")
    ] = None,
    profile: options.Effort = "laptop",
    encoder: Annotated[
        str | None, Option(help="A Hugging Face name or folder. [default: multilingual BERT]")
    ] = None,
    second_encoder: Annotated[
        str | None, Option(help="Train a second network on this encoder too, and let both vote.")
    ] = None,
    spelling_noise: Annotated[
        float, Option(min=0, max=1, help="The share of training sentences to misspell.")
    ] = 0,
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
    with Saved(out, DEPENDENCY).claimed(overwrite):
        dependency.train(
            training,
            held_out,
            out=out,
            profile=profile,
            encoder=encoder,
            second_encoder=second_encoder,
            frozen=frozen,
            spelling_noise=spelling_noise,
            seed=seed,
            device=device,
        )
    announce(f"saved the parser in {out}")


@app.command()
def evaluate(
    gold: Annotated[Path, Argument(help="Trees in CoNLL-U.")],
    predicted: Annotated[Path, Argument(help="Trees over the same text, split in any way.")],
    against: options.Against = None,
    as_json: options.AsJson = False,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Score predicted trees by CoNLL 2018's LAS and UAS, from 0 to 100."""
    sides = [dependency.read_conllu(p, encoding) for p in (gold, predicted, against) if p]
    if against:
        options.print_differences(dependency.compare(*sides), as_json)
    else:
        options.print_scores(dependency.evaluate(*sides), as_json)
