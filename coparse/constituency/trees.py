"""From spans over words to trees over all of a sentence's tokens, and from those to text."""

from collections.abc import Iterable

from nltk import Tree

from coparse.sentence import Offsets, Sentence, is_punctuation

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


def build_tree(sentence: Sentence, spans: list[Offsets]) -> Tree:
    """An unlabelled tree: phrases are X, words W and punctuation PUNCT."""
    root = Tree("X", [])
    path, pending = [(root, len(sentence.tokens))], spans[:0:-1]
    for i, token in enumerate(sentence.tokens):
        while path[-1][1] <= i:
            path.pop()
        while pending and pending[-1][0] == i:
            phrase = Tree("X", [])
            path[-1][0].append(phrase)
            path.append((phrase, pending.pop()[1]))
        path[-1][0].append(Tree("PUNCT" if is_punctuation(token) else "W", [_escape(token)]))
    return root


def bracketed(tree: Tree | str) -> str:
    """The tree on one line."""
    if isinstance(tree, str):
        return tree
    # The space keeps a token's final backslash from escaping the bracket after it.
    children = " ".join(map(bracketed, tree))
    gap = " " if children.endswith("\\") else ""
    return f"({tree.label()} {children}{gap})"


def _escape(token: str) -> str:
    return token.replace("(", "-LRB-").replace(")", "-RRB-")
