"""The `coparse` command. Each subcommand imports what it needs, so that --help is quick."""

import json
import signal
import sys
from collections import defaultdict, deque
from pathlib import Path
from statistics import fmean
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from coparse.errors import CoparseError
from coparse.files import STANDARD_INPUT, name_of
from coparse.settings import Branching, Precision, Profile
from coparse.streams import batches
from coparse.tokenizer import read_sentences

app = typer.Typer(
    help="Parse without a treebank.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

Encoding = Annotated[str, Option(help="The text encoding of the input.")]
Tokenized = Annotated[bool, Option("--tokenized", help="Split lines at white space only.")]
Device = Annotated[str, Option(help="Where the encoder runs: cpu, cuda or mps.")]


@app.command()
def parse(
    file: Annotated[Path, Argument(help="One sentence a line; - is standard input.")] = Path("-"),
    model: Annotated[Path | None, Option(help="A saved parser. [default: English]")] = None,
    tokenized: Tokenized = False,
    output_format: Annotated[Literal["brackets", "json"], Option("--format")] = "brackets",
    encoding: Encoding = "utf-8",
    device: Device = "cpu",
    precision: Annotated[Precision, Option(help="The encoder's arithmetic.")] = "auto",
) -> None:
    """Write one tree for each line of text."""
    if file != STANDARD_INPUT and (file.is_file() or not file.exists()):
        # A bad line anywhere is refused before any work is done. A pipe can be read only once.
        deque(read_sentences(file, encoding, tokenized), maxlen=0)
    parser = None
    for batch in batches(read_sentences(file, encoding, tokenized)):
        from coparse.constituency.parser import Parser, parse_spans
        from coparse.constituency.trees import bracketed, build_tree

        parser = parser or Parser.from_pretrained(model, device=device, precision=precision)
        for sentence, spans in zip(batch, parse_spans(parser, batch), strict=True):
            if output_format == "json":
                print(json.dumps({"tokens": sentence.tokens, "spans": spans}, ensure_ascii=False))
            else:
                print(bracketed(build_tree(sentence, spans)) if sentence.tokens else "")
        sys.stdout.flush()


@app.command()
def train(
    text: Annotated[Path, Argument(help="Raw text, one sentence a line; - is standard input.")],
    out: Annotated[Path, Option(help="The folder to save the parser in.")],
    language: Annotated[str, Option(help="An ISO 639 code, such as en, de or ja.")] = "en",
    profile: Annotated[Profile, Option(help="How much work to spend.")] = "laptop",
    branching: Annotated[Branching | None, Option(help="[default: by language]")] = None,
    encoder: Annotated[
        str | None, Option(help="A Hugging Face name or folder. [default: by language]")
    ] = None,
    seed: Annotated[int, Option(min=0, max=2**32 - 1)] = 0,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace a parser in --out.")] = False,
    tokenized: Tokenized = False,
    encoding: Encoding = "utf-8",
    device: Device = "cpu",
) -> None:
    """Train a parser on raw text."""
    from coparse.constituency.languages import settings_for
    from coparse.constituency.selection import draw_pool

    settings = settings_for(language, profile, encoder, branching, device)
    sentences = list(read_sentences(text, encoding, tokenized))
    try:
        draw_pool(sentences, settings)
    except CoparseError as error:
        raise CoparseError(f"{name_of(text)}: {error}") from None

    from coparse.constituency.distillation import train_parser
    from coparse.constituency.parser import CONFIG

    if (out / CONFIG).exists() and not overwrite:
        raise CoparseError(f"{out}: already holds a parser; pass --overwrite to replace it")
    out.mkdir(parents=True, exist_ok=True)
    train_parser(sentences, language, settings, seed, out)
    print(f"saved the parser in {out}", file=sys.stderr)


@app.command()
def evaluate(
    gold: Annotated[Path, Argument(help="Bracketed trees.")],
    predicted: Annotated[Path, Argument(help="Bracketed trees over the same words.")],
    as_json: Annotated[bool, Option("--json", help="Write one JSON object.")] = False,
    encoding: Encoding = "utf-8",
) -> None:
    """Score predicted trees against gold ones, from 0 to 100."""
    from coparse.evaluation.tree_files import evaluate_files

    scores = evaluate_files(gold, predicted, encoding)
    table = "\n".join(f"{metric:20}{value:6.2f}" for metric, value in scores.items())
    print(json.dumps(scores) if as_json else table)


@app.command()
def data(name: Annotated[str | None, Argument(help="A corpus to fetch.")] = None) -> None:
    """List the corpora with their licences, or fetch one."""
    from coparse.corpora.catalogue import SOURCES, availability, load_corpus

    if name is None:
        for corpus, source in SOURCES.items():
            print(f"{corpus}: {availability(corpus)}\n  {source.credit}\n  {source.licence}")
    else:
        sizes = (f"{len(trees)} {split}" for split, trees in load_corpus(name).splits.items())
        print(f"{name}: {', '.join(sizes)} sentences\n  {SOURCES[name].licence}")


@app.command()
def results(
    as_csv: Annotated[bool, Option("--csv", help="Write every score of every seed.")] = False,
) -> None:
    """Show the recorded F1 scores, averaged over seeds."""
    from coparse.records import all_records, score_rows, write_csv

    if as_csv:
        write_csv(all_records(), sys.stdout)
        return
    metrics = {"sentence_f1": "F1", "evalb_f1": "EVALB", "labeled_f1": "labelled"}
    by_system: dict[tuple[str, ...], dict[str, list[float]]] = defaultdict(dict)
    for _, profile, corpus, split, system, _, metric, value in score_rows(all_records()):
        by_system[profile, corpus, split, system].setdefault(metric, []).append(value)
    rows = [("profile", "corpus", "split", "system", "seeds", *metrics.values())]
    for names, found in sorted(by_system.items()):
        means = (f"{fmean(found[metric]):.1f}" if metric in found else "-" for metric in metrics)
        rows.append((*names, str(max(map(len, found.values()))), *means))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


def main() -> None:
    if hasattr(signal, "SIGPIPE"):  # End quietly when `head` stops reading.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        app(prog_name="coparse")
    except CoparseError as error:
        sys.exit(f"coparse: {error}")
    except OSError as error:
        sys.exit(f"coparse: {error.filename or 'error'}: {error.strerror or error}")
