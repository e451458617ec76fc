"""Tuning the layers above the encoder on a few sentences. The encoder itself does not change."""

import math
import random
from collections import Counter
from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import chain, islice, zip_longest

import torch
from torch import Tensor, nn

from coparse.biaffine.network import ROOT
from coparse.biaffine.training import endless_batches
from coparse.corpora.dependency_trees import DependencyTree, universal
from coparse.parsers.dependency.detail_training import DetailTraining
from coparse.parsers.dependency.lexicon import extended_lexicon
from coparse.parsers.dependency.network import Arcs, FullNetwork, parse_known
from coparse.runtime.descent import descend
from coparse.runtime.progress import progress


@dataclass(frozen=True)
class Tuning:
    """The defaults were chosen on Welsh, Kyrgyz and Wolof, from a parser that had seen none."""

    learning_rate: float = 5e-4
    lexicon_rate: float = 6e-2
    dropout: float = 0.45
    batch_words: int = 120
    epochs: int = 12
    min_steps: int = 80
    details: DetailTraining = DetailTraining(  # noqa: RUF009
        learning_rate=3e-4, batch_words=120, epochs=8, min_steps=80, is_blank_a_label=False
    )


def tune(
    network: FullNetwork,
    trees: Sequence[DependencyTree],
    vectors: Sequence[Tensor],
    settings: Tuning,
    seed: int = 0,
) -> FullNetwork:
    """A tuned copy. `vectors` has each sentence's, as `all_vectors` gives them."""
    torch.manual_seed(seed)
    network = widened(network, trees, parse_known([network], [vectors], [t.words for t in trees]))
    head = network.head.train()
    for module in head.modules():
        if isinstance(module, nn.Dropout):
            module.p = settings.dropout
    table = list(head.lexicon.table.parameters()) if head.lexicon else []
    rest = [weights for name, weights in head.named_parameters() if "table" not in name]
    groups = [
        {"params": rest, "lr": settings.learning_rate},
        {"params": table, "lr": settings.lexicon_rate},
    ]
    sizes = [len(tree.words) for tree in trees]
    steps = max(math.ceil(settings.epochs * sum(sizes) / settings.batch_words), settings.min_steps)
    optimiser = torch.optim.Adam(groups, fused=head.mean.device.type != "mps")

    def loss(batch: list[int]) -> Tensor:
        inputs = torch.cat([vectors[i] for i in batch]).to(head.mean)
        lessons = [trees[i] for i in batch]
        scored = network.score(inputs, [tree.words for tree in lessons])
        return network.loss(scored, lessons) / settings.batch_words

    batches = list(islice(endless_batches(sizes, settings.batch_words, random.Random(seed)), steps))
    shown = progress(batches, "updates")
    descend(optimiser, shown, loss, lambda done: min((done + 1) / 5, 1 - done / steps), max_norm=5)
    return network


def widened(
    network: FullNetwork, trees: Sequence[DependencyTree], guesses: Sequence[Arcs]
) -> FullNetwork:
    """A copy with room for these trees' relations, tags and words, which gives the same heads.

    A new relation or tag starts as a twin of the one that `guesses` most often have in its place.
    Subtypes are left to `learn_details`.
    """
    head = deepcopy(network.head)
    relations, rows = _extended(
        network.relations,
        (
            (universal(given), universal(guessed))
            for tree, arcs in zip(trees, guesses, strict=True)
            for governor, given, guessed in zip(
                tree.given_heads, tree.relations, arcs.relations, strict=True
            )
            if governor and given != ROOT
        ),
    )
    by_relation = head.label.weight.unflatten(0, (len(network.relations), -1))
    head.label.weight = nn.Parameter(by_relation[rows].flatten(0, 1))
    pairs = (zip_longest(tree.tags, arcs.tags) for tree, arcs in zip(trees, guesses, strict=True))
    tags, rows = _extended(network.tags, chain(*pairs))
    if head.tag:
        head.tag.weight, head.tag.bias = (nn.Parameter(w[rows]) for w in head.tag.parameters())
    elif tags:
        head.tag = nn.Linear(head.roles.out_features, len(tags)).to(head.mean)
    words = (word for tree in trees for word in tree.words)
    head.lexicon = extended_lexicon(head.lexicon, words, head.mean)
    return replace(network, head=head, relations=relations, tags=tags)


def _extended(
    known: tuple[str, ...], pairs: Iterable[tuple[str, str | None]]
) -> tuple[tuple[str, ...], list[int]]:
    """The names, old and new, and for each the place of the old one that it copies."""
    places = {name: place for place, name in enumerate(known)}
    for (name, guess), _ in Counter(pairs).most_common():
        if name not in ("", "_"):
            places.setdefault(name, places.get(guess or "", 0))
    return tuple(places), list(places.values())
