import pytest

from coparse import CoparseError
from coparse.corpora.treebank import read_trees
from coparse.evaluation.brackets import gold_spans

PLAIN = "(S (NP (DT The) (NN cat)) (VP (VBD sat) (RB down)) (. .))"


@pytest.mark.parametrize(
    "text",
    [
        f"( {PLAIN} )",
        f"(TOP {PLAIN})",
        f"(ROOT\n  {PLAIN.replace(' (', chr(10) + '    (')})\n",
        "(S (NP-SBJ-1 (DT The) (NN cat)) (VP (VBD sat) (NP (-NONE- *T*-1)) (RB down)) (. .))",
        "( (S (NP (DT The) (NN cat)) (VP (NP *pro*) (VBD sat) (RB down)) (PU .)) (ID 1_a;b))",
        f"<DOC>\n<S ID=1>\n( {PLAIN} )\n</S>\n</DOC>",
    ],
)
def test_every_style_gives_the_same_spans(text):
    (tree,) = read_trees(text.splitlines(), "file")
    assert tree.tokens == ("The", "cat", "sat", "down", ".")
    assert tree.brackets == (("NP", 0, 2), ("VP", 2, 4), ("S", 0, 5))
    assert gold_spans(tree) == [(0, 2), (2, 4), (0, 4)]


@pytest.mark.parametrize("broken", [PLAIN[:-1], PLAIN + ")"])
def test_unbalanced_brackets_are_refused_with_the_trees_first_line(broken):
    with pytest.raises(CoparseError, match="file, line 2: unbalanced"):
        read_trees(
            [PLAIN, *broken.split("(VP", 1)[:1], "(VP" + broken.split("(VP")[1], PLAIN], "file"
        )


def test_a_sentence_finds_its_punctuation_without_the_tags():
    (tree,) = read_trees(["(S ($ $) (CD 5) (NN ,) (NN %) (-RRB- -RRB-))"], "file")
    assert tree.sentence.words == (0, 1, 3)
    assert tree.scored == (1, 2, 3)


def test_function_tags_can_be_kept_without_their_indices():
    text = "(IP-MAT (NP-SBJ-1 (N a)) (PP=2 (P b)) (NP-OB1;{X} (N c)) (CP-1-ADV (C d)))"
    (tree,) = read_trees([text], "file", functions=True)
    assert [b.label for b in tree.brackets] == ["NP-SBJ", "PP", "NP-OB1", "CP-ADV", "IP-MAT"]
