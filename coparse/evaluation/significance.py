"""Bootstrap intervals over sentences."""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from coparse.evaluation.brackets import SHORT
from coparse.storage.counts import Attachments, Counts

_RESAMPLES = 5_000


class Estimate(NamedTuple):
    """A score with its 95% percentile interval."""

    value: float
    low: float
    high: float


def resample(seeds: Sequence[Sequence[Counts]], metric: str = "sentence_f1") -> np.ndarray:
    """The mean score of these seeds on the sentences themselves, and then on each resample.

    Every system gets the same resamples of a split, so a difference of these arrays is paired.
    """
    is_evalb = metric.startswith("evalb")
    fewest, most = 0 if is_evalb else 2, SHORT if metric.endswith(f"_{SHORT}") else np.inf
    counts = [[c for c in seed if fewest <= c.words <= most] for seed in seeds]
    weights = _weights(len(counts[0]))
    if metric.startswith("sentence"):
        return weights @ np.mean([[c.f1 for c in seed] for seed in counts], 0) / len(counts[0])
    columns = np.array(counts).T
    matched, gold, predicted = columns[4:] if is_evalb else columns[1:4]
    return (200 * (weights @ matched) / np.maximum(weights @ (gold + predicted), 1)).mean(1)


def resample_las(seeds: Sequence[Sequence[Attachments]], treebank: str) -> np.ndarray:
    """The same for LAS on one treebank, whose blocks of sentences are resampled."""
    gold, predicted, _, labelled = np.array(seeds).T
    weights = _weights(len(gold))
    las = (200 * (weights @ labelled) / (weights @ (gold + predicted))).mean(1)
    # Each treebank takes the resamples in another order, so that they are independent.
    return np.r_[las[0], np.roll(las[1:], zlib.crc32(treebank.encode()))]


def estimate(resampled: np.ndarray) -> Estimate:
    return Estimate(float(resampled[0]), *np.percentile(resampled[1:], [2.5, 97.5]).tolist())


@lru_cache(maxsize=4)
def _weights(size: int) -> np.ndarray:
    """How often each sentence is drawn, [1 + resamples, size]."""
    rng = np.random.default_rng(0)
    draws = (np.bincount(rng.choice(size, size), minlength=size) for _ in range(_RESAMPLES))
    return np.array([np.ones(size), *draws])
