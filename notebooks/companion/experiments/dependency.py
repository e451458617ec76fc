"""A dependency parser's result on one treebank, as a record holds it."""

from collections.abc import Sequence

from companion.records import Result
from coparse.corpora.dependency_trees import DependencyTree
from coparse.evaluation.attachments import attachment_scores, count_attachments
from coparse.evaluation.significance import in_blocks


def score_parses(
    system: str,
    treebank: str,
    gold: Sequence[DependencyTree],
    automatic: Sequence[DependencyTree],
    on_gold_tokens: Sequence[DependencyTree] = (),
    keep_arcs: bool = False,
) -> Result:
    blocks, gold_blocks = in_blocks(count_attachments(gold, automatic)), []
    scores = attachment_scores(blocks)
    if on_gold_tokens:
        gold_blocks = in_blocks(count_attachments(gold, on_gold_tokens))
        scores |= {f"{k}_gold_tokens": v for k, v in attachment_scores(gold_blocks).items()}
    kept = automatic if keep_arcs else ()
    return Result(
        system=system,
        corpus=treebank,
        split="test",
        scores={metric: round(value, 4) for metric, value in scores.items()},
        blocks=blocks,
        gold_token_blocks=gold_blocks,
        arcs=[" ".join(map("{}:{}".format, tree.heads, tree.relations)) for tree in kept],
    )
