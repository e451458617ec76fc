"""The parsers that come with coparse, scored on text that they were not trained on.

New weights are new settings, so no record outlives the parser that it describes.
"""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import Any

from companion.experiments.demonstration import load_dependency_parser, load_parser
from companion.experiments.wide import PackagedSettings, packaged_wide
from companion.plan import Plan
from companion.records import Record, Result
from companion.runner import Experiment, Job, Outcome, run
from companion.scoring import score, score_tokens
from coparse.constituency.cyk import best_trees
from coparse.constituency.packaged import ENGLISH, FAST, STEM, TRANSFERRED
from coparse.constituency.parser import Parser, analyse, encoder_of, scorer_of
from coparse.constituency.trees import Analysis
from coparse.corpora.treebank import BracketedTree
from coparse.dependency.settings import DEPENDENCY, MULTILINGUAL
from coparse.evaluation.baselines import baseline_trees
from coparse.evaluation.brackets import count_labelled, crosses, gold_spans, labeled_scores
from coparse.evaluation.calibration import tally
from coparse.storage.saved import Saved
from coparse.text.sentence import over_words

_SAVED = {
    "packaged": Saved(ENGLISH, STEM),
    "fast": Saved(FAST, STEM),
    "transferred": Saved(TRANSFERRED, STEM),
    "phrases": Saved(MULTILINGUAL, DEPENDENCY),
}
_BONUS = 8.0
"""What a span gains in the student's chart by being a phrase too, in log-odds."""


def packaged(system: str) -> Experiment[PackagedSettings]:
    """`smoke` downloads nothing, so it scores a tiny parser in the packaged one's place."""
    real = PackagedSettings(weights_sha256=_SAVED[system].digest())
    profiles = dict.fromkeys(("quick", "laptop", "paper"), real)
    profiles["smoke"] = PackagedSettings(weights_sha256="")
    return Experiment(system, profiles, partial(_compute, system=system), is_cheap=True)


def multilingual_record() -> Record:
    return run(packaged_wide(), Plan(corpus="ud"))[0]


@cache
def _parser(system: str, is_real: bool) -> Parser:
    if system == "phrases":
        return Parser(load_dependency_parser("laptop" if is_real else "smoke"), "und")
    return Parser.from_pretrained(_SAVED[system].folder) if is_real else load_parser("smoke")


def _compute(job: Job[PackagedSettings], system: str) -> Iterator[Outcome]:
    is_real, corpus = bool(job.settings.weights_sha256), job.corpus
    # Keyaki's dev set is as large as all the other corpora's sets together.
    skipped = ("train", "test-subset", *["dev"] * (corpus.name == "keyaki"))
    splits = {name: trees for name, trees in corpus.splits.items() if name not in skipped}
    parser, results = _parser(system, is_real), []
    sentences = list({tree.sentence: None for trees in splits.values() for tree in trees})
    parsed = dict(zip(sentences, analyse(parser, sentences, confidence=True), strict=True))
    for split, gold in splits.items():
        found = [parsed[tree.sentence] for tree in gold]
        results.append(score_tokens(system, split, gold, [analysis.spans for analysis in found]))
        if corpus.name == "ewt":  # Other corpora have a baselines experiment.
            for name in ("right-branching", "oracle"):
                results.append(score_tokens(name, split, gold, baseline_trees(name, gold, 0)))
        if system == "phrases" and corpus.name in ("ptb", "ptb-sample", "embedded"):
            results.append(_labelled(split, gold, found))
        if system == "phrases" and split == "dev":
            results.append(_joined(_parser("transferred", is_real), gold, found))
    test = [(tree, parsed[tree.sentence]) for tree in splits.get("test", [])]  # EWT has none.
    details = {"confidence": _confidence(test), "determiners": _determiners(test)} if test else {}
    for seed in job.checkpoints:
        yield Outcome(seed, results, encoder_of(parser), details)


def _labelled(split: str, gold: Sequence[BracketedTree], found: Sequence[Analysis]) -> Result:
    counts = [
        count_labelled(tree, zip(analysis.labels or [], analysis.spans, strict=True))
        for tree, analysis in zip(gold, found, strict=True)
    ]
    scores = labeled_scores(counts)
    return Result(system="phrases-labelled", split=split, scores=scores, counts=counts)


def _joined(student: Parser, gold: Sequence[BracketedTree], phrases: Sequence[Analysis]) -> Result:
    charts = [chart.clone() for chart in scorer_of(student).charts([t.sentence for t in gold])]
    for chart, analysis in zip(charts, phrases, strict=True):
        for span in set(over_words(analysis.spans, analysis.sentence.words)):
            chart[span] += _BONUS
    return score("joined", "dev", gold, best_trees(charts))


def _confidence(parses: Sequence[tuple[BracketedTree, Analysis]]) -> dict[str, Any]:
    """A flat treebank lacks many a sound bracket, so those that cross none are counted too."""
    in_gold, uncrossed = [], []
    for tree, analysis in parses:
        gold = set(gold_spans(tree))
        for span, confidence in zip(analysis.spans, analysis.confidence or [], strict=True):
            for start, end in over_words([span], tree.scored):
                if 1 < end - start < len(tree.scored):
                    in_gold.append((confidence, (start, end) in gold))
                    uncrossed.append((confidence, not crosses((start, end), gold)))
    return {"in_gold": tally(in_gold), "uncrossed": tally(uncrossed)}


def _determiners(parses: Sequence[tuple[BracketedTree, Analysis]]) -> list[int]:
    """How often a determiner is joined to an adjective ahead of their noun, and of how many."""
    joined = [
        (i, i + 2) in analysis.spans
        for tree, analysis in parses
        for i in range(len(tree.tags))
        if [tag[:2] for tag in tree.tags[i : i + 3]] == ["DT", "JJ", "NN"]
    ]
    return [sum(joined), len(joined)]


PACKAGED = [packaged(system) for system in _SAVED]
