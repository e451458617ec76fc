"""The trivial baselines and the oracle."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from companion.benchmarks import CTB
from companion.runner import Experiment, Job, Outcome, dev_and_test, parts, score_tokens
from coparse.constituency.cotraining.settings import METHOD_PROFILES
from coparse.evaluation.baselines import BASELINES, baseline_trees
from coparse.settings import Frozen


class BaselineSettings(Frozen, frozen=True):
    max_test_words: Annotated[int, Field(ge=2)] | None = None


def _compute(job: Job[BaselineSettings]) -> Iterator[Outcome]:
    splits = dev_and_test(job.corpus) | parts(job.corpus, "test", job.settings.max_test_words)
    if job.corpus.name in (CTB.corpus, CTB.open_corpus):  # What `overnight` is scored on.
        splits |= parts(job.corpus, "test-subset")
    for seed in job.checkpoints:
        results = [
            score_tokens(system, split, gold, baseline_trees(system, gold, seed))
            for split, gold in splits.items()
            for system in BASELINES
        ]
        yield Outcome(seed, results)


TRIVIAL = Experiment(
    "baselines",
    {
        name: BaselineSettings(max_test_words=p.max_test_words)
        for name, p in METHOD_PROFILES.items()
        if name != "overnight"
    },
    _compute,
)
