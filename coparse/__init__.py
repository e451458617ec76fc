"""Parsing without a treebank. The public API is what this module exports."""

from typing import TYPE_CHECKING, Any

from coparse.errors import CoparseError
from coparse.text.documents import split_sentences

if TYPE_CHECKING:
    from coparse.constituency.parser import Parser, SpanScores

__all__ = ["CoparseError", "Parser", "SpanScores", "split_sentences"]


def __getattr__(name: str) -> Any:
    """The parser needs torch, which takes seconds to import and which most commands never use."""
    if name not in __all__:
        raise AttributeError(f"module 'coparse' has no attribute {name!r}")
    from coparse.constituency import parser

    return getattr(parser, name)
