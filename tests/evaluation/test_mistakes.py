import pytest

from companion.analysis import mistakes
from coparse.corpora.treebank import read_trees

# 0 Bell  1 Moor  2 Holt  3 Inc.  4 's  5 crew  6 shun  7 the  8 north  9 quay  10 and  11 rocks
(GOLD,) = read_trees(
    [
        "(S (`` ``) (NP (NP (NP (NNP Bell) (NNP Moor) (NNP Holt) (NNP Inc.)) (POS 's)) (NN crew))",
        "(VP (VBP shun) (NP (NP (DT the) (JJ north) (NN quay)) (CC and) (NP (NNS rocks)))) (. .))",
    ],
    "gold",
)


def test_recall_leaves_out_single_words_and_the_sentence():
    predicted = {(0, 12), (0, 4), (7, 10), (11, 12)}
    assert mistakes.recalled(GOLD, predicted, "NP") == [True, False, False, True, False]
    assert mistakes.recalled(GOLD, predicted, "S") == []


@pytest.mark.parametrize(
    ("rule", "predicted", "place", "wrong"),
    [
        (mistakes.inner_noun_phrase, {(7, 10), (8, 10)}, (7, 10), (8, 10)),
        (mistakes.inner_noun_phrase, {(7, 10), (7, 9)}, (7, 10), None),
        (mistakes.early_name, {(0, 4), (0, 3), (1, 3)}, (0, 4), (1, 3)),
        (mistakes.early_name, {(0, 2), (2, 6)}, (0, 4), (0, 2)),
        (mistakes.early_name, {(0, 4), (0, 3), (0, 2)}, (0, 4), None),
        (mistakes.broken_coordination, {(0, 10), (6, 10)}, (7, 12), (6, 10)),
        (mistakes.broken_coordination, {(7, 12), (10, 12)}, (7, 12), None),
        (mistakes.split_possessive, {(4, 6), (4, 12)}, (3, 5), (4, 6)),
        (mistakes.split_possessive, {(0, 5), (4, 5)}, (3, 5), None),
    ],
)
def test_each_rule_finds_its_chance_and_judges_it(rule, predicted, place, wrong):
    assert list(rule(GOLD, predicted)) == [(place, wrong)]
