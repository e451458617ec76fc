"""Scorers and intervals, over plain counts. The public API is what this exports."""

from coparse.evaluation.tree_files import compare, evaluate, evaluate_by_label

__all__ = ["compare", "evaluate", "evaluate_by_label"]
