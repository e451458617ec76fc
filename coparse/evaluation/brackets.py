"""Bracket scores: sentence and corpus F1 after Kim et al. (2019), EVALB, and labelled F1."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean

from coparse.corpora.treebank import Bracket, BracketedTree, category
from coparse.storage.counts import Counts, f1_of
from coparse.text.sentence import Offsets, over_words

SHORT = 10
"""The longest sentence, in words, that the `_10` scores count."""


def gold_spans(tree: BracketedTree) -> list[Offsets]:
    return over_words(((start, end) for _, start, end in tree.brackets), tree.scored)


def count(
    gold: Sequence[Offsets], predicted: Sequence[Offsets], words: int, collapse_unary: bool = True
) -> Counts:
    """Compare two trees, given as word offsets with the whole sentence last.

    `collapse_unary` keeps one bracket of each unary chain and none over a single word, which is
    how the paper prepares a treebank (section 4.3).
    """
    if collapse_unary:
        gold, predicted = (list(dict.fromkeys(_wide(spans))) for spans in (gold, predicted))
    # Kim et al. drop only the last span, so a unary chain at the root leaves one behind.
    gold_set, predicted_set = (set(_wide(spans)[:-1]) for spans in (gold, predicted))
    evalb_matched = (Counter(gold) & Counter(predicted)).total()
    return Counts(
        words,
        *(len(gold_set & predicted_set), len(gold_set), len(predicted_set)),
        *(evalb_matched, len(gold), len(predicted)),
    )


def count_tree(tree: BracketedTree, predicted: Iterable[Offsets]) -> Counts:
    """Compare a treebank's tree with predicted token offsets, given in any order.

    Kim et al.'s script, which gave the published figures, keeps the gold tree's unary chains.
    """
    spans = sorted(dict.fromkeys(over_words(predicted, tree.scored)), key=lambda s: s[1] - s[0])
    kim, evalb = (count(gold_spans(tree), spans, len(tree.scored), c) for c in (False, True))
    return Counts(*kim[:4], *evalb[4:])


def count_labelled(tree: BracketedTree, predicted: Iterable[tuple[str, Offsets]]) -> Counts:
    """Compare a treebank's tree with predicted labels and their token offsets."""
    found = (Bracket(label, *span) for label, span in predicted)
    gold, ours = (Counter(on_words(side, tree.scored, 2)) for side in (tree.brackets, found))
    return count_matches(gold, ours, len(tree.scored))


def count_matches(gold: Counter[Bracket], predicted: Counter[Bracket], words: int) -> Counts:
    return Counts(words, *2 * ((gold & predicted).total(), gold.total(), predicted.total()))


def on_words(brackets: Iterable[Bracket], words: Sequence[int], fewest: int = 1) -> list[Bracket]:
    """Those over `fewest` words or more, as word offsets, and without their function tags."""
    return [
        Bracket(category(bracket.label), start, end)
        for bracket in brackets
        for start, end in over_words([bracket[1:]], words)
        if end - start >= fewest
    ]


def scores(counts: Sequence[Counts]) -> dict[str, float]:
    """Every score, from 0 to 100. A score with no sentence to count is left out."""
    short = _scores([sentence for sentence in counts if sentence.words <= SHORT])
    return _scores(counts) | {f"{metric}_{SHORT}": value for metric, value in short.items()}


def labeled_scores(counts: Sequence[Counts]) -> dict[str, float]:
    """For counts in which a match needs the right label too."""
    return {"labeled_f1": round(Counts(*map(sum, zip(*counts, strict=True))).f1, 4)}


def _scores(counts: Sequence[Counts]) -> dict[str, float]:
    parsed = [sentence for sentence in counts if sentence.words > 1]
    if not parsed:
        return {}
    kim, evalb = (Counts(*map(sum, zip(*group, strict=True))) for group in (parsed, counts))
    return {
        "sentence_f1": fmean(sentence.f1 for sentence in parsed),
        "corpus_f1": kim.f1,
        "evalb_f1": f1_of(evalb.evalb_matched, evalb.evalb_gold, evalb.evalb_predicted),
        "evalb_precision": 100 * evalb.evalb_matched / max(evalb.evalb_predicted, 1),
        "evalb_recall": 100 * evalb.evalb_matched / max(evalb.evalb_gold, 1),
    }


def _wide(spans: Iterable[Offsets]) -> list[Offsets]:
    return [(start, end) for start, end in spans if end - start > 1]
