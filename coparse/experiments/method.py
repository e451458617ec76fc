"""The paper's main experiment: every stage of its method, scored on the test set."""

from collections.abc import Iterator

from coparse.constituency.method import Method
from coparse.constituency.trees import token_spans
from coparse.experiments.runner import Experiment, Job, Outcome, score, short_split
from coparse.sentence import Sentence
from coparse.settings import METHOD_PROFILES, MethodSettings

HEADLINE = ("inside", "self-trained", "co-trained")

# Words of the training sentence that the paper draws in Figure 8.
_FIGURE_8 = {"post", "world-wide", "advanced", "materials"}


def _compute(job: Job[MethodSettings]) -> Iterator[Outcome]:
    split, gold = short_split(job.corpus, "test", job.settings.max_test_words)
    text = job.corpus.sentences("train")
    example = _example(text)
    method = Method(text, job.settings)
    trained = {
        seed: method.train(seed, checkpoints) for seed, checkpoints in job.checkpoints.items()
    }

    # Encoding the test set's spans is the main cost, so all seeds and stages share one pass.
    stages = {(seed, name): s for seed, t in trained.items() for name, s in t.stages.items()}
    parsed = method.parse(list(stages.values()), [text[example], *(g.sentence for g in gold)])
    trees = dict(zip(stages, parsed, strict=True))

    for seed, training in trained.items():
        results = [
            score(name, split, gold, trees[seed, name][1:], keep_predictions=name in HEADLINE)
            for name in training.stages
        ]
        details = {
            "slices": training.slices,
            "validation": {str(slices): v for slices, v in training.validation.items()},
            "example": example,
            "example_trees": {n: token_spans(text[example], trees[seed, n][0]) for n in HEADLINE},
        }
        yield Outcome(seed, results, method.encoders[0], details)


def _example(text: list[Sentence]) -> int:
    """The paper's sentence if the corpus has it, and otherwise one that is easy to draw."""
    return min(
        range(len(text)),
        key=lambda i: (not set(text[i].tokens) >= _FIGURE_8, abs(len(text[i]) - 12)),
    )


METHOD = Experiment("method", METHOD_PROFILES, _compute)
