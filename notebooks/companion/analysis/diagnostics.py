"""What a span classifier knows, measured against gold trees after training has ended."""

from collections.abc import Mapping, Sequence
from itertools import product
from statistics import fmean
from typing import Any

from coparse.corpora.treebank import BracketedTree
from coparse.text.sentence import Offsets, Sentence, Span, over_words


def constituents(tree: BracketedTree) -> set[Offsets]:
    """Gold spans of two words or more, counted in a parser's words."""
    spans = over_words(((start, end) for _, start, end in tree.brackets), tree.sentence.words)
    return {(start, end) for start, end in spans if end - start > 1}


def edge_knowledge(
    trees: Sequence[BracketedTree], charts: Mapping[Sentence, Any]
) -> dict[str, float]:
    """How often a constituent outscores a distituent that differs by one word at one edge.

    It is 50 for a classifier that knows nothing of that edge.
    """
    wins: dict[str, list[float]] = {"opening": [], "closing": []}
    for tree in trees:
        gold, scores = constituents(tree), charts[tree.sentence].tolist()
        for (start, end), step in product(gold, (-1, 1)):
            rivals = {"opening": (start + step, end), "closing": (start, end + step)}
            for edge, (i, j) in rivals.items():
                if (i, j) not in gold and 0 <= i < j - 1 < len(tree.sentence):
                    lead = scores[start][end] - scores[i][j]
                    wins[edge].append((lead > 0) + (lead == 0) / 2)
    return {edge: round(100 * fmean(found), 2) for edge, found in wins.items() if found}


def constituent_share(spans: Sequence[Span], gold: Mapping[Sentence, BracketedTree]) -> float:
    """The percentage of these spans that are constituents."""
    hits = (span[1:] in constituents(gold[span.sentence]) for span in spans)
    return round(100 * fmean(hits), 2)
