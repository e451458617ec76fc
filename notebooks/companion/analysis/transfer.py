"""Section 4.3's three measures of how near a test language is to what the parser has seen."""

from collections.abc import Collection, Sequence
from importlib.metadata import distribution

import numpy as np

from companion.ud_languages import LANGUAGES
from coparse.corpora.dependency_trees import DependencyTree
from coparse.encoder import Encoder


def piece_types(encoder: Encoder, trees: Sequence[DependencyTree]) -> set[int]:
    words = {word for tree in trees for word in tree.words}
    return {piece for word in words for piece in encoder.pieces(word)}


def vocabulary_overlap(test_types: set[int], training_types: set[int]) -> float:
    """Tau: the percentage of the test set's kinds of piece that the parser was trained on."""
    return 100 * len(test_types & training_types) / len(test_types)


def unsegmented_score(encoder: Encoder, trees: Sequence[DependencyTree]) -> float:
    """Eta: words for each 100 pieces."""
    counts = [len(encoder.pieces(word)) for tree in trees for word in tree.words]
    return 100 * len(counts) / sum(counts)


def syntactic_similarity(languages: Collection[str], others: Collection[str]) -> dict[str, float]:
    """Sigma: each language's mean cosine with `others`, over URIEL's syntactic features.

    These are the vectors that lang2vec calls syntax_knn. Its file is read directly, since importing
    it needs pkg_resources, which setuptools no longer has.
    """
    path = distribution("lang2vec").locate_file("lang2vec/data/feature_predictions.npz")
    with np.load(str(path)) as uriel:
        features = uriel["data"][:, np.char.startswith(uriel["feats"], "S_"), 0]
        codes = uriel["langs"].tolist()

    def directions(names: Collection[str]) -> np.ndarray:
        vectors = features[[codes.index(LANGUAGES[name].iso) for name in names]]
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    cosines = directions(languages) @ directions(others).T
    return dict(zip(languages, (100 * cosines.mean(1)).tolist(), strict=True))
