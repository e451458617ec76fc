"""The student's input: a standardised vector for each token, from one pass over its sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor

from coparse.encoder import Encoder, String, fastest_precision
from coparse.feature_cache import cached_features
from coparse.progress import progress
from coparse.sentence import Sentence

_SENTENCES_A_CHUNK = 250
_SENTENCES_MEASURED = 400
# RoBERTa has a few huge coordinates, which would otherwise swamp the rest.
_CLIP = 5


class Encoded(NamedTuple):
    sentence: Sentence
    vectors: Tensor
    """[tokens + 2, layers * hidden]: the first and last rows are the delimiters'."""

    @property
    def word_vectors(self) -> Tensor:
        return self.vectors[[position + 1 for position in self.sentence.words]]


@dataclass(frozen=True)
class WordVectors:
    encoder: Encoder
    mean: Tensor
    spread: Tensor

    @classmethod
    def measure(cls, encoder: Encoder, sentences: Sequence[Sentence]) -> "WordVectors":
        sample = _cached(encoder, sentences[:_SENTENCES_MEASURED])
        tokens = torch.cat([_rows(vectors)[1:-1] for vectors in sample])
        return cls(encoder, tokens.mean(0), tokens.std(0) + 1e-3)

    def for_parsing(self, sentences: Sequence[Sentence]) -> list[Encoded]:
        """Leaves no trace of the text on disk."""
        found = dict(self.encoder.encode([_string(sentence) for sentence in sentences]))
        return [Encoded(s, self._standardise(found[i])) for i, s in enumerate(sentences)]

    def for_training(self, sentences: Sequence[Sentence]) -> list[Encoded]:
        """Cached, and in the precision that this processor trains fastest in."""
        dtype = torch.bfloat16 if fastest_precision(torch.device("cpu")) == "bf16" else torch.float
        ordered, found = sorted(set(sentences), key=lambda s: (len(s.tokens), s.tokens)), {}
        for first in progress(range(0, len(ordered), _SENTENCES_A_CHUNK), "encoding sentences"):
            chunk = ordered[first : first + _SENTENCES_A_CHUNK]
            for sentence, vectors in zip(chunk, _cached(self.encoder, chunk), strict=True):
                found[sentence] = self._standardise(vectors).to(dtype)
        return [Encoded(sentence, found[sentence]) for sentence in sentences]

    def _standardise(self, vectors: Tensor) -> Tensor:
        return ((_rows(vectors) - self.mean) / self.spread).clamp(-_CLIP, _CLIP)


def _string(sentence: Sentence) -> String:
    """A cased encoder splits capitals into many meaningless pieces, so shouting is undone."""
    if "".join(sentence.tokens).isupper():
        return (sentence.tokens[0].capitalize(), *(token.lower() for token in sentence.tokens[1:]))
    return sentence.tokens


def _cached(encoder: Encoder, sentences: Sequence[Sentence]) -> list[Tensor]:
    flat = cached_features(encoder, "tokens", list(map(_string, sentences)), encoder.encode)
    return [vectors.view(len(encoder.layers), -1, encoder.hidden_size) for vectors in flat]


def _rows(vectors: Tensor) -> Tensor:
    return vectors.transpose(0, 1).flatten(1).float()
