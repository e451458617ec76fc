"""Bootstrap intervals over sentences."""

from collections.abc import Sequence

import numpy as np

from coparse.records import Result

_RESAMPLES = 5_000


def sentence_f1s(results: Sequence[Result]) -> np.ndarray:
    """Each scored sentence's F1, averaged over the seeds in `results`."""
    return np.mean([[c.f1 for c in result.counts if c.words > 1] for result in results], axis=0)


def interval(values: np.ndarray) -> tuple[float, float]:
    """The 95% percentile interval of the mean. Pass differences for a paired comparison."""
    rng = np.random.default_rng(0)
    means = [rng.choice(values, len(values)).mean() for _ in range(_RESAMPLES)]
    low, high = np.percentile(means, [2.5, 97.5])
    return float(low), float(high)
