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
from coparse.dependency.text import check_words, from_raw, from_tokens
from coparse.errors import CoparseError
from coparse.runtime.progress import warn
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
