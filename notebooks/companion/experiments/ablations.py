"""The inside model under other seeds and inputs: sections 5.2 and 5.3, and appendix A.1."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, get_args

from companion.experiments.method import stages_on_dev
from companion.runner import Experiment, Job, Outcome, score, short_split
from coparse.constituency.cotraining.classifiers import Stage
from coparse.constituency.cotraining.method import Method
from coparse.constituency.cotraining.settings import (
    METHOD_PROFILES,
    PAPERS_READING,
    Augmentation,
    MethodSettings,
)
from coparse.corpora.treebank import BracketedTree
from coparse.settings import changed
from coparse.text.sentence import Sentence, Span, over_words

VARIED = (
    "branching",
    "edge_tokens",
    "slices",
    "max_slices",
    "random_slices",
    "augmentation",
    "concat",
    "self_training_rounds",
    "co_training_rounds",
)
"""What tells the variants apart, and so what a notebook of them must not override."""

_INSIDE_ONLY: dict[str, Any] = {"self_training_rounds": 0, "co_training_rounds": 0}
_PROFILES = changed(METHOD_PROFILES, slices=1, **_INSIDE_ONLY)
# Each variant encodes distituents of its own, so a laptop draws fewer sentences for them.
_PROFILES = changed(_PROFILES, "laptop", seed_sentences=600, pool_sentences=300, pool_words=(6, 20))
_SMALL = {"seed_sentences": 600, "pool_sentences": 200, "pool_words": (6, 16)}
_AS_READ = changed(changed(METHOD_PROFILES, curve_words=16), "laptop", **PAPERS_READING, **_SMALL)


def _inside(
    job: Job[MethodSettings], system: str, null_seeds: bool = False, on_dev: bool = False
) -> Iterator[Outcome]:
    settings = job.settings
    split, gold = (
        short_split(job.corpus, "dev", settings.curve_words)
        if on_dev
        else short_split(job.corpus, settings.test_split, settings.max_test_words)
    )
    fragments = null_fragments(job.corpus.splits["train"]) if null_seeds else None
    method = Method(job.corpus.sentences("train"), settings, fragments)
    names = {system: True}
    if settings.heuristics:
        names[f"{system}-no-heuristics"] = False
    models = {seed: method.train_inside(seed, saved) for seed, saved in job.checkpoints.items()}
    stages = [Stage(model, heuristics=on) for model in models.values() for on in names.values()]
    parsed = iter(method.parse(stages, [tree.sentence for tree in gold]))
    for seed in models:
        results = [score(name, split, gold, next(parsed)) for name in names]
        yield Outcome(seed, results, method.encoder)


def null_fragments(trees: Sequence[BracketedTree]) -> dict[Sentence, list[Span]]:
    """The paper's Japanese seeds: what is left when a sentence is split at its null elements."""

    def fragments(tree: BracketedTree) -> list[Span]:
        sentence, pieces = tree.sentence, pairwise([0, *tree.nulls, len(tree.tokens)])
        offsets = over_words(pieces, sentence.words)
        return [Span(sentence, i, j) for i, j in offsets if 1 < j - i < len(sentence)]

    return {tree.sentence: fragments(tree) for tree in trees}


def null_seeds(profiles: Mapping[str, MethodSettings]) -> Experiment[MethodSettings]:
    """A reference row, since null elements are part of the gold annotation."""
    compute = partial(_inside, system="null-seeds", null_seeds=True)
    return Experiment("null-seeds", changed(profiles, **_INSIDE_ONLY), compute)


def _variant(name: str, **changes: Any) -> Experiment[MethodSettings]:
    compute = partial(_inside, system=name)
    return Experiment(name, changed(_PROFILES, **changes), compute, varies=changes)


def _seed_count(count: int) -> Experiment[MethodSettings]:
    name, profiles = f"seeds-{count}", changed(_PROFILES, curve_words=16, seed_sentences=count)
    compute = partial(_inside, system=name, on_dev=True)
    return Experiment(name, profiles, compute, varies={"seed_sentences": count})


def _reading(name: str, **changes: Any) -> Experiment[MethodSettings]:
    compute = partial(stages_on_dev, reading=name)
    return Experiment(name, changed(_AS_READ, **changes), compute, varies=changes)


CONCAT = _variant("concat", concat=True)
DISTITUENTS = [
    _variant("random-distituents", random_slices=True),
    _variant("left-distituents", branching="left"),
]
SLICES = [_variant(f"slices-{slices}", slices=slices) for slices in range(1, 7)]
"""Every other variant is set against the first, which cuts one word. The last is the paper's."""
AUGMENTATIONS = [_variant(kind, augmentation=kind) for kind in get_args(Augmentation)]
EDGES = _variant("edges", edge_tokens=6)
SEED_COUNTS = [_seed_count(count) for count in (10, 40, 150, 600)]
SELF_TRAINED = _variant("slices-1-self-trained", self_training_rounds=3)
READINGS = [
    _reading("as-read"),
    _reading("seeds-dropped", keep_seeds=False),
    _reading("sets-replaced", keep_seeds=False, accumulate=False),
    _reading("no-band", distituent_share=0.9),
    _reading("one-slice", slices=1),
]
"""Other ways to read or repair the whole method. They are scored on dev, and choose nothing."""
VARIANTS = [
    CONCAT,
    EDGES,
    SELF_TRAINED,
    *DISTITUENTS,
    *SLICES,
    *AUGMENTATIONS,
    *SEED_COUNTS,
    *READINGS,
]
"""All that `coparse run` offers."""
