import numpy as np
import pytest

from companion.analysis.baselines import baseline_trees
from companion.records import Result
from coparse import CoparseError
from coparse.evaluation.brackets import count_tree, scores
from coparse.evaluation.significance import estimate, resample, weighted_sum
from coparse.evaluation.tree_files import evaluate as evaluate_files
from coparse.storage.counts import Counts

GOLD = "(S (NP (D The) (N cat)) (, ,) (VP (V cost) (NP ($ $) (C 5) (C million))) (. .))\n"


@pytest.fixture
def evaluate(tmp_path):
    def run(gold, predicted):
        (tmp_path / "gold").write_text(gold)
        (tmp_path / "predicted").write_text(predicted)
        return evaluate_files(tmp_path / "gold", tmp_path / "predicted")

    return run


def test_scores_equal_those_of_kim_et_al_and_evalb(root):
    folder = root / "tests/fixtures/scoring"
    found = evaluate_files(folder / "gold.txt", folder / "predicted.txt")
    expected = {
        "sentence_f1": (31.29, 40.13),
        "corpus_f1": (17.73, 12.96),
        "evalb_recall": (23.83, 31.91),
        "evalb_precision": (25.13, 34.09),
        "evalb_f1": (24.46, 32.97),
    }
    for metric, values in expected.items():
        assert (found[metric], found[f"{metric}_10"]) == pytest.approx(values, abs=0.005)


@pytest.mark.parametrize(
    ("split", "system", "expected"),
    [
        ("test", "left-branching", 7.99),
        ("test", "right-branching", 38.48),
        ("dev", "left-branching", 7.78),
        ("dev", "right-branching", 40.89),
    ],
)
def test_branching_baselines_have_their_reference_scores(ptb_sample, split, system, expected):
    gold = ptb_sample.splits[split]
    found = scores(list(map(count_tree, gold, baseline_trees(system, gold, 0))))
    assert found["sentence_f1"] == pytest.approx(expected, abs=0.005)


def test_the_oracle_is_binary_and_has_every_gold_span(ptb_sample):
    gold = ptb_sample.splits["dev"]
    for counts in map(count_tree, gold, baseline_trees("oracle", gold, 0)):
        assert (counts.matched, counts.predicted) == (counts.gold, max(0, counts.words - 2))


def test_punctuation_in_predictions_changes_no_score(evaluate):
    kept = "(X (X (X (W The) (W cat)) (W ,)) (X (X (W cost) (X (W $) (W 5))) (W million)) (W .))"
    dropped = "(X (X (W The) (W cat)) (X (X (W cost) (W 5)) (W million)))"
    assert evaluate(GOLD, kept) == evaluate(GOLD, dropped)
    assert evaluate(GOLD, kept)["sentence_f1"] == pytest.approx(200 / 3)


@pytest.mark.parametrize(
    ("predicted", "message"),
    [
        (GOLD + GOLD.replace("cat", "dog"), "predicted, line 2: the words of sentence 2 differ"),
        (GOLD, "gold, line 2: sentence 2 has no counterpart"),
        (GOLD * 3, "predicted, line 3: sentence 3 has no counterpart"),
    ],
)
def test_files_that_differ_get_no_score(evaluate, predicted, message):
    with pytest.raises(CoparseError, match=message):
        evaluate(GOLD * 2, predicted)


def test_the_bootstrap_interval_matches_the_normal_one():
    matched = np.random.default_rng(1).binomial(100, 0.5, 400)
    counts = [Counts(102, m, 100, 100, m, 100, 100) for m in matched]
    result = Result(system="", split="", scores={}, counts=counts)
    mean, half = matched.mean(), 1.96 * matched.std() / 20
    for metric in ("sentence_f1", "evalb_f1"):
        found = estimate(resample([result.counts], metric))
        assert found == pytest.approx((mean, mean - half, mean + half), abs=0.05)


def test_an_interval_covers_seeds_that_disagree():
    def gain(*margins):
        seeds = [[Counts(102, 50 + m, 100, 100, 0, 0, 0)] * 50 for m in (*margins, 0)]
        return estimate(weighted_sum([(1, resample(seeds[:-1])), (-1, resample(seeds[-1:]))]))

    assert gain(2, 2, 2, 2) == pytest.approx((2, 2, 2))
    assert gain(2, 5, 3, -2) == pytest.approx((2, 2 - 4.68, 2 + 4.68), abs=0.3)
