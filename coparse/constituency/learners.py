"""What the bootstrapping loops ask of a classifier, whether frozen or fine-tuned."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import torch
from torch import Tensor

from coparse.storage.checkpoints import Weights
from coparse.text.sentence import Span


@dataclass(frozen=True)
class Examples:
    """A labelled set: the paper's I or O."""

    constituents: Sequence[Span]
    distituents: Sequence[Span]

    def __or__(self, other: "Examples") -> "Examples":
        return Examples(
            list(dict.fromkeys([*self.constituents, *other.constituents])),
            list(dict.fromkeys([*self.distituents, *other.distituents])),
        )

    @property
    def spans(self) -> list[Span]:
        return [*self.constituents, *self.distituents]

    @property
    def labels(self) -> Tensor:
        return torch.cat([torch.ones(len(self.constituents)), torch.zeros(len(self.distituents))])

    def split(self, rng: random.Random) -> tuple["Examples", "Examples"]:
        """Appendix A.1's random 80/20 split, with both classes on both sides."""
        classes = [rng.sample(spans, len(spans)) for spans in (self.constituents, self.distituents)]
        held_out = [max(1, len(spans) // 5) for spans in classes]
        return (
            Examples(*(spans[n:] or spans for spans, n in zip(classes, held_out, strict=True))),
            Examples(*(spans[:n] for spans, n in zip(classes, held_out, strict=True))),
        )


class Learner(Protocol):
    """Trains and applies classifiers that read one view of a span."""

    def fit(self, examples: Examples, seed: int) -> Weights: ...

    def logits(self, models: Sequence[Weights], spans: Sequence[Span]) -> Tensor:
        """The log-odds that each span is a constituent, [models, spans]."""
        ...
