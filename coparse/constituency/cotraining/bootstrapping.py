"""Self-training (the paper's Figure 2) and co-training (Figure 3)."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

from torch import Tensor

from coparse.constituency.cotraining.heuristics import Heuristics, refine
from coparse.constituency.learners import Examples, Learner, Model
from coparse.errors import CoparseError
from coparse.settings import MethodSettings
from coparse.storage.checkpoints import Checkpoints
from coparse.text.sentence import Span


@dataclass(frozen=True)
class Trainer:
    """One view's two moves: learn from a labelled set, and label the unlabelled spans, U."""

    name: str
    learner: Learner
    unlabelled: Sequence[Span]
    settings: MethodSettings
    seed: int = 0
    heuristics: Heuristics | None = None
    checkpoints: Checkpoints = field(default_factory=Checkpoints)

    def learn(self, labelled: Examples, stage: str, previous: Model | None = None) -> Model:
        name, start = f"{self.name}-{stage}", previous.classifier if previous else None
        fit = partial(self.learner.fit, labelled, self.seed, start)
        return Model(name, self.learner, self.checkpoints.get(name, fit))

    def confident(self, model: Model) -> Examples:
        logits = self.checkpoints.get(
            f"{model.name}-scores", lambda: {"logits": model.logits(self.unlabelled)}
        )["logits"]
        scores = refine(logits.double().sigmoid(), self._verdicts)
        rng = random.Random(f"{self.seed} {model.name}")
        return confident_set(self.unlabelled, scores, self.settings, rng)

    @cached_property
    def _verdicts(self) -> Tensor | None:
        return self.heuristics(self.unlabelled) if self.heuristics else None


def self_train(
    inside: Trainer, outside: Trainer, seeds: Examples, rounds: int
) -> tuple[list[Model], Model, Examples]:
    """Returns the inside model after 0 to `rounds` rounds, the outside model, and the last I."""
    models = [inside.learn(seeds, "self-0")]
    labelled = inside.confident(models[-1])
    for k in range(1, rounds + 1):
        models.append(inside.learn(labelled, f"self-{k}", models[-1]))
        labelled = inside.confident(models[-1])
    return models, outside.learn(labelled, "self"), labelled


def co_train(
    inside: Trainer, outside: Trainer, models: tuple[Model, Model], labelled: Examples, rounds: int
) -> list[tuple[Model, Model]]:
    """Returns the inside and outside models after 0 to `rounds` rounds."""
    inside_model, outside_model = models
    inside_set = outside_set = labelled
    pairs = [models]
    for k in range(1, rounds + 1):
        inside_set |= outside.confident(outside_model)
        inside_model = inside.learn(inside_set, f"co-{k}", inside_model)
        outside_set |= inside.confident(inside_model)
        outside_model = outside.learn(outside_set, f"co-{k}", outside_model)
        pairs.append((inside_model, outside_model))
    return pairs


def confident_set(
    spans: Sequence[Span], scores: Tensor, settings: MethodSettings, rng: random.Random
) -> Examples:
    """A random c of the spans that score above tau_max, and d of those below tau_min."""
    if scores.isnan().any():
        raise CoparseError("a classifier gave a span the score NaN; its training has diverged")
    ranked = scores.sort().values
    share = settings.confident_share
    tau_max, tau_min = settings.tau_max, settings.tau_min
    if tau_max is None:
        tau_max = float(ranked[-1 - int(share * len(ranked))])
    if tau_min is None:
        tau_min = float(ranked[int(share * settings.class_ratio * len(ranked))])

    def sample(passes: Tensor, size: int, threshold: str) -> list[Span]:
        if not passes.any():
            raise CoparseError(
                f"the confident set is empty: no span passes {threshold}, since scores run from "
                f"{ranked[0]:.4g} to {ranked[-1]:.4g}; leave it unset to use a quantile"
            )
        indices = passes.nonzero().flatten().tolist()
        return [spans[i] for i in rng.sample(indices, min(size, len(indices)))]

    c, d = settings.constituents, settings.constituents * settings.class_ratio
    return Examples(
        sample(scores >= tau_max, c, f"tau_max={tau_max}"),
        sample(scores <= tau_min, d, f"tau_min={tau_min}"),
    )
