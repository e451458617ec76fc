"""From spans over words to trees over all of a sentence's tokens, and from those to text."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from coparse.text.sentence import Offsets, Sentence, is_punctuation

if TYPE_CHECKING:
    from nltk import Tree

Node = TypeVar("Node")

MAX_DEPTH = 150
"""nltk's methods recurse, and would overflow on a deeper tree."""


def token_spans(sentence: Sentence, tree: Iterable[Offsets]) -> list[Offsets]:
    """Token offsets, parents first. The root takes in the punctuation at either end.

    A tree that is too deep loses its tallest brackets, which are the least reliable.
    """
    if not sentence.tokens:
        return []
    inner = [sentence.token_offsets(*span) for span in tree if span != (0, len(sentence))]
    spans = []
    orphans: list[tuple[int, int]] = []  # The end and height of each span with no parent yet.
    for start, end in sorted(inner, key=lambda span: (-span[0], span[1])):
        height = 1
        while orphans and orphans[-1][0] <= end:
            height = max(height, orphans.pop()[1] + 1)
        orphans.append((end, height))
        if height < MAX_DEPTH:
            spans.append((start, end))
    return [(0, len(sentence.tokens)), *reversed(spans)]


def build_tree(sentence: Sentence, spans: list[Offsets]) -> "Tree":
    """An unlabelled tree: phrases are X, words W and punctuation PUNCT."""
    from nltk import Tree  # It takes seconds to import, which `coparse parse` is spared.

    return _nest(sentence, spans, Tree)


def bracketed(sentence: Sentence, spans: list[Offsets]) -> str:
    """The same tree, on one line."""

    def brackets(label: str, children: list[str]) -> str:
        # The space keeps a token's final backslash from escaping the bracket after it.
        gap = " " if children[-1].endswith("\\") else ""
        return f"({label} {' '.join(children)}{gap})"

    return _nest(sentence, spans, brackets) if sentence.tokens else ""


def _nest(sentence: Sentence, spans: list[Offsets], node: Callable[[str, list[Any]], Node]) -> Node:
    path: list[tuple[list[Node], int]] = [([], len(sentence.tokens))]
    pending = spans[:0:-1]
    for i, token in enumerate(sentence.tokens):
        while pending and pending[-1][0] == i:
            path.append(([], pending.pop()[1]))
        path[-1][0].append(node("PUNCT" if is_punctuation(token) else "W", [_escape(token)]))
        while len(path) > 1 and path[-1][1] == i + 1:
            phrase = node("X", path.pop()[0])
            path[-1][0].append(phrase)
    return node("X", path[0][0])


def _escape(token: str) -> str:
    return token.replace("(", "-LRB-").replace(")", "-RRB-")
