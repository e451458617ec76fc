"""What a span classifier knows, measured against gold trees after training has ended."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from coparse.corpora.treebank import BracketedTree
from coparse.text.sentence import Offsets, Sentence, Span, over_words


def constituents(tree: BracketedTree) -> set[Offsets]:
    """Gold spans of two words or more, counted in a parser's words."""
    spans = over_words(((start, end) for _, start, end in tree.brackets), tree.sentence.words)
    return {(start, end) for start, end in spans if end - start > 1}


def edge_knowledge(
    trees: Sequence[BracketedTree], scores: Mapping[Span, float]
) -> dict[str, float]:
    """How often a constituent outscores a distituent that differs by one word at one edge.

    It is 50 for a classifier that knows nothing of that edge.
    """
    wins: dict[str, list[float]] = {"opening": [], "closing": []}
    for tree in trees:
        gold, sentence = constituents(tree), tree.sentence
        for start, end in gold:
            score = scores[Span(sentence, start, end)]
            for step in (-1, 1):
                for edge, moved in zip(
                    wins, [(start + step, end), (start, end + step)], strict=True
                ):
                    if moved not in gold and (rival := Span(sentence, *moved)) in scores:
                        wins[edge].append((score > scores[rival]) + (score == scores[rival]) / 2)
    return {edge: round(100 * fmean(found), 2) for edge, found in wins.items() if found}


def constituent_share(spans: Sequence[Span], gold: Mapping[Sentence, BracketedTree]) -> float:
    """The percentage of these spans that are constituents."""
    hits = (span[1:] in constituents(gold[span.sentence]) for span in spans)
    return round(100 * fmean(hits), 2)
