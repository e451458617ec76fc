"""The one reader for bracketed treebanks: Penn, Chinese and Keyaki styles, and parser output."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from nltk import Tree

from coparse.errors import CoparseError
from coparse.text.sentence import Sentence

# What Kim et al. (2019) delete from the Penn Treebank, currency signs included, then the tags of
# the Chinese and Keyaki treebanks and of `coparse parse`.
PUNCTUATION_TAGS = {",", ".", ":", "``", "''", "-LRB-", "-RRB-", "$", "#", "PU", "PUNCT"}

_ESCAPES = {
    **{"-LRB-": "(", "-RRB-": ")", "-LCB-": "{", "-RCB-": "}", "-LSB-": "[", "-RSB-": "]"},
    **{"\\/": "/", "\\*": "*"},
}
_ESCAPE = re.compile("|".join(map(re.escape, _ESCAPES)))
# SGML in the Chinese Treebank, the Penn Treebank's copyright header, and comments.
_NOT_A_TREE = ("<", "*x*", "#", ";")


class Bracket(NamedTuple):
    label: str
    start: int
    end: int


@dataclass(frozen=True)
class BracketedTree:
    """A tree without its null elements. Brackets are token offsets, children before parents."""

    tokens: tuple[str, ...]
    tags: tuple[str, ...]
    brackets: tuple[Bracket, ...]
    line: int = 0
    nulls: tuple[int, ...] = ()
    """The token offsets at which null elements stood. They are gold annotation."""

    @cached_property
    def sentence(self) -> Sentence:
        return Sentence(self.tokens)

    @cached_property
    def scored(self) -> tuple[int, ...]:
        """Where the tokens that scoring counts stand."""
        return tuple(i for i, tag in enumerate(self.tags) if tag not in PUNCTUATION_TAGS)


def read_trees(lines: Iterable[str], name: str) -> list[BracketedTree]:
    """Read every tree in `lines`. Errors cite `name` and the line where the tree starts."""
    trees = []
    for line, text in _balanced_pieces(lines, name):
        try:
            trees.append(_flatten(Tree.fromstring(text), line))
        except (ValueError, RecursionError) as error:
            cause = " ".join(str(error).split())
            raise CoparseError(f"{name}, line {line}: not a readable tree: {cause}") from None
    return trees


def _balanced_pieces(lines: Iterable[str], name: str) -> Iterator[tuple[int, str]]:
    depth, first_line, pieces = 0, 0, []
    for number, line in enumerate(lines, 1):
        if depth == 0 and line.lstrip().startswith(_NOT_A_TREE):
            continue
        for piece in re.findall(r"[()]|[^()\s]+", line):
            if depth == 0 and piece == "(":
                first_line = number
            elif depth == 0 and piece == ")":
                where = first_line or number
                raise CoparseError(f"{name}, line {where}: unbalanced brackets, one ')' too many")
            elif depth == 0:
                raise CoparseError(f"{name}, line {number}: {piece[:30]!r} is outside any bracket")
            pieces.append(piece)
            depth += (piece == "(") - (piece == ")")
            if depth == 0:
                yield first_line, " ".join(pieces)
                pieces = []
    if depth:
        raise CoparseError(f"{name}, line {first_line}: unbalanced brackets, a '(' is never closed")


def _flatten(tree: Tree, line: int) -> BracketedTree:
    tokens: list[str] = []
    tags: list[str] = []
    brackets: list[Bracket] = []
    nulls: list[int] = []
    # Keyaki, whose trees carry an ID, marks null elements by their spelling instead of by a tag.
    stars_are_null = any(_label(child) == "ID" for child in tree)

    def add(word: str, tag: str) -> None:
        if tag == "-NONE-" or (stars_are_null and word.startswith("*")):
            nulls.append(len(tokens))
        elif tag != "ID":
            tokens.append(_ESCAPE.sub(lambda escape: _ESCAPES[escape[0]], word))
            tags.append(tag)

    def visit(node: Tree | str) -> None:
        if isinstance(node, str):
            add(node, "")
        elif len(node) == 1 and isinstance(node[0], str):
            add(node[0], node.label())
        else:
            start = len(tokens)
            for child in node:
                visit(child)
            if len(tokens) > start:
                category = re.split("[-=;]", node.label())[0]
                brackets.append(Bracket(category, start, len(tokens)))

    visit(tree)
    while len(brackets) > 1 and brackets[-1].label in ("", "TOP", "ROOT"):
        if brackets[-2][1:] != brackets[-1][1:]:
            break
        brackets.pop()
    return BracketedTree(tuple(tokens), tuple(tags), tuple(brackets), line, tuple(nulls))


def _label(node: Tree | str) -> str:
    return node.label() if isinstance(node, Tree) else ""
