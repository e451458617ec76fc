"""How often what a parser is so sure of is right."""

from collections.abc import Iterable

BINS = 10


def tally(judged: Iterable[tuple[float, bool]]) -> list[list[int]]:
    """For each tenth of confidence, its upper end included: how many are right, and of how many."""
    counts = [[0, 0] for _ in range(BINS)]
    for confidence, is_right in judged:
        place = sum(confidence > edge / BINS for edge in range(1, BINS))
        counts[place] = [counts[place][0] + is_right, counts[place][1] + 1]
    return counts
