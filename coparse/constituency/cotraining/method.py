"""Maveli and Cohen's parser from end to end (their Figure 4)."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from torch import Tensor

from coparse.constituency.charts import all_spans, decode
from coparse.constituency.cotraining import heuristics
from coparse.constituency.cotraining.augmentation import corrupter
from coparse.constituency.cotraining.bootstrapping import Model, Trainer, co_train, self_train
from coparse.constituency.cotraining.fine_tuning import FineTuner
from coparse.constituency.cotraining.seeds import (
    balanced,
    choose_slices,
    random_slices,
    seed_set,
    validate,
)
from coparse.constituency.features import Concatenated, SpanFeatures
from coparse.constituency.learners import Examples, Learner
from coparse.constituency.lexicon import Lexicon
from coparse.constituency.probe import Probe
from coparse.constituency.selection import draw, draw_pool
from coparse.constituency.views import OUTSIDE, View, inside_view
from coparse.encoder import Encoder
from coparse.settings import MethodSettings
from coparse.storage.checkpoints import Checkpoints
from coparse.text.sentence import Offsets, Sentence, Span

# A span's features take 24 kB, so those of a larger test set are scored and dropped.
_MOST_CACHED_SPANS = 100_000


@dataclass(frozen=True)
class Stage:
    """A parser along the way. With an outside model it multiplies the two views' scores."""

    inside: Model
    outside: Model | None = None
    heuristics: bool = True


@dataclass(frozen=True)
class Trained:
    stages: dict[str, Stage]
    slices: int
    validation: dict[int, dict[str, float]]
    """MCC and F1 on synthetic data, for each slice count that was tried."""


