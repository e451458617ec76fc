"""Placeholder treebanks, so that the dependency notebooks run where UD cannot be had.

Every language gets the same English sentences, with arcs drawn from the embedded trees by a crude
rule. Scores on them show only that the code runs.
"""

from companion.ud_languages import LANGUAGES
from companion.ud_shared_task import SharedTask
from coparse.corpora import splits
from coparse.corpora.dependency_trees import UPOS, DependencyTree, from_words
from coparse.corpora.treebank import BracketedTree

_RELATIONS = {"DT": "det", "JJ": "amod", "IN": "case", "RB": "advmod", "CC": "cc"}
_TAGS = {"NN": "NOUN", "VB": "VERB", "DT": "DET", "JJ": "ADJ", "IN": "ADP", ".": "PUNCT"}
_SHORT = 8


class EmbeddedTreebanks(SharedTask):
    def __init__(self) -> None:
        tests = {(language.test, "test"): () for language in LANGUAGES.values()}
        super().__init__("the embedded corpus", tests, name="embedded")

    def read(self, treebank: str, role: str) -> list[DependencyTree]:
        trees = splits.embedded()["train" if role == "dev" else role]
        return [_with_heads(tree) for tree in (trees if role == "train" else trees[:_SHORT])]

    def automatic_tokens(self, treebank: str) -> list[DependencyTree]:
        return []


def _with_heads(tree: BracketedTree) -> DependencyTree:
    """A phrase's head is its first verb, or else its last word that has no head yet."""
    heads = [0] * len(tree.tokens)
    spans = sorted(((b.start, b.end) for b in tree.brackets), key=lambda span: span[1] - span[0])
    for start, end in [*spans, (0, len(heads))]:
        free = [i for i in range(start, end) if not heads[i]]
        head = next((i for i in free if tree.tags[i].startswith("V")), free[-1])
        for i in free:
            heads[i] = 0 if i == head else head + 1
    relations = [
        _RELATIONS.get(tag, "dep") if head else "root"
        for tag, head in zip(tree.tags, heads, strict=True)
    ]
    tags = [_TAGS.get(tag[:2], "X") for tag in tree.tags]
    return from_words(tree.tokens).with_arcs(heads, relations).with_column(UPOS, tags)
