"""Trials that chose how the packaged dependency parser is trained on the open treebanks."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from pydantic import PositiveInt

from coparse.corpora.ud import Treebanks
from coparse.corpora.ud_open import load_ud_open
from coparse.dependency.mixes import count_words, draw_open, pooled
from coparse.dependency.network import attach
from coparse.dependency.settings import FROZEN, DependencySettings
from coparse.dependency.training import train_network
from coparse.experiments.dependency import score_parses
from coparse.experiments.plan import Plan
from coparse.experiments.runner import Experiment, Job, Outcome
from coparse.settings import changed

HELD_OUT = ("da_ddt", "sk_snk", "cy_ccg", "ky_ktmu", "mr_ufal", "lt_alksnis")
"""Like the test languages, some have close relatives in training and some have none."""
_HEAD_FINAL = ("ko_kaist", "tr_boun", "ug_udt", "sd_isra", "fa_perdt", "ka_glc")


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
    return Experiment(name, profiles, partial(_trial, system=name), _load, changes)


TRIALS = [
    _variant("wide-plain"),
    _variant("wide-tags", tag_weight=1.0),
    _variant("wide-noise", spelling_noise=0.5),
    _variant("wide-typology", head_final_copies=2),
]
