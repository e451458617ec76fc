"""Scorers and intervals, over plain counts. `evaluate` and `compare` are public."""

from coparse.evaluation.tree_files import compare, evaluate

__all__ = ["compare", "evaluate"]
