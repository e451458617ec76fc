"""Trees that need no training, over the words that scoring counts."""

import random
from collections.abc import Callable, Sequence

from companion.analysis.crossing import crosses
from coparse.corpora.treebank import BracketedTree
from coparse.evaluation.brackets import gold_spans
from coparse.text.sentence import Offsets

BASELINES = ("left-branching", "right-branching", "balanced", "random", "oracle")


def baseline_trees(name: str, trees: Sequence[BracketedTree], seed: int) -> list[list[Offsets]]:
    """Token offsets for each tree. Only `oracle`, a reference row, reads the gold brackets."""
    rng = random.Random(seed)
    return [_baseline(name, tree, rng) for tree in trees]


def _baseline(name: str, tree: BracketedTree, rng: random.Random) -> list[Offsets]:
    def gold_split(start: int, end: int) -> int:
        gold = gold_spans(tree)
        return next(
            k
            for k in range(start + 1, end)
            if not crosses((start, k), gold) and not crosses((k, end), gold)
        )

    splits: dict[str, Callable[[int, int], int]] = {
        "left-branching": lambda start, end: end - 1,
        "right-branching": lambda start, end: start + 1,
        "balanced": lambda start, end: (start + end) // 2,
        "random": lambda start, end: rng.randrange(start + 1, end),
        "oracle": gold_split,
    }
    spans, pending = [], [(0, len(tree.scored))]
    while pending:
        start, end = pending.pop()
        if end - start > 1:
            spans.append((tree.scored[start], tree.scored[end - 1] + 1))
            k = splits[name](start, end)
            pending += [(k, end), (start, k)]
    return spans
