"""A trained dependency parser: loading, saving and parsing."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, NonNegativeInt

from coparse.corpora.dependency_trees import DependencyTree
from coparse.dependency.biaffine import Biaffine
from coparse.dependency.network import Network, attach
from coparse.dependency.settings import DEPENDENCY, MULTILINGUAL
from coparse.dependency.text import check_words, from_raw, from_tokens
from coparse.dependency.word_encoder import WordEncoder
from coparse.settings import Layers, Precision
from coparse.storage.saved import Saved

Text = str | Sequence[str] | DependencyTree
"""One sentence: a string to tokenise, its tokens, or CoNLL-U."""


class _Config(BaseModel, frozen=True):
    format_version: Literal[1] = 1
    encoder: str
    encoder_revision: str | None
    layers: Layers
    tuned_layers: NonNegativeInt
    relations: tuple[str, ...]


class DependencyParser:
    """A labelled dependency parser. Get one from `DependencyParser.from_pretrained` or `train`."""

    def __init__(self, network: Network) -> None:
        self._network = network

    @classmethod
    def from_pretrained(
        cls,
        folder: str | Path | None = None,
        *,
        device: str = "cpu",
        precision: Precision = "auto",
    ) -> "DependencyParser":
        """Load a saved parser or, without `folder`, the packaged multilingual one."""
        saved = Saved(MULTILINGUAL if folder is None else Path(folder), DEPENDENCY)
        config, weights = saved.read(_Config)
        words = WordEncoder(
            config.encoder,
            config.layers,
            config.tuned_layers,
            precision,
            device,
            config.encoder_revision,
        )
        head = Biaffine(words.lower.hidden_size, len(config.relations)).to(words.lower.device)
        network = Network(words, head, config.relations)
        try:
            network.load(weights)
        except RuntimeError:
            raise saved.damaged() from None
        return cls(network)

    def save_pretrained(self, folder: str | Path) -> None:
        """Write the scorers and any tuned layers. The rest of the encoder is only named."""
        words = self._network.words
        config = _Config(
            encoder=words.lower.name,
            encoder_revision=None if words.lower.is_local else words.lower.revision,
            layers=words.layers,
            tuned_layers=words.tuned_layers,
            relations=self._network.relations,
        )
        Saved(Path(folder), DEPENDENCY).write(config, self._network.weights())

    def parse(self, sentence: Text, language: str = "und") -> DependencyTree:
        """The tree of one sentence. `language` only says how to split a string into words."""
        return self.parse_sents([sentence], language)[0]

    def parse_sents(self, sentences: Iterable[Text], language: str = "und") -> list[DependencyTree]:
        """A tree for each sentence. This is much faster than calling `parse` on each."""
        if isinstance(sentences, str | bytes | DependencyTree):
            raise TypeError("parse_sents takes a list of sentences; pass a single one to parse")
        trees = [_unparsed(text, language, str(n)) for n, text in enumerate(sentences, 1)]
        found = attach([self._network], [tree.words for tree in trees])
        return [tree.with_arcs(*arcs) for tree, arcs in zip(trees, found, strict=True)]


def _unparsed(text: Text, language: str, name: str) -> DependencyTree:
    if isinstance(text, DependencyTree):
        return check_words(text)
    if not isinstance(text, Sequence) or not all(isinstance(token, str) for token in text):
        raise TypeError("a sentence is a string or a list of strings; pass several to parse_sents")
    return from_raw(text, language, name) if isinstance(text, str) else from_tokens(text, name)
