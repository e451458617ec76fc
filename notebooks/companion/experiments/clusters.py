"""Label clustering. Every row is a reference row, since gold labels name the clusters."""

import random
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Annotated

import numpy as np
from pydantic import Field, PositiveInt

from companion.records import Record, Result
from companion.runner import Experiment, Job, Outcome, short_split
from coparse.constituency.cotraining.clustering import Codebook, reduced_vectors
from coparse.constituency.features import SpanFeatures
from coparse.constituency.lexicon import Lexicon
from coparse.constituency.views import OUTSIDE, inside_view
from coparse.corpora.treebank import BracketedTree
from coparse.encoder import Encoder
from coparse.evaluation.brackets import labeled_scores
from coparse.evaluation.mistakes import phrases
from coparse.settings import ROBERTA, TINY, Frozen, Layers, Precision
from coparse.storage.counts import Counts
from coparse.text.sentence import Offsets, Span, over_words

Place = tuple[int, Offsets]
"""A tree's index, and a span of its scored words."""


class ClusterSettings(Frozen, frozen=True):
    """Appendix A.5. The defaults are the `laptop` profile."""

    encoder: str = ROBERTA
    precision: Precision = "auto"
    device: str = "cpu"
    inside_layers: Layers = (6, 10)
    outside_layers: Layers = (6, 8)
    training_trees: PositiveInt = 800
    dimensions: PositiveInt = 64
    codes: PositiveInt = 600
    code_sweep: tuple[PositiveInt, ...] = (10, 30, 100, 300, 2_000)
    max_test_words: Annotated[int, Field(ge=2)] | None = None


CLUSTER_PROFILES = {
    "smoke": ClusterSettings(
        encoder=TINY, training_trees=30, dimensions=8, codes=12, code_sweep=(3,), max_test_words=9
    ),
    "quick": ClusterSettings(training_trees=150, code_sweep=(30, 100), max_test_words=16),
    "laptop": ClusterSettings(),
    "paper": ClusterSettings(device="cuda", training_trees=10_000),
}


def clusters(students: Sequence[Record]) -> Experiment[ClusterSettings]:
    """`students` hold the predicted spans to label, one record for each seed."""
    parses = {record.seed: record.result("student", "test") for record in students}
    return Experiment("clusters", CLUSTER_PROFILES, partial(_compute, parses=parses))


def _compute(job: Job[ClusterSettings], parses: Mapping[int, Result]) -> Iterator[Outcome]:
    settings, train = job.settings, job.corpus.splits["train"]
    train = random.Random(0).sample(train, min(settings.training_trees, len(train)))
    split, test = short_split(job.corpus, "test", settings.max_test_words)
    known, gold = _gold_labels(train), _gold_labels(test)
    predicted = {
        seed: _predicted(
            test, dict(zip(job.corpus.splits["test"], parses[seed].predictions, strict=True))
        )
        for seed in job.checkpoints
    }
    places = sorted(set(gold).union(*predicted.values()))

    encoders = [
        Encoder(settings.encoder, layers, settings.precision, settings.device)
        for layers in (settings.inside_layers, settings.outside_layers)
    ]
    views = (inside_view(Lexicon.count(job.corpus.sentences("train"))), OUTSIDE)
    spans = [_span(train, place) for place in known], [_span(test, place) for place in places]
    inside, outside = (
        reduced_vectors(SpanFeatures(encoder, view), *spans, settings.dimensions)
        for encoder, view in zip(encoders, views, strict=True)
    )
    both = [np.hstack(pair) for pair in zip(inside, outside, strict=True)]
    systems = {"clusters": (both, settings.codes), "clusters-inside": (inside, settings.codes)}
    for codes in settings.code_sweep:
        systems |= {f"clusters-{codes}": (both, codes), f"clusters-inside-{codes}": (inside, codes)}

    for seed in job.checkpoints:
        found = {"always-np": dict.fromkeys(places, "NP")}
        for system, ((training, testing), size) in systems.items():
            codebook = Codebook.fit(training, list(known.values()), size, seed)
            codes_at = dict(zip(places, codebook.codes(testing), strict=True))
            found[system] = {place: codebook.labels[code] for place, code in codes_at.items()}
            if system == "clusters":
                rows = [
                    f"{i} {s} {e} {codes_at[i, (s, e)]} {gold[i, (s, e)]}" for i, (s, e) in gold
                ]
                details = {"code_labels": " ".join(codebook.labels), "phrases": ",".join(rows)}
        score = partial(_score, split=split, trees=test, gold=gold)
        results = [score(name, {p: labels[p] for p in gold}) for name, labels in found.items()]
        results += [
            score(f"{name}-predicted", {place: found[name][place] for place in predicted[seed]})
            for name in ("always-np", "clusters")
        ]
        yield Outcome(seed, results, encoders[0], details)


def _gold_labels(trees: Sequence[BracketedTree]) -> dict[Place, str]:
    """A unary chain takes its highest label."""
    return {
        (i, (start, end)): label
        for i, tree in enumerate(trees)
        for label, start, end in phrases(tree)
        if _words(tree, start, end)
    }


def _predicted(
    trees: Sequence[BracketedTree], parses: Mapping[BracketedTree, list[Offsets]]
) -> set[Place]:
    return {
        (i, (start, end))
        for i, tree in enumerate(trees)
        for start, end in over_words(parses[tree], tree.scored)
        if 1 < end - start < len(tree.scored) and _words(tree, start, end)
    }


def _span(trees: Sequence[BracketedTree], place: Place) -> Span:
    tree = trees[place[0]]
    return Span(tree.sentence, *_words(tree, *place[1])[0])


def _words(tree: BracketedTree, start: int, end: int) -> list[Offsets]:
    """From scored words to the parser's. A span of mere marks has none, and so no vector."""
    return over_words([(tree.scored[start], tree.scored[end - 1] + 1)], tree.sentence.words)


def _score(
    system: str,
    labels: Mapping[Place, str],
    split: str,
    trees: Sequence[BracketedTree],
    gold: Mapping[Place, str],
) -> Result:
    matched = [place for place, label in labels.items() if gold.get(place) == label]
    tallies = (
        np.bincount([i for i, _ in p], minlength=len(trees)).tolist()
        for p in (matched, gold, labels)
    )
    counts = [
        Counts(len(tree.scored), m, g, p, 0, 0, 0)
        for tree, m, g, p in zip(trees, *tallies, strict=True)
    ]
    return Result(system=system, split=split, scores=labeled_scores(counts), counts=counts)
