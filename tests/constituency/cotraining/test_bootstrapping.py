import random

import pytest
import torch

from coparse import CoparseError
from coparse.constituency.cotraining.bootstrapping import (
    Trainer,
    co_train,
    confident_set,
    self_train,
)
from coparse.constituency.cotraining.method import Method
from coparse.constituency.learners import Examples
from coparse.constituency.probe import Probe
from coparse.settings import METHOD_PROFILES, FineTuning, MethodSettings
from coparse.storage.checkpoints import Checkpoints
from coparse.text.sentence import Sentence

SPANS = list(Sentence(tuple("abcdefghijklmno")).spans())[:100]
SETTINGS = MethodSettings(confident_share=0.05, constituents=3)


class Fixed:
    """Always gives the same logits, and remembers what it was trained on."""

    def __init__(self, logits):
        self.fixed, self.seen = logits, []

    def fit(self, examples, seed, previous):
        self.seen.append(examples)
        return {"nothing": torch.zeros(1)}

    def logits(self, models, spans):
        return self.fixed[None]


@pytest.fixture
def trainers(tmp_path):
    rising = torch.linspace(-3, 3, 100)
    return [
        Trainer(name, Fixed(logits), SPANS, SETTINGS, 0, None, Checkpoints(tmp_path))
        for name, logits in (("inside", rising), ("outside", -rising))
    ]


def test_self_training_replaces_the_labelled_set(trainers):
    inside, outside = trainers
    seeds = Examples(SPANS[50:52], SPANS[52:54])
    models, _, last = self_train(inside, outside, seeds, 2)
    assert len(models) == 3
    assert inside.learner.seen[0] == seeds
    for examples in [*inside.learner.seen[1:], last]:
        assert (len(examples.constituents), len(examples.distituents)) == (3, 30)
        assert set(examples.constituents) <= set(SPANS[94:])
        assert set(examples.distituents) <= set(SPANS[:51])
    assert outside.learner.seen == [last]


def test_co_training_adds_the_other_views_labels(trainers):
    inside, outside = trainers
    start = Examples(SPANS[50:51], SPANS[51:52])
    co_train(inside, outside, (None, outside.learn(start, "start")), start, 1)
    assert set(inside.learner.seen[-1].constituents) - set(SPANS[:6]) == {SPANS[50]}
    assert set(outside.learner.seen[-1].constituents) - set(SPANS[94:]) == {SPANS[50]}
    assert len(inside.learner.seen[-1].constituents) == 4


@pytest.mark.parametrize("threshold", [{"tau_max": 0.995}, {"tau_min": 0.0005}])
def test_a_threshold_that_no_span_passes_is_named(threshold):
    with pytest.raises(CoparseError, match=f"confident set is empty.*{next(iter(threshold))}"):
        confident_set(SPANS, torch.linspace(0.1, 0.9, 100), MethodSettings(**threshold), random)


def test_a_nan_score_is_an_error():
    with pytest.raises(CoparseError, match="NaN"):
        confident_set(SPANS, torch.full([100], torch.nan), SETTINGS, random)


def test_an_interrupted_run_resumes_to_the_same_models(text, tmp_path, monkeypatch):
    method = Method(text, METHOD_PROFILES["smoke"])
    fit, calls, fail_at = Probe.fit, [], None

    def counted(*arguments):
        calls.append(1)
        if len(calls) == fail_at:
            raise KeyboardInterrupt
        return fit(*arguments)

    monkeypatch.setattr(Probe, "fit", counted)
    whole = method.train(0, Checkpoints(tmp_path / "whole")).stages["co-trained"]
    stages, fail_at = len(calls), len(calls) + 5
    with pytest.raises(KeyboardInterrupt):
        method.train(0, Checkpoints(tmp_path / "resumed"))
    resumed = method.train(0, Checkpoints(tmp_path / "resumed")).stages["co-trained"]

    assert len(calls) == 2 * stages + 1
    assert torch.equal(whole.outside.classifier["weight"], resumed.outside.classifier["weight"])


@pytest.mark.parametrize("fine_tune", [False, True])
def test_both_learners_can_learn_a_simple_rule(fine_tune):
    rng = random.Random(0)
    fine_tuning = FineTuning(learning_rate=0.01, batch_size=16, max_epochs=8)
    settings = METHOD_PROFILES["smoke"].model_copy(
        update={"fine_tune": fine_tune, "fine_tuning": fine_tuning, "inside_l2": 0.01}
    )

    def spans(letters):
        sentences = (Sentence(tuple(rng.choices(letters, k=4))) for _ in range(80))
        return [list(sentence.spans())[2] for sentence in sentences]

    training, held_out = Examples(spans("abc"), spans("xyz")).split(rng)
    learner = Method([span.sentence for span in training.spans], settings).classifiers.inside
    logits = learner.logits([learner.fit(training, 0)], held_out.spans)[0]
    assert torch.equal(logits > 0, held_out.labels.bool())
