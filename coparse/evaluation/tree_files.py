"""Scoring one file of bracketed trees against another."""

from pathlib import Path
from typing import Literal

from coparse.corpora.treebank import BracketedTree, read_trees
from coparse.errors import CoparseError
from coparse.evaluation.brackets import count, gold_spans, scores
from coparse.evaluation.significance import Estimate, estimate, resample
from coparse.storage.counts import Counts
from coparse.text.lines import name_of, read_lines
from coparse.text.sentence import is_punctuation, normalise, over_words

Unary = Literal["auto", "collapse", "keep"]


def evaluate(
    gold: str | Path, predicted: str | Path, *, unary: Unary = "auto", encoding: str = "utf-8"
) -> dict[str, float]:
    """Every score of a file of predicted trees, from 0 to 100."""
    return scores(count_files(Path(gold), [Path(predicted)], encoding, unary)[0][0])


def compare(
    gold: str | Path,
    predicted: str | Path,
    against: str | Path,
    *,
    unary: Unary = "auto",
    encoding: str = "utf-8",
) -> dict[str, Estimate]:
    """For each F1, the gain of `predicted` over `against`, with its paired interval."""
    return differences(
        *count_files(Path(gold), [Path(predicted), Path(against)], encoding, unary)[0]
    )


def differences(ours: list[Counts], theirs: list[Counts]) -> dict[str, Estimate]:
    metrics = (metric for metric in scores(ours) if "f1" in metric)
    return {m: estimate(resample([ours], m) - resample([theirs], m)) for m in metrics}


def count_files(
    gold_path: Path, predictions: list[Path], encoding: str, unary: Unary
) -> tuple[list[list[Counts]], bool]:
    """Each file's counts, and whether unary chains were collapsed."""
    gold, *others = (
        read_trees(read_lines(path, encoding), name_of(path)) for path in (gold_path, *predictions)
    )
    # Deleting punctuation creates unary chains, whose number depends on where a parser hung the
    # marks. So they are collapsed with it; gold without any is scored as it stands, like EVALB.
    has_marks = any(len(tree.scored) < len(tree.tokens) for tree in gold)
    collapse = has_marks if unary == "auto" else unary == "collapse"
    pairs = zip(others, predictions, strict=True)
    return [_count(gold, gold_path, *pair, collapse) for pair in pairs], collapse


def _count(
    gold: list[BracketedTree],
    gold_path: Path,
    predicted: list[BracketedTree],
    predicted_path: Path,
    collapse_unary: bool,
) -> list[Counts]:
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
    if not scores(counts):
        raise CoparseError(f"{name_of(gold_path)}: no sentence of two words or more to score")
    return counts


def _align(gold: BracketedTree, predicted: BracketedTree) -> list[int] | None:
    """Where gold's scored words stand in `predicted`. Either side may lack punctuation."""
    expected, found = (list(map(normalise, tree.tokens)) for tree in (gold, predicted))
    if expected == found:
        return list(gold.scored)
    marks = {expected[i] for i in set(range(len(expected))) - set(gold.scored)}
    words: list[int] = []
    for position, token in enumerate(found):
        if len(words) < len(gold.scored) and token == expected[gold.scored[len(words)]]:
            words.append(position)
        elif token not in marks and not is_punctuation(token):
            return None
    return words if len(words) == len(gold.scored) else None
