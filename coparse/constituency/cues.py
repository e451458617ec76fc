"""Cues: what punctuation and word classes say about each span, as charts to add to its score.

The weights are round numbers, in standard deviations of a view's score. They were chosen by F1
against the gold trees of the Penn Treebank sample's dev set.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import pad

from coparse.constituency.lexicon import fold
from coparse.constituency.word_classes import SUBJECT_PRONOUNS, Classes
from coparse.sentence import Sentence
from coparse.settings import Branching

_SMOOTHING = 10


def pauses(sentence: Sentence) -> Tensor:
    """For each of the n + 1 gaps around words: 1 at punctuation and at the sentence's ends."""
    gaps = torch.zeros(len(sentence) + 1)
    gaps[[gap for stretch in sentence.stretches() for gap in stretch]] = 1
    return gaps


def pause_cue(sentence: Sentence, branching: Branching) -> Tensor:
    """Phrases pile up their closings at a pause or, if the language branches left, openings."""
    gaps = pauses(sentence)
    return (gaps[None, :] if branching == "right" else gaps[:, None]).expand(len(gaps), len(gaps))


@dataclass(frozen=True)
class Openers:
    """A word that seldom follows a pause, such as "'s" or "million", seldom opens a phrase."""

    log_ratios: dict[str, float]

    @classmethod
    def count(cls, text: Sequence[Sentence]) -> "Openers":
        words = Counter(fold(s.word(i)) for s in text for i in range(len(s)))
        opening = Counter(fold(s.word(start)) for s in text for start, _ in s.stretches())
        average = opening.total() / words.total()
        return cls(
            {
                word: math.log((opening[word] / average + _SMOOTHING) / (count + _SMOOTHING))
                for word, count in words.items()
            }
        )

    def cue(self, sentence: Sentence) -> Tensor:
        ratios = [self.log_ratios.get(fold(sentence.word(i)), 0) for i in range(len(sentence))]
        return 0.5 * torch.tensor([*ratios, 0.0]).clamp(max=0)[:, None]


def word_class_cue(sentence: Sentence, classes: Classes) -> Tensor:
    """Keep noun chunks whole, and keep a subject apart from its verb.

    Every quantity is a soft truth value, so a product is "and" and `1 - x` is "not".
    """
    pause = pauses(sentence)
    link = _above(torch.logaddexp(classes.governing, classes.finite), 1.1)
    finite = _above(classes.finite, 2)
    determiner = (1 - link) * (1 - _above(classes.final, 0.6)) * (1 - _above(classes.nominal, 1))
    words = (fold(sentence.word(i)) for i in range(len(sentence)))
    pronoun = torch.tensor([word in SUBJECT_PRONOUNS for word in words], dtype=torch.float32)
    noun = (1 - link) * _above(classes.final, 1)

    # For each gap: is it inside a chunk, does a verb phrase start there, and is that the first?
    bound = _before(1 - link) * _after(1 - link) * (1 - pause)
    bound *= 1 - _before(noun) * _after(determiner)
    bound *= (1 - _before(pronoun)) * (1 - _after(pronoun))
    verb = (1 - _before(finite)) * _after(finite)
    first_verb = verb * pad((1 - verb).cumprod(0)[:-1], (1, 0), value=1)

    # For each span: rows are openings and columns are closings.
    in_chunk = _sum_within((bound + 1e-4).log()).clamp(max=0).exp()
    opens_bound, closes_bound = bound[:, None], bound[None, :]
    opens_clause = 1 - ((1 - pause) * (1 - first_verb))[:, None]
    opens_preposition = _after(link * (1 - finite))[:, None]
    return (
        +1.0 * in_chunk * (1 - opens_bound) * (1 - closes_bound)  # a whole chunk
        + 2.0 * in_chunk * closes_bound  # a chunk's modifiers
        - 3.0 * opens_bound * (1 - in_chunk)  # a chunk's tail with what follows it
        + 0.5 * (_before(link) * (1 - _after(link)))[:, None]  # the object of a link
        - 0.5 * _before(link)[None, :]  # a link without its object
        - 1.0 * _before(1 - _above(classes.final, 0.3))[None, :]  # an unlikely last word
        - 3.0 * (_before(pronoun) * _after(finite))[None, :]  # a pronoun without its verb
        - 1.0 * _sum_within(first_verb) * (1 - opens_clause)  # a subject's tail with its verb
        - 1.0 * _sum_within(verb).clamp(max=1) * opens_preposition  # a preposition with a verb
    )


def _above(log_ratio: Tensor, threshold: float) -> Tensor:
    return (4 * (log_ratio - math.log(threshold))).sigmoid()


def _before(words: Tensor) -> Tensor:
    """For each gap, the value of the word before it."""
    return pad(words, (1, 0))


def _after(words: Tensor) -> Tensor:
    return pad(words, (0, 1))


def _sum_within(gaps: Tensor) -> Tensor:
    """For each span, the sum over the gaps between its words."""
    through = gaps.cumsum(0)
    return (through - gaps)[None, :] - through[:, None]
