"""The paper's main experiment: every stage of its method, scored on the test set."""

import math
from collections.abc import Iterator
from typing import Any

from companion.records import Result
from companion.runner import Experiment, Job, Outcome, parts, score, short_split
from coparse.constituency.charts import all_spans, decode
from coparse.constituency.cotraining.classifiers import Stage
from coparse.constituency.cotraining.method import Method, Trained
from coparse.constituency.cotraining.settings import METHOD_PROFILES, MethodSettings
from coparse.constituency.trees import token_spans
from coparse.corpora.catalogue import Corpus
from coparse.corpora.treebank import BracketedTree
from coparse.evaluation.diagnostics import constituent_share, edge_knowledge
from coparse.text.sentence import Offsets, Sentence, Span

HEADLINE = ("inside", "self-trained", "co-trained")
DIAGNOSED = (
    "inside-no-heuristics",
    "self-trained-no-heuristics",
    "outside-self-trained",
    "outside-co-trained",
    "co-trained",
)
_MOST_CURVE_SENTENCES = 100
_Key = tuple[int, str]
"""A seed and a stage."""

# Words of the training sentences that the paper draws in Figures 8, 9 and 10.
_DRAWN = (
    {"post", "world-wide", "advanced", "materials"},
    {"新增", "贷款", "十四点四一亿"},
    {"セリヌンティウス", "という", "石工"},
)


def _compute(job: Job[MethodSettings]) -> Iterator[Outcome]:
    settings, corpus, text = job.settings, job.corpus, job.corpus.sentences("train")
    splits = parts(corpus, settings.test_split, settings.max_test_words)
    test = next(iter(splits))
    # A fine-tuned stage reads every span afresh, so the stages between are scored on fewer.
    curves = test
    if settings.curve_words:
        curves, splits[curves] = _curve_split(corpus, settings.curve_words)
    method, examples = Method(text, settings), _examples(text)
    trained = {seed: method.train(seed, saved) for seed, saved in job.checkpoints.items()}
    stages = {(seed, name): s for seed, t in trained.items() for name, s in t.stages.items()}

    # Encoding the test set's spans is the main cost, so all seeds and stages share one pass.
    on_test = {key: s for key, s in stages.items() if curves == test or key[1] in HEADLINE}
    sentences = [*(text[i] for i in examples), *(tree.sentence for tree in splits[test])]
    scored = {}
    if curves != test:
        scored[curves] = _Scored(method, stages, [tree.sentence for tree in splits[curves]])
    scored[test] = _Scored(method, on_test, sentences, trees_only=curves != test)

    def result(seed: int, name: str, split: str) -> Result:
        parsed = scored.get(split, scored[test]).parses((seed, name), splits[split])
        return score(name, split, splits[split], parsed, split == test and name in HEADLINE)

    for seed, training in trained.items():
        results = [
            result(seed, name, split)
            for split in splits
            for name in (training.stages if split == curves else HEADLINE)
        ]
        first, last = (scored[test].trees[seed, name] for name in ("inside", "co-trained"))
        example = min(examples, key=lambda i: first[text[i]] == last[text[i]])
        drawn = {name: scored[test].trees[seed, name][text[example]] for name in HEADLINE}
        details = {
            "slices": training.slices,
            "validation": {str(slices): v for slices, v in training.validation.items()},
            "example": example,
            "example_trees": {name: token_spans(text[example], t) for name, t in drawn.items()},
        } | _diagnosis(training, seed, scored[curves], corpus, (curves, splits[curves]))
        yield Outcome(seed, results, method.encoder, details)


def _curve_split(corpus: Corpus, most_words: int) -> tuple[str, list[BracketedTree]]:
    name, trees = short_split(corpus, "dev", most_words)
    stride = math.ceil(len(trees) / _MOST_CURVE_SENTENCES)
    return (name, trees) if stride == 1 else (f"dev-subset-{most_words}", trees[::stride])


def stages_on_dev(job: Job[MethodSettings], reading: str) -> Iterator[Outcome]:
    """The three stages on short dev sentences, under the name of this reading of the paper."""
    split, gold = dev = short_split(job.corpus, "dev", job.settings.curve_words)
    method = Method(job.corpus.sentences("train"), job.settings)
    for seed, checkpoints in job.checkpoints.items():
        training = method.train(seed, checkpoints)
        stages = {(seed, name): stage for name, stage in training.stages.items()}
        scored = _Scored(method, stages, [tree.sentence for tree in gold])
        results = [
            score(f"{reading}-{name}", split, gold, scored.parses((seed, name), gold))
            for name in HEADLINE
        ]
        details = _diagnosis(training, seed, scored, job.corpus, dev)
        yield Outcome(seed, results, method.encoder, details)


def _diagnosis(
    training: Trained,
    seed: int,
    scored: "_Scored",
    corpus: Corpus,
    split: tuple[str, list[BracketedTree]],
) -> dict[str, Any]:
    """What the classifiers know of the split's phrases, and how right their confident sets were."""
    gold = {tree.sentence: tree for tree in corpus.splits["train"]}
    return {
        "curves": split[0],
        "edges": {
            name: edge_knowledge(split[1], scored.by_span((seed, name))) for name in DIAGNOSED
        },
        "confident": {
            name: [constituent_share(spans, gold) for spans in (e.constituents, e.distituents)]
            for name, e in training.confident.items()
        },
    }


class _Scored:
    """Some stages' scores and trees for some sentences."""

    def __init__(
        self,
        method: Method,
        stages: dict[_Key, Stage],
        sentences: list[Sentence],
        trees_only: bool = False,
    ) -> None:
        if trees_only:
            parsed = method.parse(list(stages.values()), sentences)
        else:
            self._spans = all_spans(sentences)
            found = method.scores(list(stages.values()), self._spans)
            self._scores = dict(zip(stages, found, strict=True))
            parsed = [decode(sentences, scores) for scores in found]
        self.trees = {
            key: dict(zip(sentences, trees, strict=True))
            for key, trees in zip(stages, parsed, strict=True)
        }

    def parses(self, key: _Key, gold: list[BracketedTree]) -> list[list[Offsets]]:
        return [self.trees[key][tree.sentence] for tree in gold]

    def by_span(self, key: _Key) -> dict[Span, float]:
        return dict(zip(self._spans, self._scores[key].tolist(), strict=True))


def _examples(text: list[Sentence]) -> list[int]:
    """Sentences to draw: the paper's if the corpus has it, then short ones without figures.

    A run draws the first that its stages parse differently.
    """

    def rank(i: int) -> tuple[bool, bool, int]:
        tokens = text[i].tokens
        is_the_papers = any(words <= set(tokens) for words in _DRAWN)
        has_figures = any(map(str.isdigit, "".join(tokens)))
        return not is_the_papers, has_figures, abs(len(text[i]) - 10)

    return sorted(range(len(text)), key=rank)[:6]


METHOD = Experiment("method", METHOD_PROFILES, _compute)
