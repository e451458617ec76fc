import pytest

from companion.benchmarks import CTB, KTB, PTB
from companion.experiments.claims import evidence, fine_tuned
from companion.plan import Plan
from companion.report import claims, scores
from companion.report.claim_list import CLAIMS, Claim, Level
from coparse.evaluation.significance import Estimate


@pytest.fixture(scope="module")
def records():
    return evidence(Plan(seeds=[0, 1, 2, 3]))[1]


@pytest.mark.parametrize(
    ("says", "found", "verdict"),
    [
        ("gain", Estimate(2, 1, 3), "Held"),
        ("gain", Estimate(2, -1, 5), "Inconclusive"),
        ("gain", Estimate(-2, -3, -1), "Reversed"),
        ("no gain", Estimate(0, -0.5, 0.5), "Held"),
        ("no gain", Estimate(0, -5, 5), "Inconclusive"),
        ("no gain", Estimate(2, 1, 3), "Reversed"),
        ("gain", None, "Not testable here"),
    ],
)
def test_a_gain_needs_an_interval_above_zero(says, found, verdict):
    assert claims.verdict(Claim("", "", {}, says=says), found) == verdict


@pytest.mark.parametrize(
    ("published", "reaches", "passes"), [(28, True, True), (29.5, True, False), (31, False, False)]
)
def test_reaching_a_score_is_easier_than_passing_it(published, reaches, passes):
    for rival, holds in ((None, reaches), ("DIORA", passes)):
        verdict = claims.level_verdict(Level("", "", rival=rival), Estimate(30, 29, 31), published)
        assert (verdict == "Held") == holds


@pytest.mark.parametrize("benchmark", [PTB, CTB, KTB], ids=lambda b: b.language)
def test_margins_agree_with_the_recorded_scores(records, benchmark):
    found, split = records[benchmark], scores.main_split(records[benchmark])
    for claim in CLAIMS[benchmark]:
        metric = benchmark.metric + "_10" * claim.short
        margin = sum(w * scores.mean(found, s, split, metric) for s, w in claim.weights.items())
        value, low, high = claims.margin(found, claim, benchmark)
        assert value == pytest.approx(margin, abs=1e-3)
        assert low < value < high


def test_the_stages_are_judged_fine_tuned_and_the_ablations_on_the_probe(records):
    tuned = fine_tuned({PTB: Plan(seeds=[0, 1, 2, 3])})[PTB]
    rows = claims.comparisons(records[PTB], PTB, tuned)
    for claim, (title, row) in zip(CLAIMS[PTB], rows.iterrows(), strict=True):
        is_ablation = any(not scores.results(tuned, s, "test") for s in claim.weights)
        is_ablation &= not title.endswith("†")
        judged = records[PTB] if is_ablation else tuned
        assert row.Verdict == claims.verdict(claim, claims.margin(judged, claim))
        assert row.Seeds == scores.seed_count(judged)
    assert "Self-training round 1 helps (Table 5)†" in rows.index


def test_published_margins_are_those_that_the_paper_states(records):
    published = claims.comparisons(records[PTB])["The paper's margin"].map(str)
    assert published["The heuristics help (Section 4.2.2)"] == "+3.8"
    assert published["Self-training helps (Table 1)"] == "+5.5"
    assert published["The outside model with co-training helps (Table 1)"] == "+1.7"
    assert published["Random cuts beat left cuts (Section 5.3)"] == "+8.1"


def test_a_published_score_is_tested_only_on_its_own_corpus(records):
    for benchmark in (PTB, CTB):
        assert set(claims.levels(records[benchmark], benchmark).Verdict) == {"Not testable here"}
    assert "Not testable here" not in set(claims.levels(records[KTB], KTB).Verdict)
