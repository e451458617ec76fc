"""Maveli and Cohen's parser from end to end (their Figure 4)."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import get_args

from torch import Tensor

from coparse.constituency.charts import all_spans, decode
from coparse.constituency.cotraining.augmentation import corrupter
from coparse.constituency.cotraining.bootstrapping import Trainer, co_train, self_train
from coparse.constituency.cotraining.classifiers import Classifiers, Stage, stage_scores
from coparse.constituency.cotraining.fine_tuning import FineTuner
from coparse.constituency.cotraining.pruning import can_prune, fine_tuned_trees
from coparse.constituency.cotraining.seeds import (
    balanced,
    choose_slices,
    random_slices,
    seed_set,
    validate,
)
from coparse.constituency.cotraining.settings import Combination, MethodSettings
from coparse.constituency.learners import Examples, Model
from coparse.constituency.lexicon import Lexicon
from coparse.constituency.selection import draw, draw_pool
from coparse.storage.checkpoints import Checkpoints
from coparse.text.sentence import Offsets, Sentence, Span

# A span's features take 24 kB, so those of a larger test set are scored and dropped.
_MOST_CACHED_SPANS = 100_000


@dataclass(frozen=True)
class Trained:
    stages: dict[str, Stage]
    slices: int
    validation: dict[int, dict[str, float]]
    """MCC and F1 on synthetic data, for each slice count that was tried."""
    confident: dict[str, Examples]
    """What each model that labelled the pool drew from it."""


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
        self.classifiers = Classifiers(settings, Lexicon.count(text))
        self.encoder = self.classifiers.encoders[0]

    def trainers(self, seed: int, checkpoints: Checkpoints) -> tuple[Trainer, Trainer]:
        ours, shared = self.classifiers, (self.unlabelled, self.settings, seed)
        inside, outside = (
            replace(learner, checkpoints=checkpoints) if isinstance(learner, FineTuner) else learner
            for learner in (ours.inside, ours.outside)
        )
        return (
            Trainer("inside", inside, *shared, ours.heuristics, checkpoints),
            Trainer("outside", outside, *shared, None, checkpoints),
        )

    def train_inside(self, seed: int, checkpoints: Checkpoints) -> Model:
        """The inside model alone. Without self-training, no unlabelled span is encoded."""
        if self.settings.self_training_rounds:
            return self.train(seed, checkpoints).stages["self-trained"].inside
        inside = self.trainers(seed, checkpoints)[0]
        return inside.learn(self.bootstrap_seeds(inside)[0], "self-0")

    def train(self, seed: int, checkpoints: Checkpoints) -> Trained:
        settings = self.settings
        inside, outside = self.trainers(seed, checkpoints)
        seed_examples, slices, validation = self.bootstrap_seeds(inside)
        self_trained, start = self_train(
            inside, outside, seed_examples, settings.self_training_rounds
        )
        pairs = co_train(inside, outside, start, settings.co_training_rounds)

        products = [Stage(pair.inside, pair.outside, True, settings.combination) for pair in pairs]
        stages = {
            "inside": Stage(self_trained[0]),
            "self-trained": Stage(self_trained[-1]),
            "co-trained": products[-1],
            "inside-no-heuristics": Stage(self_trained[0], heuristics=False),
            "self-trained-no-heuristics": Stage(self_trained[-1], heuristics=False),
            "outside-self-trained": Stage(start.outside, heuristics=False),
            "outside-co-trained": Stage(pairs[-1].outside, heuristics=False),
            **{f"self-training-{k}": Stage(model) for k, model in enumerate(self_trained)},
            **{f"co-training-{k}": stage for k, stage in enumerate(products)},
        }
        if settings.combination != "product":
            others = {c: replace(products[-1], combination=c) for c in get_args(Combination)}
            stages |= {f"co-trained-{name}": stage for name, stage in others.items()}
        teachers = [(inside, m) for m in [*self_trained, *(pair.inside for pair in pairs[1:])]]
        teachers += [(outside, pair.outside) for pair in pairs[:-1]]
        confident = {model.name: trainer.confident(model) for trainer, model in teachers}
        return Trained(stages, slices, validation, confident)

    def parse(
        self, stages: Sequence[Stage], sentences: Sequence[Sentence]
    ) -> list[list[list[Offsets]]]:
        """Each stage's trees."""
        if all(map(can_prune, stages)):
            return [fine_tuned_trees(s, sentences, self.classifiers.heuristics) for s in stages]
        return [decode(sentences, scores) for scores in self.scores(stages, all_spans(sentences))]

    def scores(self, stages: Sequence[Stage], spans: Sequence[Span]) -> list[Tensor]:
        ours = self.classifiers
        if len(spans) > _MOST_CACHED_SPANS and not self.settings.fine_tune:
            uncached = replace(ours, keep=False)

            @cache
            def moved(model: Model) -> Model:
                is_inside = model.learner is ours.inside
                return replace(model, learner=uncached.inside if is_inside else uncached.outside)

            stages = [
                replace(s, inside=moved(s.inside), outside=s.outside and moved(s.outside))
                for s in stages
            ]
        return stage_scores(stages, spans, ours.heuristics)

    def bootstrap_seeds(self, inside: Trainer) -> tuple[Examples, int, dict[int, dict[str, float]]]:
        """The seed set, its slice count, and the validation scores that chose it."""
        settings = self.settings
        sentences = draw(self.text, settings.seed_sentences, settings.seed_words, inside.seed)
        validation: dict[int, dict[str, float]] = {}

        @cache
        def validation_f1(slices: int) -> float:
            examples = self.seed_set(sentences, slices, inside.seed)
            training, held_out = examples.split(random.Random(inside.seed))
            model = inside.learn(training, f"slices-{slices}")
            validation[slices] = validate(model, held_out)
            return validation[slices]["seed_f1"]

        slices = settings.slices or choose_slices(validation_f1, settings.max_slices)
        if not settings.fine_tune:  # It would cost a model of its own.
            validation_f1(slices)
        return self.seed_set(sentences, slices, inside.seed), slices, validation

    def seed_set(self, sentences: Sequence[Sentence], slices: int, seed: int) -> Examples:
        settings, rng = self.settings, random.Random(seed)
        lexicon = self.classifiers.lexicon if settings.casing_rules else None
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
        return corrupter(kind, self.text, self.encoder) if kind else None
