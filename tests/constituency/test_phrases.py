import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk import Tree

from coparse import Parser
from coparse.constituency.phrases import phrases
from coparse.evaluation.brackets import crosses
from coparse.text.sentence import Sentence

RELATIONS = "nsubj obj obl det amod case mark aux cop conj cc advmod ccomp acl nmod punct flat"


def outline(arcs):
    """The tree of words written as word/tag/head/relation, without its tags."""
    words, tags, heads, relations = zip(*(arc.split("/") for arc in arcs.split()), strict=True)
    found = phrases(Sentence(words), list(map(int, heads)), relations, tags)
    return found.nest(lambda _, word: word, lambda i, kids: f"({found.label(i)} {' '.join(kids)})")


@pytest.mark.parametrize(
    ("arcs", "tree"),
    [
        (
            "The/DET/2/det ferry/NOUN/4/nsubj has/AUX/4/aux left/VERB/0/root for/ADP/6/case "
            "Hull/PROPN/4/obl ./PUNCT/4/punct",
            "(S (NP The ferry) (VP has (VP left (PP for (NP Hull)))) .)",
        ),
        (
            "We/PRON/2/nsubj know/VERB/0/root that/SCONJ/5/mark it/PRON/5/nsubj sank/VERB/2/ccomp",
            "(S (NP We) (VP know (SBAR that (S (NP it) (VP sank)))))",
        ),
        (
            "It/PRON/2/nsubj rained/VERB/0/root and/CCONJ/5/cc we/PRON/5/nsubj left/VERB/2/conj",
            "(S (S (NP It) (VP rained)) and (S (NP we) (VP left)))",
        ),
        (
            "船/NOUN/5/nsubj が/ADP/1/case 港/NOUN/5/obj を/ADP/3/case 出る/VERB/0/root",
            "(S (PP (NP 船) が) (VP (PP (NP 港) を) 出る))",
        ),
    ],
)
def test_arcs_become_a_treebanks_phrases(arcs, tree):
    assert outline(arcs) == tree


@given(st.integers(1, 9), st.randoms())
def test_any_dependency_tree_gives_nested_phrases_over_all_its_words(length, rng):
    order, heads = rng.sample(range(length), length), [0] * length
    for place, word in enumerate(order[1:], 1):
        heads[word] = rng.choice(order[:place]) + 1
    relations = [rng.choice(RELATIONS.split()) if head else "root" for head in heads]
    tags = rng.choices(["NOUN", "VERB", "ADJ", "ADP", "PART", "PUNCT"], k=length)
    tokens = [rng.choice(["a", "b", ","]) for _ in heads]
    found = phrases(Sentence(tuple(tokens)), heads, relations, tags)
    assert not any(crosses(span, found.spans) for span in found.spans)
    assert Tree.fromstring(found.bracketed()).pos() == list(zip(tokens, tags, strict=True))
    assert set(found.labels) <= {"S", "SBAR", "NP", "VP", "PP", "ADJP", "ADVP"}


def test_the_noun_phrases_are_one_call_away():
    tree = Parser.from_pretrained(labels=True).parse("The old ferry left the harbour at noon.")
    assert tree.phrases("NP") == ["The old ferry", "the harbour", "noon"]
