"""A trained parser: loading, saving and parsing."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import numpy as np
from pydantic import BaseModel

from coparse.constituency.cyk import best_trees
from coparse.constituency.student.network import Student, student_charts
from coparse.constituency.student.word_vectors import WordVectors
from coparse.constituency.trees import build_tree, token_spans
from coparse.encoder import Encoder
from coparse.errors import CoparseError
from coparse.settings import Layers, Precision
from coparse.storage.files import WEIGHTS
from coparse.storage.saved import Saved
from coparse.text.sentence import Offsets, Sentence
from coparse.text.tokenizer import as_sentence

if TYPE_CHECKING:
    from nltk import Tree

PACKAGED, STEM = WEIGHTS / "english", "parser"
_SENTENCES_A_CHUNK = 256

Text = str | Sequence[str]
"""One sentence: a string to tokenise, or its tokens."""


class _Config(BaseModel, frozen=True):
    format_version: Literal[1] = 1
    language: str
    encoder: str
    encoder_revision: str | None
    layers: Layers


@dataclass(frozen=True)
class SpanScores:
    """`scores[i, j]` is the log-odds that `words[i:j]` is a constituent, NaN unless j >= i + 2.

    `words` leaves out punctuation.
    """

    words: list[str]
    scores: np.ndarray


class Parser:
    """An unlabelled constituency parser. Get one from `Parser.from_pretrained`."""

    def __init__(self, word_vectors: WordVectors, student: Student, language: str) -> None:
        self._word_vectors = word_vectors
        self._student = student
        self.language = language

    @classmethod
    def from_pretrained(
        cls,
        folder: str | Path | None = None,
        *,
        device: str = "cpu",
        precision: Precision = "auto",
    ) -> "Parser":
        """Load a saved parser or, without `folder`, the English one that comes with coparse."""
        saved = Saved(PACKAGED if folder is None else Path(folder), STEM)
        config, weights = saved.read(_Config)
        try:
            mean, spread = weights.pop("mean"), weights.pop("spread")
            student = Student.from_weights(weights)
        except (KeyError, RuntimeError):
            raise saved.damaged() from None
        encoder = Encoder(config.encoder, config.layers, precision, device, config.encoder_revision)
        if len(mean) != len(encoder.layers) * encoder.hidden_size:
            raise CoparseError(f"{saved.weights}: was not trained with {config.encoder}")
        return cls(WordVectors(encoder, mean, spread), student, config.language)

    def save_pretrained(self, folder: str | Path) -> None:
        """Write the student and the name of its encoder, whose weights are not copied."""
        vectors, encoder = self._word_vectors, self._word_vectors.encoder
        config = _Config(
            language=self.language,
            encoder=encoder.name,
            encoder_revision=None if encoder.is_local else encoder.revision,
            layers=encoder.asked_layers,
        )
        weights = {"mean": vectors.mean, "spread": vectors.spread, **self._student.state_dict()}
        Saved(Path(folder), STEM).write(config, weights)

    def parse(self, sentence: Text) -> "Tree":
        """The tree of one sentence, given as a string or as a list of tokens."""
        return self.parse_sents([sentence])[0]

    def parse_sents(self, sentences: Iterable[Text]) -> list["Tree"]:
        """A tree for each sentence. This is much faster than calling `parse` on each."""
        if isinstance(sentences, str | bytes):
            raise TypeError("parse_sents takes a list of sentences; pass a single one to parse")
        checked = [as_sentence(sentence) for sentence in sentences]
        return list(map(build_tree, checked, parse_spans(self, checked)))

    def span_scores(self, sentence: Text) -> SpanScores:
        """The chart that `parse` decodes."""
        checked = as_sentence(sentence)
        chart = student_charts([self._student], self._word_vectors.for_parsing([checked]))[0]
        is_span = np.triu(np.ones(chart.shape, dtype=bool), 2)
        words = [checked.word(i) for i in range(len(checked))]
        return SpanScores(words, np.where(is_span, chart.numpy(), np.nan))


def parse_spans(parser: Parser, sentences: Sequence[Sentence]) -> list[list[Offsets]]:
    """Each sentence's tree, as token offsets."""
    trees = []
    for first in range(0, len(sentences), _SENTENCES_A_CHUNK):
        encoded = parser._word_vectors.for_parsing(sentences[first : first + _SENTENCES_A_CHUNK])
        trees += best_trees(student_charts([parser._student], encoded))
    return [token_spans(*pair) for pair in zip(sentences, trees, strict=True)]