class Method:
    """Trains on `text` under any number of seeds, which share the encoder's work.

    `fragments` are further constituent seeds for each sentence, which only a reference row has.
    """

    def __init__(
        self,
        text: Sequence[Sentence],
        settings: MethodSettings,
        fragments: Mapping[Sentence, Sequence[Span]] | None = None,
    ) -> None:
        self.text = text
        self.fragments = fragments or {}
        self.settings = settings
        self.unlabelled = all_spans(draw_pool(text, settings))
        self.lexicon = Lexicon.count(text)
        self.encoders = [
            Encoder(settings.encoder, layers, settings.precision, settings.device)
            for layers in (settings.inside_layers, settings.outside_layers)
        ]
        self.learners = self._learners(keep=True)

    def train_inside(self, seed: int, checkpoints: Checkpoints) -> Model:
        """The inside model alone. Without self-training, no unlabelled span is encoded."""
        if self.settings.self_training_rounds:
            return self.train(seed, checkpoints).stages["self-trained"].inside
        inside = Trainer("inside", self.learners[0], [], self.settings, seed, checkpoints)
        return inside.learn(self._bootstrap_seeds(inside)[0], "self-0")

    def train(self, seed: int, checkpoints: Checkpoints) -> Trained:
        settings = self.settings
        shared = (self.unlabelled, settings, seed, checkpoints)
        inside = Trainer("inside", self.learners[0], *shared, self._verdicts(self.unlabelled))
        outside = Trainer("outside", self.learners[1], *shared)

        seed_examples, slices, validation = self._bootstrap_seeds(inside)
        self_trained, outside_model, labelled = self_train(
            inside, outside, seed_examples, settings.self_training_rounds
        )
        co_trained = co_train(inside, outside, outside_model, labelled, settings.co_training_rounds)

        products = [Stage(*pair) for pair in [(self_trained[-1], outside_model), *co_trained]]
        stages = {
            "inside": Stage(self_trained[0]),
            "self-trained": Stage(self_trained[-1]),
            "co-trained": products[-1],
            "inside-no-heuristics": Stage(self_trained[0], heuristics=False),
            **{f"self-training-{k}": Stage(model) for k, model in enumerate(self_trained)},
            **{f"co-training-{k}": stage for k, stage in enumerate(products)},
        }
        return Trained(stages, slices, validation)

    def parse(
        self, stages: Sequence[Stage], sentences: Sequence[Sentence]
    ) -> list[list[list[Offsets]]]:
        """Each stage's trees, from one pass of the encoder over each view's strings."""
        spans = all_spans(sentences)
        keep = len(spans) <= _MOST_CACHED_SPANS
        inside_learner, outside_learner = self.learners if keep else self._learners(keep=False)
        s_in = _probabilities(inside_learner, [stage.inside for stage in stages], spans)
        s_out = _probabilities(outside_learner, [s.outside for s in stages if s.outside], spans)
        verdicts = self._verdicts(spans)

        def scores(stage: Stage) -> Tensor:
            inside = heuristics.refine(s_in[stage.inside], verdicts if stage.heuristics else None)
            return inside * s_out[stage.outside] if stage.outside else inside

        return [decode(sentences, scores(stage)) for stage in stages]

    def _bootstrap_seeds(
        self, inside: Trainer
    ) -> tuple[Examples, int, dict[int, dict[str, float]]]:
        """The seed set, its slice count, and the validation scores that chose it."""
        settings = self.settings
        sentences = draw(self.text, settings.seed_sentences, seed=inside.seed)
        validation: dict[int, dict[str, float]] = {}

        @cache
        def validation_f1(slices: int) -> float:
            examples = self._seed_set(sentences, slices, inside.seed)
            training, held_out = examples.split(random.Random(inside.seed))
            model = inside.learn(training, f"slices-{slices}")
            validation[slices] = validate(inside.learner, model.weights, held_out)
            return validation[slices]["seed_f1"]

        slices = settings.slices or choose_slices(validation_f1, settings.max_slices)
        validation_f1(slices)
        return self._seed_set(sentences, slices, inside.seed), slices, validation

    def _seed_set(self, sentences: Sequence[Sentence], slices: int, seed: int) -> Examples:
        settings, rng = self.settings, random.Random(seed)
        lexicon = self.lexicon if settings.casing_rules else None
        seeds = seed_set(sentences, slices, settings.branching, lexicon)
        fragments = [span for sentence in sentences for span in self.fragments.get(sentence, [])]
        distituents = seeds.distituents
        if settings.random_slices:
            distituents = random_slices(sentences, slices, settings.branching, rng)
        corrupted = list(map(self._corrupt, sentences)) if self._corrupt else []
        return balanced(
            Examples([*seeds.constituents, *fragments], [*distituents, *corrupted]), rng
        )

    @cached_property
    def _corrupt(self) -> Callable[[Sentence], Span] | None:
        kind = self.settings.augmentation
        return corrupter(kind, self.text, self.encoders[0]) if kind else None

    def _learners(self, keep: bool) -> list[Learner]:
        settings = self.settings
        truecased = settings.casing_rules and not settings.fine_tune
        view = inside_view(self.lexicon if truecased else None)
        if settings.fine_tune:
            both = View("concat", lambda span: view.string(span) + OUTSIDE.string(span))
            return [
                FineTuner(
                    self.encoders[0], both if settings.concat else view, settings.fine_tuning
                ),
                FineTuner(self.encoders[1], OUTSIDE, settings.fine_tuning),
            ]
        inside = SpanFeatures(self.encoders[0], view, keep, settings.edge_tokens)
        outside = SpanFeatures(self.encoders[1], OUTSIDE, keep)
        return [
            Probe(Concatenated(inside, outside) if settings.concat else inside, settings.inside_l2),
            Probe(outside, settings.outside_l2),
        ]

    def _verdicts(self, spans: Sequence[Span]) -> Tensor | None:
        return heuristics.verdicts(spans, self.lexicon) if self.settings.heuristics else None


def _probabilities(learner: Learner, models: list[Model], spans: list[Span]) -> dict[Model, Tensor]:
    if not (distinct := list(dict.fromkeys(models))):
        return {}
    logits = learner.logits([model.weights for model in distinct], spans)
    return dict(zip(distinct, logits.double().sigmoid(), strict=True))
