"""A trained parser: loading, saving and parsing."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import numpy as np
from pydantic import BaseModel

from coparse.constituency.cotraining.scorer import CoTrainedScorer
from coparse.constituency.cyk import best_trees
from coparse.constituency.student.scorer import StudentScorer
from coparse.constituency.trees import build_tree, token_spans
from coparse.settings import Precision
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


_SCORERS: dict[str, type[StudentScorer | CoTrainedScorer]] = {
    "student": StudentScorer,
    "co-trained": CoTrainedScorer,
}


class _Header(BaseModel, frozen=True):
    """What every kind of saved parser's description has."""

    format_version: Literal[1, 2]
    system: Literal["student", "co-trained"] = "student"
    language: str


@dataclass(frozen=True)
class SpanScores:
    """`scores[i, j]` is the log-odds that `words[i:j]` is a constituent, NaN unless j >= i + 2.

    `words` leaves out punctuation.
    """

    words: list[str]
    scores: np.ndarray


class Parser:
    """An unlabelled constituency parser. Get one from `Parser.from_pretrained`."""

    def __init__(self, scorer: StudentScorer | CoTrainedScorer, language: str) -> None:
        self._scorer = scorer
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
        header = saved.describe(_Header)
        return cls(_SCORERS[header.system].load(saved, precision, device), header.language)

    def save_pretrained(self, folder: str | Path) -> None:
        """Write what was trained, and the name of the encoder, whose own weights are not copied."""
        Saved(Path(folder), STEM).write(*self._scorer.stored(self.language))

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
        """The scores that `parse` chooses by."""
        checked = as_sentence(sentence)
        chart = self._scorer.log_odds(self._scorer.charts([checked])[0])
        is_span = np.triu(np.ones(chart.shape, dtype=bool), 2)
        words = [checked.word(i) for i in range(len(checked))]
        return SpanScores(words, np.where(is_span, chart.numpy(), np.nan))


def parse_spans(parser: Parser, sentences: Sequence[Sentence]) -> list[list[Offsets]]:
    """Each sentence's tree, as token offsets."""
    trees = []
    for first in range(0, len(sentences), _SENTENCES_A_CHUNK):
        trees += best_trees(parser._scorer.charts(sentences[first : first + _SENTENCES_A_CHUNK]))
    return [token_spans(*pair) for pair in zip(sentences, trees, strict=True)]
