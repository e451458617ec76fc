import pytest

from companion.experiments.dependency import papers_records
from companion.plan import Plan
from companion.report import attachments, dependency_claims
from coparse.storage.counts import Attachments


@pytest.fixture(scope="module")
def records():
    return papers_records(Plan(corpus="ud"))


def with_las(records, system, treebank, las):
    def changed(result):
        is_chosen = (result.system, result.corpus) == (system, treebank)
        blocks = [Attachments(100, 100, 100, las)] * len(result.blocks)
        return result.model_copy(update={"blocks": blocks}) if is_chosen else result

    return [r.model_copy(update={"results": list(map(changed, r.results))}) for r in records]


def test_resampling_starts_from_the_recorded_score(records):
    for metric in ("las", "las_gold_tokens"):
        (found,) = attachments.resampled(records, "expMix", ["br", "kk"], metric)
        expected = attachments.mean(records, "expMix", ["br", "kk"], metric)
        assert found[0] == pytest.approx(expected, abs=1e-3)
        assert 0.1 < found[1:].std() < 2


@pytest.mark.parametrize(("las", "verdict"), [(99, "Held"), (1, "Reversed")])
def test_a_verdict_follows_the_records(records, las, verdict):
    changed = with_las(with_las(records, "expMix", "br_keb", las), "expSOV", "ur_udtb", las)
    found = dependency_claims.verdicts(changed)
    assert found.Verdict["expMix passes CoNLL18 on Breton (3.3)"] == verdict
    urdu = found.loc["expSOV beats expLatin on Urdu (4.2)"].map(str)
    assert urdu.tolist()[::2] == ["+41.3", verdict]


def test_a_claim_without_its_runs_is_not_judged(records):
    found = dependency_claims.verdicts([r for r in records if r.experiment != "expSOV"])
    assert found.Verdict["expSOV beats expLatin on Urdu (4.2)"] == "Not testable here"


def test_a_stand_in_test_set_is_marked(records):
    assert [attachments.title(records, x) for x in ("ru", "it", "fo")] == [
        "Russian†",
        "Italian",
        "Faroese*",
    ]
