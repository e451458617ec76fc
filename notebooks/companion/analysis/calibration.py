"""How often what a parser is so sure of is right."""

from collections.abc import Iterable
from operator import eq

from coparse.corpora.dependency_trees import DependencyTree, universal

BINS = 10


def judged(gold: DependencyTree, parsed: DependencyTree) -> list[tuple[float, bool]]:
    """Each word's confidence, and whether its arc is right, as LAS counts it."""
    ours, theirs = (zip(t.heads, map(universal, t.relations), strict=True) for t in (gold, parsed))
    return list(zip(parsed.confidence, map(eq, ours, theirs), strict=True))


def tally(verdicts: Iterable[tuple[float, bool]]) -> list[list[int]]:
    """For each tenth of confidence, its upper end included: how many are right, and of how many."""
    counts = [[0, 0] for _ in range(BINS)]
    for confidence, is_right in verdicts:
        place = sum(confidence > edge / BINS for edge in range(1, BINS))
        counts[place] = [counts[place][0] + is_right, counts[place][1] + 1]
    return counts
