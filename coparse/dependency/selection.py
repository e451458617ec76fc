"""Which sentences to correct next: those with the most doubt, about words not yet covered."""

import heapq
from collections import defaultdict
from collections.abc import Sequence

from coparse.corpora.dependency_trees import DependencyTree

_OVERHEAD = 5
"""What a sentence costs beyond its words. Without it, fragments would win."""


def most_useful(parsed: Sequence[DependencyTree], count: int) -> list[int]:
    """The places of the best `count` of these trees, which have confidences, best first.

    A word, or a kind of arc, is worth the errors expected of it in the whole text, and half as
    much each time that a chosen sentence has it.
    """
    worth: dict[object, float] = defaultdict(float)
    contents = []
    for tree in parsed:
        contents.append(kinds := _kinds(tree))
        for of_word, confidence in zip(kinds, tree.confidence, strict=True):
            for kind in of_word:
                worth[kind] += 1 - confidence
    worth = {kind: errors**0.5 for kind, errors in worth.items()}

    def cost(i: int) -> float:
        doubts: dict[object, float] = {}
        for of_word, confidence in zip(contents[i], parsed[i].confidence, strict=True):
            doubts |= {kind: max(doubts.get(kind, 0), 1 - confidence) for kind in of_word}
        gain = sum(worth[kind] * doubt for kind, doubt in doubts.items())
        return -gain / (len(contents[i]) + _OVERHEAD)

    # Worth only falls, so a sentence that still leads when it is weighed again is the best.
    queue = sorted((cost(i), i) for i in range(len(parsed)))
    chosen: list[int] = []
    while queue and len(chosen) < count:
        stale, i = heapq.heappop(queue)
        if (fresh := cost(i)) > stale:
            heapq.heappush(queue, (fresh, i))
            continue
        chosen.append(i)
        for kind in {kind for of_word in contents[i] for kind in of_word}:
            worth[kind] /= 2
    return chosen


def _kinds(tree: DependencyTree) -> list[tuple[object, ...]]:
    tags = ("", *tree.tags)
    arcs = enumerate(zip(tree.words, tree.heads, tree.relations, strict=True), 1)
    return [
        (word.lower(), (tags[i], relation, tags[head], head < i))
        for i, (word, head, relation) in arcs
    ]
