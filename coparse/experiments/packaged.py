"""The English parser that comes with coparse, scored on text that it was not trained on."""

import hashlib
from collections.abc import Iterator

from coparse.constituency.parser import PACKAGED, WEIGHTS, Parser, parse_spans
from coparse.evaluation.baselines import baseline_trees
from coparse.experiments.baselines import TRIVIAL
from coparse.experiments.plan import Plan
from coparse.experiments.runner import Experiment, Job, Outcome, run, score_tokens
from coparse.records import Record
from coparse.settings import Frozen


class PackagedSettings(Frozen, frozen=True):
    weights_sha256: str


def _compute(job: Job[PackagedSettings]) -> Iterator[Outcome]:
    parser, results = Parser.from_pretrained(), []
    splits = {name: trees for name, trees in job.corpus.splits.items() if name != "train"}
    sentences = list({tree.sentence: None for trees in splits.values() for tree in trees})
    parsed = dict(zip(sentences, parse_spans(parser, sentences), strict=True))
    for split, gold in splits.items():
        results.append(score_tokens("packaged", split, gold, [parsed[g.sentence] for g in gold]))
        if job.corpus.name == "ewt":  # Other corpora have a baselines experiment.
            for system in ("right-branching", "oracle"):
                results.append(score_tokens(system, split, gold, baseline_trees(system, gold, 0)))
    for seed in job.checkpoints:
        yield Outcome(seed, results, parser._word_vectors.encoder)


def packaged_records() -> tuple[Record, Record, Record]:
    """Its records on EWT and on the PTB sample, then the baselines' on that sample.

    New weights are new settings, so no record outlives the parser that it describes.
    """
    digest = hashlib.sha256((PACKAGED / WEIGHTS).read_bytes()).hexdigest()
    packaged = Experiment("packaged", {"laptop": PackagedSettings(weights_sha256=digest)}, _compute)
    return run(packaged, Plan(corpus="ewt"))[0], run(packaged, Plan())[0], run(TRIVIAL, Plan())[0]
