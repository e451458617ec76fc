"""Every speed measurement, in one run on one machine."""

import random
from collections.abc import Iterator, Sequence
from functools import partial
from tempfile import TemporaryDirectory
from typing import Any

import torch
from pydantic import PositiveInt

from coparse.constituency.parser import Parser, encoder_of, parse_spans
from coparse.corpora.treebank import BracketedTree
from coparse.encoder import fastest_precision
from coparse.encoder.layers import has_fast_int8
from coparse.experiments.demonstration import load_parser
from coparse.experiments.plan import Plan
from coparse.experiments.runner import Experiment, Job, Outcome, run, score_tokens
from coparse.experiments.speed.command import time_help, time_parse
from coparse.experiments.speed.encoding import measure_arithmetic, time_plain_pass, time_spans
from coparse.experiments.speed.structures import time_structures
from coparse.experiments.speed.timing import race
from coparse.runtime.progress import announce
from coparse.settings import Frozen, Precision, changed
from coparse.storage.records import Record, Result

SCALE = 10
_ARITHMETIC_SENTENCES = 256


class SpeedSettings(Frozen, frozen=True):
    tiny: bool = False
    precision: Precision = "auto"
    device: str = "cpu"
    sentences: PositiveInt = 2_000
    span_sentences: PositiveInt = 12
    padded_spans: PositiveInt = 16
    scored_sentences: PositiveInt = 1_000
    rounds: PositiveInt = 5


def _compute(job: Job[SpeedSettings]) -> Iterator[Outcome]:
    settings = job.settings
    for seed in job.checkpoints:
        trees = random.Random(seed).sample(text := job.corpus.splits["train"], len(text))
        with TemporaryDirectory() as folder:
            load_parser("smoke" if settings.tiny else "laptop").save_pretrained(folder)
            parser = Parser.from_pretrained(
                folder, device=settings.device, precision=settings.precision
            )
            details = _measure(parser, folder, trees, settings)
            results, details["precisions"] = _compare_precisions(folder, trees, settings)
        yield Outcome(seed, results, encoder_of(parser), details)


def _measure(
    parser: Parser, folder: str, trees: Sequence[BracketedTree], settings: SpeedSettings
) -> dict[str, Any]:
    encoder, sentences = encoder_of(parser), [tree.sentence for tree in trees]
    lines = [" ".join(sentence.tokens) for sentence in sentences[: settings.sentences]]
    options = ["--model", folder, "--device", settings.device, "--precision", settings.precision]
    few, rounds = sentences[: settings.span_sentences], settings.rounds
    steps = {
        "lines": lambda: len(lines),
        "span_words": lambda: sum(map(len, few)) / len(few),
        "help": time_help,
        "structures": lambda: time_structures(rounds),
        "arithmetic": lambda: measure_arithmetic(
            encoder, sentences[:_ARITHMETIC_SENTENCES], rounds
        ),
        "spans": lambda: time_spans(parser, few, settings.padded_spans, min(rounds, 2)),
        "plain": lambda: time_plain_pass(encoder, lines),
        "parse": lambda: time_parse(lines, options),
        "parse_more": lambda: time_parse(SCALE * lines, options),
    }
    if has_fast_int8(encoder.device):
        steps["parse_int8"] = lambda: time_parse(lines, [*options[:-1], "int8"])
    measured = {}
    for name, step in steps.items():
        announce(f"measuring {name}")
        measured[name] = step()
    return measured


def _compare_precisions(
    folder: str, trees: Sequence[BracketedTree], settings: SpeedSettings
) -> tuple[list[Result], dict[str, float]]:
    """F1 and sentences a second. The parser was not trained on this text."""
    gold, device = trees[: settings.scored_sentences], torch.device(settings.device)
    sentences, results, rates = [tree.sentence for tree in gold], [], {}
    precisions: Any = ["fp32", fastest_precision(device), *["int8"] * has_fast_int8(device)]
    for precision in dict.fromkeys(precisions):
        parser = Parser.from_pretrained(folder, device=settings.device, precision=precision)
        parsed = parse_spans(parser, sentences)
        results.append(score_tokens(f"packaged-{precision}", "train-sample", gold, parsed))
        some = sentences[:_ARITHMETIC_SENTENCES]
        rates[precision] = len(some) / race({"": partial(parse_spans, parser, some)}, 2)[""]
    return results, rates


SPEED = Experiment(
    "speed",
    {
        "smoke": SpeedSettings(
            tiny=True, sentences=5, span_sentences=2, padded_spans=2, scored_sentences=9, rounds=1
        ),
        "quick": SpeedSettings(sentences=200, span_sentences=4, scored_sentences=200, rounds=2),
        "laptop": SpeedSettings(),
        "paper": SpeedSettings(device="cuda"),
    },
    _compute,
)
FULL_PRECISION = Experiment("speed-fp32", changed(SPEED.profiles, precision="fp32"), _compute)


def speed_records(plan: Plan) -> list[Record]:
    """The plan's run and, if that chose a lower precision, one in fp32, as most laptops would."""
    first = run(SPEED, plan)[0]
    if "precision" in plan.overrides or "fp32" in first.hardware:
        return [first]
    return [first, run(FULL_PRECISION, plan)[0]]
