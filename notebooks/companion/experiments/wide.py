"""Dependency parsers of the open treebanks: the trials, the packaged one, and the best one."""

from collections.abc import Iterator
from functools import partial
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import PositiveInt

from companion.analysis.calibration import tally
from companion.chapters import dependency
from companion.experiments.dependency import score_parses
from companion.plan import Plan
from companion.runner import Experiment, Job, Outcome
from coparse.corpora.dependency_trees import universal
from coparse.corpora.ud import Treebanks
from coparse.corpora.ud_languages import LOW_RESOURCE
from coparse.corpora.ud_open import load_ud_open
from coparse.dependency.api import read_mix, train
from coparse.dependency.mixes import count_words, draw_open, pooled
from coparse.dependency.network import attach
from coparse.dependency.parser import DependencyParser
from coparse.dependency.settings import (
    DEPENDENCY,
    MULTILINGUAL,
    XLM_ROBERTA,
    DependencySettings,
)
from coparse.dependency.training import train_network
from coparse.settings import Frozen, changed
from coparse.storage.saved import Saved

ADAPTED = {"adapter_units": 1_024, "head_learning_rate": 6e-4, "dropout": 0.25}
FROZEN = {"tuned_layers": 0, "head_epochs": 6}
HELD_OUT = ("da_ddt", "sk_snk", "cy_ccg", "ky_ktmu", "mr_ufal", "lt_alksnis")
"""Like the test languages, some have close relatives in training and some have none."""
_HEAD_FINAL = ("ko_kaist", "tr_boun", "ug_udt", "sd_isra", "fa_perdt", "ka_glc")


ALSO_SCORED = ("en", "de", "ja")
_SENTENCES_CALIBRATED = 300


class PackagedSettings(Frozen, frozen=True):
    weights_sha256: str


class BestSettings(Frozen, frozen=True):
    second_encoder: str = XLM_ROBERTA


class TrialSettings(DependencySettings, frozen=True):
    words: PositiveInt = 3_000
    head_final_copies: PositiveInt = 1


def _trial(job: Job[TrialSettings, Treebanks], system: str) -> Iterator[Outcome]:
    settings = job.settings
    drawn, dev = draw_open(job.corpus, settings.words, 100)
    held_out = {name: drawn.pop(name) for name in HELD_OUT}
    training = pooled(drawn)
    training += pooled({name: drawn[name] for name in _HEAD_FINAL}) * (
        settings.head_final_copies - 1
    )
    dev_trees = pooled({name: dev[name] for name in drawn})
    for seed, checkpoints in job.checkpoints.items():
        network, details = train_network(training, dev_trees, settings, seed, checkpoints)
        results = []
        for name, gold in held_out.items():
            found = attach([network], [tree.words for tree in gold], cache=True)
            parsed = [tree.with_arcs(*arcs[:2]) for tree, arcs in zip(gold, found, strict=True)]
            result = score_parses(system, name, gold, parsed)
            results.append(result.model_copy(update={"split": "held-out"}))
        yield Outcome(
            seed, results, network.words.lower, details | {"words": count_words(training)}
        )


def _load(_: Plan) -> Treebanks:
    return load_ud_open()


def _variant(name: str, **changes: Any) -> Experiment[TrialSettings]:
    profiles = changed({"laptop": TrialSettings()}, None, **FROZEN, **changes)
    return Experiment(name, profiles, partial(_trial, system=name), _load, changes, "ud-open")


TRIALS = [
    _variant("wide-plain"),
    _variant("wide-tags", tag_weight=1.0),
    _variant("wide-noise", spelling_noise=0.5),
    _variant("wide-typology", head_final_copies=2),
    _variant("wide-adapter", tag_weight=1.0, **ADAPTED),
]


def _packaged(job: Job[PackagedSettings, Treebanks]) -> Iterator[Outcome]:
    ud, parser, languages = (
        job.corpus,
        DependencyParser.from_pretrained(),
        ALSO_SCORED + LOW_RESOURCE,
    )
    results, confidence = dependency.score_networks("wide", parser.networks, ud, languages), {}
    for language in languages:
        gold = ud.read(treebank := ud.test_treebank(language), "test")
        if language in LOW_RESOURCE:
            parsed = parser.parse_sents([tree.comment("text") or "" for tree in gold], language)
            results.append(score_parses("wide-raw", treebank, gold, parsed))
        gold = gold[:_SENTENCES_CALIBRATED]
        found = attach(parser.networks, [tree.words for tree in gold], cache=True, confidence=True)
        confidence[language] = tally(
            (arcs.confidence[i], (arcs.heads[i], arcs.relations[i]) == (head, universal(relation)))
            for tree, arcs in zip(gold, found, strict=True)
            for i, (head, relation) in enumerate(zip(tree.heads, tree.relations, strict=True))
        )
    details = {"edition": ud.edition, "confidence": confidence}
    for seed in job.checkpoints:
        yield Outcome(seed, results, parser.networks[0].words.lower, details)


def packaged_wide() -> Experiment[PackagedSettings]:
    settings = PackagedSettings(weights_sha256=Saved(MULTILINGUAL, DEPENDENCY).digest())
    return Experiment(
        "wide", {"laptop": settings}, _packaged, Plan.load_treebanks, corpus="ud", is_cheap=True
    )


def _best(job: Job[BestSettings, Treebanks]) -> Iterator[Outcome]:
    """What `coparse dep train --mix wide --second-encoder` makes, as it loads again."""
    for seed in job.checkpoints:
        with TemporaryDirectory() as out:
            train(*read_mix("wide"), out=out, second_encoder=job.settings.second_encoder, seed=seed)
            networks = DependencyParser.from_pretrained(out).networks
        results = dependency.score_networks("wide-two-encoders", networks, job.corpus, LOW_RESOURCE)
        yield Outcome(seed, results, networks[0].words.lower)


BEST = Experiment(
    "wide-two-encoders", {"laptop": BestSettings()}, _best, Plan.load_treebanks, corpus="ud"
)
PACKAGED = packaged_wide()
