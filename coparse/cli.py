"""The `coparse` command. Each subcommand imports what it needs, so that --help is quick."""

import csv
import json
import shutil
import signal
import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from typing import Annotated, Literal

from typer import Argument, Option

from coparse import options
from coparse.dependency.cli import app as dependency_commands
from coparse.errors import CoparseError
from coparse.files import cache_folder, features_folder, name_of
from coparse.progress import announce
from coparse.saved import Saved
from coparse.settings import Branching
from coparse.tokenizer import read_sentences

app = options.command_group("Parse without a treebank.")
app.add_typer(dependency_commands, name="dep")


@app.command()
def parse(
    file: Annotated[Path, Argument(help="One sentence a line; - is standard input.")] = Path("-"),
    model: Annotated[Path | None, Option(help="A saved parser. [default: English]")] = None,
    tokenized: options.Tokenized = False,
    output_format: Annotated[Literal["brackets", "json"], Option("--format")] = "brackets",
    encoding: options.Encoding = "utf-8",
    device: options.Device = "cpu",
    precision: options.Arithmetic = "auto",
) -> None:
    """Write one tree for each line of text."""
    options.limit_kernel_caches()
    parser = None
    for batch in options.checked_batches(file, lambda: read_sentences(file, encoding, tokenized)):
        from coparse.constituency.parser import Parser, parse_spans
        from coparse.constituency.trees import bracketed

        parser = parser or Parser.from_pretrained(model, device=device, precision=precision)
        for sentence, spans in zip(batch, parse_spans(parser, batch), strict=True):
            if output_format == "json":
                print(json.dumps({"tokens": sentence.tokens, "spans": spans}, ensure_ascii=False))
            else:
                print(bracketed(sentence, spans))
        sys.stdout.flush()


@app.command()
def train(
    text: Annotated[Path, Argument(help="Raw text, one sentence a line; - is standard input.")],
    out: options.Out,
    language: Annotated[str, Option(help="An ISO 639 code, such as en, de or ja.")] = "en",
    profile: options.Effort = "laptop",
    branching: Annotated[Branching | None, Option(help="[default: by language]")] = None,
    encoder: Annotated[
        str | None, Option(help="A Hugging Face name or folder. [default: by language]")
    ] = None,
    seed: options.Seed = 0,
    overwrite: options.Overwrite = False,
    tokenized: options.Tokenized = False,
    encoding: options.Encoding = "utf-8",
    device: options.Device = "cpu",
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
    from coparse.constituency.parser import STEM

    Saved(out, STEM).make_room(overwrite)
    train_parser(sentences, language, settings, seed, out)
    announce(f"saved the parser in {out}")


@app.command()
def evaluate(
    gold: Annotated[Path, Argument(help="Bracketed trees.")],
    predicted: Annotated[Path, Argument(help="Bracketed trees over the same words.")],
    as_json: options.AsJson = False,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Score predicted trees against gold ones, from 0 to 100."""
    from coparse.evaluation.tree_files import evaluate_files

    options.print_scores(evaluate_files(gold, predicted, encoding), as_json)


@app.command()
def data(name: Annotated[str | None, Argument(help="A corpus to fetch.")] = None) -> None:
    """List the corpora with their licences, or fetch one."""
    from coparse.corpora.catalogue import SOURCES, availability, load_corpus
    from coparse.corpora.ud import load_ud

    if name is None:
        for corpus, source in SOURCES.items():
            print(f"{corpus}: {availability(corpus)}\n  {source.credit}\n  {source.licence}")
    elif name == "ud":
        ud = load_ud()
        treebanks = {treebank for treebank, _ in ud.files}
        print(f"ud: {ud.edition}, {len(treebanks)} treebanks\n  {SOURCES[name].licence}")
    else:
        sizes = (f"{len(trees)} {split}" for split, trees in load_corpus(name).splits.items())
        print(f"{name}: {', '.join(sizes)} sentences\n  {SOURCES[name].licence}")


@app.command()
def results(
    as_csv: Annotated[bool, Option("--csv", help="Write every score of every seed.")] = False,
) -> None:
    """Show the recorded scores, averaged over seeds."""
    from coparse.records import all_records, score_rows, write_csv

    if as_csv:
        write_csv(all_records(), sys.stdout)
        return
    metrics = {"sentence_f1": "F1", "evalb_f1": "EVALB", "labeled_f1": "labelled", "las": "LAS"}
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


@app.command()
def run(
    experiment: Annotated[str, Argument(help="Such as method, student, student-ja or expMix.")],
    settings: Annotated[
        list[str] | None, Argument(help="A notebook's parameters, such as seeds=0,1 profile=quick.")
    ] = None,
) -> None:
    """Run an experiment under every combination of the values, and write its scores as CSV."""
    from coparse.distributed import is_first
    from coparse.experiments.sweep import read_grid, sweep
    from coparse.records import COLUMNS, as_cell, score_rows

    grid = read_grid(settings or [])
    varied = [name for name, values in grid.items() if len(values) > 1 and name not in COLUMNS]
    table, header = csv.writer(sys.stdout, lineterminator="\n"), [(*varied, *COLUMNS)]
    for point, records in sweep(experiment, grid):
        values = [as_cell(point[name]) for name in varied]
        if is_first():
            table.writerows([*header, *((*values, *row) for row in score_rows(records))])
            sys.stdout.flush()
        header = []


@app.command()
def cache(
    clear: Annotated[bool, Option("--clear", help="Delete the encoder's cached vectors.")] = False,
) -> None:
    """Show what the cache holds."""
    if clear and features_folder().exists():
        shutil.rmtree(features_folder())
    print(cache_folder())
    for folder in sorted(cache_folder().glob("*/")):
        size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
        print(f"  {folder.name:14}{size / 1e9:7.2f} GB")


def main() -> None:
    if hasattr(signal, "SIGPIPE"):  # End quietly when `head` stops reading.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    sys.stdout.reconfigure(encoding="utf-8", newline="\n")  # type: ignore[union-attr]
    try:
        app(prog_name="coparse")
    except CoparseError as error:
        sys.exit(f"coparse: {error}")
    except OSError as error:
        sys.exit(f"coparse: {error.filename or 'error'}: {error.strerror or error}")
