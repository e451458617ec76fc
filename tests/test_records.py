import json
from functools import cache

import pytest

from coparse import CoparseError
from coparse.constituency.parser import PACKAGED
from coparse.evaluation.brackets import count_tree, labeled_scores, scores
from coparse.experiments import ablations, runner
from coparse.experiments.baselines import TRIVIAL
from coparse.experiments.clusters import clusters
from coparse.experiments.languages import CHINESE, JAPANESE, NULL_SEEDS
from coparse.experiments.method import METHOD
from coparse.experiments.packaged import packaged_records
from coparse.experiments.plan import Plan
from coparse.experiments.student import ABLATIONS, STUDENT, SUPERVISED
from coparse.files import BOOK
from coparse.records import read_record
from coparse.report.benchmarks import CTB, KTB, PTB
from coparse.report.model_card import model_card
from coparse.report.scores import NAMES, mean, published_mean

COMMITTED = sorted((BOOK / "records").glob("*.json"))


@cache
def committed(corpus):
    return [read_record(path) for path in COMMITTED if f".{corpus}." in path.name]


@pytest.fixture
def nothing_computes(monkeypatch):
    monkeypatch.setattr(runner, "announce", pytest.fail)


@pytest.mark.usefixtures("nothing_computes")
def test_the_committed_records_match_todays_settings():
    english = [METHOD, STUDENT, SUPERVISED, clusters([]), ablations.CONCAT, ablations.EDGES]
    english += [*ablations.SLICES, *ablations.DISTITUENTS, *ablations.AUGMENTATIONS]
    for corpus, four_seeds, one_seed in (
        ("ptb-sample", [*english, ablations.SELF_TRAINED], ABLATIONS),
        ("mctb-zh", [CHINESE.method, CHINESE.student], CHINESE.ablations),
        ("keyaki", [JAPANESE.method, JAPANESE.student, NULL_SEEDS], JAPANESE.ablations),
    ):
        for experiments, seeds in (([TRIVIAL, *four_seeds], [0, 1, 2, 3]), (one_seed, [0])):
            plan = Plan(corpus=corpus, seeds=seeds)
            assert all(record.loaded for e in experiments for record in runner.run(e, plan))


@pytest.mark.usefixtures("nothing_computes")
def test_the_model_card_describes_the_packaged_weights():
    assert (PACKAGED / "README.md").read_text("utf-8") == model_card(*packaged_records())


def test_the_readme_repeats_the_recorded_scores(root):
    readme = (root / "README.md").read_text("utf-8")
    for system in (
        "left-branching",
        "right-branching",
        "inside",
        "self-trained",
        "co-trained",
        "student",
    ):
        cells = []
        for benchmark, split in ((PTB, "test"), (CTB, "test"), (KTB, "test-subset")):
            ours = mean(committed(benchmark.open_corpus), system, split, benchmark.metric)
            theirs = published_mean(benchmark, system, benchmark.metric)
            cells += [f"{ours:.1f}", f"{theirs:.1f}" if theirs else "–"]
        assert f"| {NAMES[system]} | {' | '.join(cells)} |" in readme


@pytest.mark.parametrize(
    ("corpus_name", "metric", "left", "right"),
    [
        ("mctb-zh", "sentence_f1", 9.83, 21.00),
        ("keyaki", "evalb_f1", 28.60, 9.55),
        ("keyaki", "evalb_f1_10", 52.73, 22.91),
    ],
)
def test_baselines_agree_with_an_independent_scorer(corpus_name, metric, left, right):
    found = [
        mean(committed(corpus_name), f"{s}-branching", "test", metric) for s in ("left", "right")
    ]
    assert found == pytest.approx([left, right], abs=0.01)


def test_stored_scores_follow_from_stored_counts():
    assert COMMITTED
    for path in COMMITTED:
        for result in read_record(path).results:
            scorer = labeled_scores if "labeled_f1" in result.scores else scores
            assert result.scores == pytest.approx(scorer(result.counts), abs=1e-4), path


@pytest.mark.parametrize("name", ["ptb-sample", "mctb-zh", "keyaki"])
def test_stored_predictions_score_as_recorded(corpus, name):
    treebank, records = corpus(name), committed(name)
    assert {record.corpus_checksum for record in records} == {treebank.checksum}
    results = [result for record in records for result in record.results if result.predictions]
    assert {result.system for result in results} >= {"inside", "co-trained", "student"}
    for result in results:
        gold = treebank.splits[result.split]
        assert list(map(count_tree, gold, result.predictions)) == result.counts


def test_a_record_of_format_1_opens_whole(root):
    path = root / "tests/fixtures/record-1.json"
    assert json.loads(read_record(path).model_dump_json(exclude_unset=True)) == json.loads(
        path.read_text()
    )


@pytest.mark.parametrize(
    ("content", "message"), [('{"format_version": 3}', "newer coparse"), ('{"form', "not a whole")]
)
def test_an_unreadable_record_says_why(tmp_path, content, message):
    (tmp_path / "record.json").write_text(content)
    with pytest.raises(CoparseError, match=message):
        read_record(tmp_path / "record.json")
