"""The paper's main experiment: every stage of its method, scored on the test set."""

from collections.abc import Iterator

from coparse.constituency.cotraining.method import Method
from coparse.constituency.trees import token_spans
from coparse.experiments.runner import Experiment, Job, Outcome, parts, score
from coparse.settings import METHOD_PROFILES, MethodSettings
from coparse.storage.records import Result
from coparse.text.sentence import Sentence

HEADLINE = ("inside", "self-trained", "co-trained")

# Words of the training sentences that the paper draws in Figures 8, 9 and 10.
_DRAWN = (
    {"post", "world-wide", "advanced", "materials"},
    {"新增", "贷款", "十四点四一亿"},
    {"セリヌンティウス", "という", "石工"},
)


def _compute(job: Job[MethodSettings]) -> Iterator[Outcome]:
    splits = parts(job.corpus, job.settings.test_split, job.settings.max_test_words)
    (split, gold), *others = splits.items()
    text = job.corpus.sentences("train")
    example = _example(text)
    method = Method(text, job.settings)
    trained = {
        seed: method.train(seed, checkpoints) for seed, checkpoints in job.checkpoints.items()
    }

    # Encoding the test set's spans is the main cost, so all seeds and stages share one pass.
    stages = {(seed, name): s for seed, t in trained.items() for name, s in t.stages.items()}
    sentences = [text[example], *(tree.sentence for tree in gold)]
    trees = {
        key: dict(zip(sentences, parsed, strict=True))
        for key, parsed in zip(stages, method.parse(list(stages.values()), sentences), strict=True)
    }

    def result(seed: int, name: str, split: str, keep_predictions: bool = False) -> Result:
        parsed = [trees[seed, name][tree.sentence] for tree in splits[split]]
        return score(name, split, splits[split], parsed, keep_predictions)

    for seed, training in trained.items():
        results = [result(seed, name, split, name in HEADLINE) for name in training.stages]
        results += [result(seed, name, part) for part, _ in others for name in HEADLINE]
        details = {
            "slices": training.slices,
            "validation": {str(slices): v for slices, v in training.validation.items()},
            "example": example,
            "example_trees": {
                n: token_spans(text[example], trees[seed, n][text[example]]) for n in HEADLINE
            },
        }
        yield Outcome(seed, results, method.encoder, details)


def _example(text: list[Sentence]) -> int:
    """The paper's sentence if the corpus has it, and otherwise one that is easy to draw."""
    return min(
        range(len(text)),
        key=lambda i: (
            not any(words <= set(text[i].tokens) for words in _DRAWN),
            abs(len(text[i]) - 12),
        ),
    )


METHOD = Experiment("method", METHOD_PROFILES, _compute)
