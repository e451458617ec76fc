"""Scoring one file of bracketed trees against another."""

from pathlib import Path

from coparse.corpora.treebank import BracketedTree, read_trees
from coparse.errors import CoparseError
from coparse.evaluation.brackets import count, gold_spans, scores
from coparse.text.lines import name_of, read_lines
from coparse.text.sentence import is_punctuation, normalise, over_words


def evaluate_files(gold_path: Path, predicted_path: Path, encoding: str) -> dict[str, float]:
    gold, predicted = (
        read_trees(read_lines(path, encoding), name_of(path))
        for path in (gold_path, predicted_path)
    )
    # Deleting punctuation creates unary chains, whose number depends on where a parser hung the
    # marks. So they are collapsed with it; gold without any is scored as it stands, like EVALB.
    collapse_unary = any(len(tree.scored) < len(tree.tokens) for tree in gold)
    counts = []
    for number, (expected, found) in enumerate(zip(gold, predicted, strict=False), 1):
        words = _align(expected, found)
        if words is None:
            raise CoparseError(
                f"{name_of(predicted_path)}, line {found.line}: the words of sentence {number} "
                f"differ from those of {name_of(gold_path)}, line {expected.line}"
            )
        spans = over_words(((start, end) for _, start, end in found.brackets), words)
        counts.append(count(gold_spans(expected), spans, len(words), collapse_unary))
    if len(gold) != len(predicted):
        path, trees = (gold_path, gold) if len(gold) > len(counts) else (predicted_path, predicted)
        raise CoparseError(
            f"{name_of(path)}, line {trees[len(counts)].line}: sentence {len(counts) + 1} has no "
            f"counterpart ({len(gold)} gold trees, {len(predicted)} predicted)"
        )
    if not (result := scores(counts)):
        raise CoparseError(f"{name_of(gold_path)}: no sentence of two words or more to score")
    return result


def _align(gold: BracketedTree, predicted: BracketedTree) -> list[int] | None:
    """Where gold's scored words stand in `predicted`. Either side may lack punctuation."""
    expected, found = (list(map(normalise, tree.tokens)) for tree in (gold, predicted))
    if expected == found:
        return list(gold.scored)
    marks = {token for i, token in enumerate(expected) if i not in gold.scored}
    words: list[int] = []
    for position, token in enumerate(found):
        if len(words) < len(gold.scored) and token == expected[gold.scored[len(words)]]:
            words.append(position)
        elif token not in marks and not is_punctuation(token):
            return None
    return words if len(words) == len(gold.scored) else None
