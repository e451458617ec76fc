import json

import pytest

from coparse.corpora.treebank import read_readable_trees, read_trees
from coparse.evaluation import compare, evaluate


@pytest.mark.parametrize(
    ("gold", "predicted"),
    [
        ("punct-tag", "punct-tag-kept"),
        ("punct-tag", "punct-tag-dropped"),
        ("hyph", "hyph"),
        ("S1", "S1"),
        ("ice", "ice"),
    ],
)
def test_a_right_tree_scores_100(faults, gold, predicted):
    found = evaluate(faults / f"{gold}.gold", faults / f"{predicted}.pred")
    assert (found["sentence_f1"], found["evalb_f1"]) == (100, 100)


@pytest.mark.parametrize("tag", ["PUNC", "PONCT", "PUN", "$.", "grm", "Fp", "ZZ"])
def test_a_mark_is_punctuation_under_any_tag(faults, tmp_path, tag):
    (gold := tmp_path / "gold").write_text(
        (faults / "punct-tag.gold").read_text().replace("PUNC", tag)
    )
    assert evaluate(gold, faults / "punct-tag-kept.pred")["sentence_f1"] == 100


def test_the_unary_convention_is_named_and_can_be_chosen(coparse, faults):
    def score(name, *options):
        files = faults / f"{name}.gold", faults / f"{name}.pred"
        result = coparse("evaluate", *files, "--json", *options)
        return json.loads(result.stdout)["evalb_f1"], result.stderr.split()[2]

    assert (score("unary")[1], score("unary2")) == ("kept;", (100, "collapsed;"))
    assert score("unary", "--unary", "collapse")[0] == 100 > score("unary2", "--unary", "keep")[0]


def test_escaped_brackets_and_annotations_are_read(faults):
    (tree,) = read_trees([(faults / "escaped.gold").read_text()], "")
    assert tree.tokens == ("a", "b", "c", ")")
    greynir = "( (META (URL a)) (S0 (NP (no Ferjan (lemma ferja))) (VP (so fór (lemma fara)))))"
    assert read_trees([greynir], "")[0].tokens == ("Ferjan", "fór")


def test_a_very_deep_tree_is_scored(tmp_path):
    (path := tmp_path / "deep").write_text("(S (W a) " * 600 + "(W b)" + ")" * 600)
    assert evaluate(path, path)["sentence_f1"] == pytest.approx(100)


def test_a_licensed_corpus_loses_only_its_bad_trees():
    lines, skipped = ["( (S (W a) (W b)))", "( (S (W c)", "( (S (W \ufffd)))", "( (S (W d)))"], []
    trees = read_readable_trees(lines, "chtb_414.fid", skipped)
    assert [tree.tokens for tree in trees] == [("a", "b"), ("d",)]
    assert [cause.split(":")[0] for cause in skipped] == [f"chtb_414.fid, line {n}" for n in (2, 3)]


def test_a_comparison_is_paired(root):
    gold, predicted = (root / f"tests/fixtures/scoring/{n}.txt" for n in ("gold", "predicted"))
    assert compare(gold, predicted, predicted)["sentence_f1"] == (0, 0, 0)
    value, low, high = compare(gold, gold, predicted)["evalb_f1"]
    assert low < value == pytest.approx(100 - evaluate(gold, predicted)["evalb_f1"])
    assert value < high
