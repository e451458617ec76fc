"""Tuning a trained network's head on a few sentences, whose vectors stay as they are."""

import math
import random
from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

import torch
from torch import Tensor, nn

from coparse.corpora.dependency_trees import DependencyTree, universal
from coparse.dependency.lexicon import Lexicon, common_features
from coparse.dependency.network import ROOT, Network
from coparse.dependency.training import endless_batches
from coparse.runtime.progress import progress

Name = TypeVar("Name", str, int)
_BLANK = {"", "_"}


@dataclass(frozen=True)
class Tuning:
    learning_rate: float = 5e-4
    names_rate: float = 3e-3
    """For the last layers, which must learn a new relation or tag from a few examples."""
    lexicon_rate: float = 3e-2
    dropout: float = 0.3
    batch_words: int = 120
    epochs: int = 10
    min_steps: int = 40


def tune(
    network: Network,
    trees: Sequence[DependencyTree],
    vectors: Sequence[Tensor],
    settings: Tuning,
    seed: int = 0,
) -> Network:
    """A tuned copy. `vectors` has each sentence's, as `all_vectors` gives them."""
    torch.manual_seed(seed)
    network = widened(network, trees)
    head = network.head
    for module in head.modules():
        if isinstance(module, nn.Dropout):
            module.p = settings.dropout
    rates = dict.fromkeys(("label", "tag"), settings.names_rate)
    rates["lexicon.table"] = settings.lexicon_rate
    groups = [
        {"params": weights, "lr": rates.get(name.rpartition(".")[0], settings.learning_rate)}
        for name, weights in head.named_parameters()
    ]
    sizes = [len(tree.words) for tree in trees]
    steps = max(math.ceil(settings.epochs * sum(sizes) / settings.batch_words), settings.min_steps)
    optimiser = torch.optim.Adam(groups, fused=head.mean.device.type != "mps")
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda done: min((done + 1) / 5, 1 - done / steps)
    )
    batches = endless_batches(sizes, settings.batch_words, random.Random(seed))
    for batch in progress(list(islice(batches, steps)), "updates"):
        inputs = torch.cat([vectors[i] for i in batch]).to(head.mean)
        loss = network.loss(inputs, [trees[i] for i in batch], tag_weight=1)
        (loss / settings.batch_words).backward()
        nn.utils.clip_grad_norm_(head.parameters(), 5)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    return network


def widened(network: Network, trees: Sequence[DependencyTree]) -> Network:
    """A copy with room for these trees' relations, tags and words, which parses as before."""
    head = deepcopy(network.head)
    given = (
        relation
        for tree in trees
        for governor, relation in zip(tree.given_heads, tree.relations, strict=True)
        if governor and relation != ROOT
    )
    relations = _extended(network.relations, given)
    tags = _extended(network.tags, (tag for tree in trees for tag in tree.tags))
    with torch.no_grad():
        # A subtype starts as its relation does, and anything else as the mean of them all.
        old = head.label.weight.unflatten(0, (len(network.relations), -1))
        known = dict(zip(network.relations, old, strict=True))
        starts = [known.get(r, known.get(universal(r), old.mean(0))) for r in relations]
        head.label.weight = nn.Parameter(torch.cat(starts))
        if tags != network.tags:
            tagger = nn.Linear(head.roles.out_features, len(tags)).to(head.mean)
            if head.tag:
                tagger.weight[: len(network.tags)] = head.tag.weight
                tagger.bias[: len(network.tags)] = head.tag.bias
            head.tag = tagger
        keys = common_features(word for tree in trees for word in tree.words)
        lexicon = Lexicon(
            _extended(head.lexicon.rows if head.lexicon else (), keys), len(head.mean)
        )
        if head.lexicon:
            lexicon.widen = head.lexicon.widen
            lexicon.table.weight[: len(head.lexicon.rows)] = head.lexicon.table.weight
        head.lexicon = lexicon.to(head.mean) if lexicon.rows else None
    return Network(network.words, head, relations, tags)


def _extended(known: Iterable[Name], found: Iterable[Name]) -> tuple[Name, ...]:
    known = tuple(known)
    return (*known, *sorted(set(found) - set(known) - _BLANK))
