import json

import pytest

from coparse import CoparseError
from coparse.constituency.parser import PACKAGED
from coparse.evaluation.brackets import count_tree, scores
from coparse.experiments import runner
from coparse.experiments.baselines import TRIVIAL
from coparse.experiments.method import METHOD
from coparse.experiments.packaged import packaged_records
from coparse.experiments.plan import Plan
from coparse.experiments.student import ABLATIONS, STUDENT, SUPERVISED
from coparse.files import BOOK
from coparse.records import read_record
from coparse.report.model_card import model_card
from coparse.report.scores import NAMES, mean, mean_interval

COMMITTED = sorted((BOOK / "records").glob("*.json"))


@pytest.fixture
def nothing_computes(monkeypatch):
    monkeypatch.setattr(runner, "load_corpus", lambda *_: pytest.fail("a record is out of date"))


@pytest.mark.usefixtures("nothing_computes")
def test_the_committed_records_match_todays_settings():
    wanted = [(e, [0, 1, 2, 3]) for e in (METHOD, TRIVIAL, STUDENT, SUPERVISED)]
    for experiment, seeds in [*wanted, *((ablation, [0]) for ablation in ABLATIONS)]:
        assert all(record.loaded for record in runner.run(experiment, Plan(seeds=seeds)))


@pytest.mark.usefixtures("nothing_computes")
def test_the_model_card_describes_the_packaged_weights():
    assert (PACKAGED / "README.md").read_text("utf-8") == model_card(*packaged_records())


def test_the_readme_repeats_the_recorded_scores(root):
    records, readme = list(map(read_record, COMMITTED)), (root / "README.md").read_text("utf-8")
    for system in ("right-branching", "inside", "self-trained", "co-trained", "student"):
        f1, interval = mean(records, system, "test"), mean_interval(records, system, "test")
        assert f"| {NAMES[system]} | {f1:.1f} | {interval} |" in readme


def test_stored_scores_follow_from_stored_counts():
    assert COMMITTED
    for path in COMMITTED:
        for result in read_record(path).results:
            assert result.scores == pytest.approx(scores(result.counts), abs=1e-4), path


def test_stored_predictions_score_as_recorded(ptb_sample):
    records = [record for record in map(read_record, COMMITTED) if record.corpus == "ptb-sample"]
    assert {record.corpus_checksum for record in records} == {ptb_sample.checksum}
    results = [result for record in records for result in record.results if result.predictions]
    assert {result.system for result in results} >= {"inside", "co-trained", "student"}
    for result in results:
        gold = ptb_sample.splits[result.split]
        assert list(map(count_tree, gold, result.predictions)) == result.counts


def test_a_record_of_format_1_opens_whole(root):
    path = root / "tests/fixtures/record-1.json"
    assert json.loads(read_record(path).model_dump_json()) == json.loads(path.read_text())


@pytest.mark.parametrize(
    ("content", "message"), [('{"format_version": 2}', "newer coparse"), ('{"form', "not a whole")]
)
def test_an_unreadable_record_says_why(tmp_path, content, message):
    (tmp_path / "record.json").write_text(content)
    with pytest.raises(CoparseError, match=message):
        read_record(tmp_path / "record.json")
