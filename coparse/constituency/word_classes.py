"""Soft word classes for English, induced from the company that words keep in raw text.

The only knowledge put in is one article and seven pronouns. A word type gets a rate for each event
below, and a probe learns to predict that rate from a token's vector. So the classes reach rare
words, and tell "plans" the noun from "plans" the verb.
"""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from coparse.constituency.learners import Weights
from coparse.constituency.lexicon import fold
from coparse.constituency.probe import logistic_regression
from coparse.constituency.word_vectors import Encoded
from coparse.sentence import Sentence, is_punctuation

ARTICLE = "the"
SUBJECT_PRONOUNS = ("i", "you", "he", "she", "it", "we", "they")

_MOST_TOKENS = 20_000
_L2 = 0.02


class Classes(NamedTuple):
    """For each word, the log of how much likelier than average its kind is to..."""

    nominal: Tensor
    """...follow the article, as nouns and adjectives do."""
    governing: Tensor
    """...precede the article, as prepositions and verbs do."""
    finite: Tensor
    """...follow a subject pronoun, as finite verbs do."""
    final: Tensor
    """...precede punctuation, as the last word of a phrase does."""


_EVENTS: tuple[Callable[[str, str], bool], ...] = (
    lambda before, after: before == ARTICLE,
    lambda before, after: after == ARTICLE,
    lambda before, after: before in SUBJECT_PRONOUNS,
    lambda before, after: is_punctuation(after),
)


def learn_classes(text: Sequence[Encoded], seed: int) -> Weights:
    contexts = [context for encoded in text for context in _contexts(encoded.sentence)]
    events = torch.tensor([[event(b, a) for event in _EVENTS] for b, _, a in contexts]).float()
    counts = Counter(word for _, word, _ in contexts)
    numbers = {word: number for number, word in enumerate(counts)}
    types = torch.tensor([numbers[word] for _, word, _ in contexts])
    totals = torch.zeros(len(counts), len(_EVENTS)).index_add_(0, types, events)
    others = types.bincount()[types, None] - 1
    # A token's own neighbours show in its vector, so its target comes from the type's other tokens.
    rates = (totals[types] - events) / others.clamp(min=1)

    # Rare words are sampled more than their share. "'s" is not: it is both a verb and not one.
    rng = random.Random(seed)
    keys = [(counts[w] < 2 or w == "'s", counts[w] ** 0.5 * rng.random()) for _, w, _ in contexts]
    usable = sum(not unusable for unusable, _ in keys) or len(keys)
    sample = sorted(range(len(keys)), key=keys.__getitem__)[: min(usable, _MOST_TOKENS)]
    inputs = torch.cat([encoded.word_vectors for encoded in text])[sample].float()
    shares = torch.full([len(sample)], 1 / len(sample))
    fits = [logistic_regression(inputs, targets, shares, _L2) for targets in rates[sample].T]
    return {
        "weight": torch.stack([weight for weight, _ in fits]),
        "bias": torch.cat([bias for _, bias in fits]),
        "average": (events.sum(0) + 1) / (len(events) + 2),
    }


def classify(model: Weights, encoded: Encoded) -> Classes:
    logits = encoded.word_vectors.float() @ model["weight"].T + model["bias"]
    return Classes(*(torch.nn.functional.logsigmoid(logits) - model["average"].log()).T)


def _contexts(sentence: Sentence) -> list[tuple[str, str, str]]:
    tokens = [".", *map(fold, sentence.tokens), "."]
    return [(tokens[i], tokens[i + 1], tokens[i + 2]) for i in sentence.words]
