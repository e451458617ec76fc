"""Every speed measurement, in one run on one machine."""

import random
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from pydantic import PositiveInt

from companion.experiments.demonstration import load_dependency_parser, load_parser
from companion.experiments.speed.command import IMPORT_TORCH, measure, time_command, time_help
from companion.experiments.speed.encoding import measure_arithmetic, plain_pass, time_spans
from companion.experiments.speed.onnx import time_onnx
from companion.experiments.speed.structures import time_structures
from companion.experiments.speed.timing import medians, processor, race
from companion.plan import Plan
from companion.records import Record, Result
from companion.runner import Experiment, Job, Outcome, run
from companion.scoring import score_tokens
from coparse.constituency.packaged import ENGLISH, FAST
from coparse.constituency.parser import Parser, encoder_of, parse_spans
from coparse.corpora.treebank import BracketedTree
from coparse.dependency.settings import MULTILINGUAL
from coparse.encoder import Encoder, fastest_precision
from coparse.encoder.layers import has_fast_int8
from coparse.runtime.progress import announce
from coparse.settings import MULTILINGUAL_BERT, TINY, Frozen, Precision

SCALE = 10
_ARITHMETIC_SENTENCES = 128
_SENTENCES_A_PARAGRAPH = 5


class SpeedSettings(Frozen, frozen=True):
    tiny: bool = False
    precision: Precision = "auto"
    device: str = "cpu"
    sentences: PositiveInt = 2_000
    span_sentences: PositiveInt = 12
    padded_spans: PositiveInt = 16
    scored_sentences: PositiveInt = 1_000
    rounds: PositiveInt = 5
    repeats: PositiveInt | None = None


def _compute(job: Job[SpeedSettings]) -> Iterator[Outcome]:
    settings = job.settings
    for seed in job.checkpoints:
        trees = random.Random(seed).sample(text := job.corpus.splits["train"], len(text))
        with TemporaryDirectory() as scratch:
            folders = {"default": ENGLISH, "fast": FAST, "dep": MULTILINGUAL}
            if settings.tiny:
                load_parser("smoke").save_pretrained(scratch)
                load_dependency_parser("smoke").save_pretrained(scratch)
                folders = dict.fromkeys(folders, Path(scratch))
            parser = Parser.from_pretrained(
                folders["default"], device=settings.device, precision=settings.precision
            )
            details = _measure(parser, folders, trees, settings)
            results, details["precisions"] = _compare_precisions(folders, trees, settings)
        yield Outcome(seed, results, encoder_of(parser), details)


def _measure(
    parser: Parser,
    folders: dict[str, Path],
    trees: Sequence[BracketedTree],
    settings: SpeedSettings,
) -> dict[str, Any]:
    encoder, sentences = encoder_of(parser), [tree.sentence for tree in trees]
    lines = [" ".join(sentence.tokens) for sentence in sentences[: settings.sentences]]
    few, some = sentences[: settings.span_sentences], sentences[:_ARITHMETIC_SENTENCES]
    rounds = settings.rounds
    steps = {
        "processor": processor,
        "lines": lambda: len(lines),
        "span_words": lambda: sum(map(len, few)) / len(few),
        "help": time_help,
        "commands": lambda: _time_commands(encoder, folders, lines, settings),
        "structures": lambda: time_structures(rounds),
        "arithmetic": lambda: measure_arithmetic(encoder, some, rounds),
        "spans": lambda: time_spans(parser, few, settings.padded_spans, min(rounds, 2)),
        "onnx": lambda: {} if settings.tiny else time_onnx(sentences[:512], rounds),
    }
    measured = {}
    for name, step in steps.items():
        announce(f"measuring {name}")
        measured[name] = step()
    return measured


def _time_commands(
    encoder: Encoder, folders: dict[str, Path], lines: list[str], settings: SpeedSettings
) -> dict[str, dict[str, float]]:
    def command(model: str, text: list[str], *options: str, precision: str = "") -> Any:
        words = ["dep", "parse", "--language", "en"] if model == "dep" else ["parse"]
        words += ["--model", str(folders[model]), "--device", settings.device]
        words += ["--precision", precision or settings.precision, *options]
        return partial(time_command, words, text)

    step = _SENTENCES_A_PARAGRAPH
    document = [" ".join(lines[i : i + step]) + "\n" for i in range(0, len(lines), step)]
    multilingual = Encoder(
        TINY if settings.tiny else MULTILINGUAL_BERT, [12], "fp32", settings.device
    )
    entrants = {
        "plain": plain_pass(encoder, lines),
        "plain multilingual": plain_pass(multilingual, lines),
        "fast": command("fast", lines),
        "import torch": partial(measure, IMPORT_TORCH),
        "one sentence": command("default", lines[:1]),
        "document": command("fast", document, "--split-sentences"),
        "long document": command("fast", SCALE * document, "--split-sentences"),
    }
    for precision in dict.fromkeys(("fp32", encoder.precision)):
        entrants[f"parse {precision}"] = command("default", lines, precision=precision)
        entrants[f"dep {precision}"] = command("dep", lines, precision=precision)
    return medians(entrants, settings.repeats or 1)


def _compare_precisions(
    folders: dict[str, Path], trees: Sequence[BracketedTree], settings: SpeedSettings
) -> tuple[list[Result], dict[str, float]]:
    """F1 and sentences a second. The parsers were not trained on this text."""
    gold, device = trees[: settings.scored_sentences], torch.device(settings.device)
    sentences, results, rates = [tree.sentence for tree in gold], [], {}
    precisions: Any = ["fp32", fastest_precision(device), *["int8"] * has_fast_int8(device)]
    runs = {precision: ("default", precision) for precision in precisions}
    for name, (model, precision) in (runs | {"fast": ("fast", settings.precision)}).items():
        parser = Parser.from_pretrained(folders[model], device=settings.device, precision=precision)
        parsed = parse_spans(parser, sentences)
        results.append(score_tokens(f"packaged-{name}", "train-sample", gold, parsed))
        some = sentences[:_ARITHMETIC_SENTENCES]
        rates[name] = len(some) / race({"": partial(parse_spans, parser, some)}, 2)[""]
    return results, rates


SPEED = Experiment(
    "speed",
    {
        "smoke": SpeedSettings(
            tiny=True,
            precision="fp32",
            sentences=5,
            span_sentences=2,
            padded_spans=2,
            scored_sentences=9,
            rounds=1,
            repeats=1,
        ),
        "quick": SpeedSettings(
            sentences=200, span_sentences=4, scored_sentences=200, rounds=2, repeats=1
        ),
        "laptop": SpeedSettings(span_sentences=6, padded_spans=8, rounds=3, repeats=3),
        "paper": SpeedSettings(device="cuda", repeats=3),
    },
    _compute,
    cases=(),  # No rerun gives the same timings.
)


def speed_records(plan: Plan) -> list[Record]:
    return run(SPEED, plan)[:1]
