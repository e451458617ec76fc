import csv
import json
import shutil
from collections import defaultdict
from dataclasses import replace
from functools import cache, partial

import pytest
from stored import of_the_method

from companion import runner
from companion.benchmarks import CTB, KTB, PTB
from companion.chapters import all_experiments, ptb
from companion.export import named_split
from companion.plan import Plan
from companion.records import ARCHIVE, FORMAT, read_record, record_name
from companion.report import attachments
from companion.report.scores import mean, published_mean
from companion.ud_languages import LOW_RESOURCE
from coparse import CoparseError
from coparse.dependency import evaluate
from coparse.evaluation.attachments import attachment_scores
from coparse.evaluation.brackets import count_tree, labeled_scores, scores
from tools import build
from tools.cards import all_cards
from tools.check import experiment_of

COMMITTED = sorted(ARCHIVE.glob("*.json"))


@cache
def committed(corpus):
    return [read_record(path) for path in COMMITTED if f".{corpus}." in path.name]


def laptop(corpus):
    return [record for record in committed(corpus) if record.profile == "laptop"]


@pytest.fixture
def nothing_computes(monkeypatch):
    monkeypatch.setattr(runner, "announce", pytest.fail)


@pytest.mark.usefixtures("nothing_computes")
def test_every_committed_record_serves_its_experiment():
    experiments = list(all_experiments())
    for path in COMMITTED:
        record = read_record(path)
        plan = Plan(corpus=record.corpus, profile=record.profile, seeds=[record.seed])
        assert runner.recorded(experiment_of(record, experiments), plan), path.name


def test_every_committed_record_is_of_todays_format_and_says_what_made_it():
    for record in map(read_record, COMMITTED):
        assert (record.format_version, bool(record.commit)) == (FORMAT, True), record.experiment
        assert record.precision or not record.encoder_revision, record.experiment


def test_every_record_of_the_method_is_fine_tuned():
    found = {
        (record.experiment, record.corpus, record.profile, record.settings["fine_tune"])
        for record in map(read_record, COMMITTED)
        if "labelling" in record.settings
    }
    english = ("method", "ladder", "concat", "random-distituents", "left-distituents", "clusters")
    assert {run[0] for run in found if run[1] == "ptb-sample"} >= set(english)
    assert {run[1:] for run in found} == {
        (b.open_corpus, "overnight", True) for b in (PTB, CTB, KTB)
    }


def test_reproduce_covers_the_fine_tuned_runs_of_the_headline_table():
    plans = {(e.name, plan.profile): plan.seeds for e, plan in build.only_loaded("ptb")}
    assert plans["method", "overnight"] == list(PTB.seeds)


def test_the_seeds_of_a_fine_tuned_row_share_a_precision():
    precisions = defaultdict(set)
    for record in map(read_record, COMMITTED):
        if record.profile == "overnight" or record.experiment == attachments.HEADLINE:
            precisions[record.experiment, record.corpus].add(record.precision)
    assert precisions
    assert {row: used for row, used in precisions.items() if len(used) > 1} == {}


@pytest.mark.usefixtures("nothing_computes")
def test_the_model_cards_describe_the_packaged_weights():
    for path, card in all_cards().items():
        assert path.read_text("utf-8") == card


@pytest.mark.usefixtures("nothing_computes")
def test_the_readme_repeats_the_recorded_scores(root):
    readme = " ".join((root / "README.md").read_text("utf-8").split())
    tuned = [record for record in committed("ptb-sample") if record.experiment == "method"]
    stages = ("inside", "self-trained", "co-trained")
    assert (
        "scores {:.1f}, {:.1f} and {:.1f} F1".format(*(mean(tuned, s, "test") for s in stages))
        in readme
    )
    assert (
        "report {}, {} and {} on".format(*(published_mean(PTB, s, PTB.metric) for s in stages))
        in readme
    )
    baselines = [mean(tuned, name, "test") for name in ("right-branching", "punctuation-alone")]
    sentence = "Right-branching trees score {:.1f} there, and punctuation alone {:.1f}"
    assert sentence.format(*baselines) in readme
    by_trees = [mean(tuned, f"{stage}-trees", "test") for stage in stages[1:]]
    assert "the later stages score {:.1f} and {:.1f}".format(*by_trees) in readme
    ja, zh = (partial(mean, of_the_method(b), metric=b.metric) for b in (KTB, CTB))
    assert f"Japanese has {ja('co-trained', 'test-small'):.1f} EVALB F1" in readme
    assert f"Chinese has {zh('co-trained', 'test-22'):.1f} F1" in readme
    assert f"right-branching trees have {zh('right-branching', 'test-22'):.1f}." in readme
    marks = ja("punctuation-alone", "test-small"), zh("punctuation-alone", "test-22")
    assert "does better, with {:.1f} and {:.1f}.".format(*marks) in readme
    assert f"has {mean(laptop('ptb-sample'), 'rule-free', 'test'):.1f} on that sample" in readme
    arcs, eight = committed("ud"), ("en", "de", "fr", "es", "pt", "id", "zh", "ja")
    assert f"has {attachments.mean(arcs, attachments.HEADLINE, LOW_RESOURCE):.1f} LAS" in readme
    assert f"mean of {attachments.mean(arcs, 'wide-raw', eight):.1f} LAS" in readme
    assert f"and {attachments.mean(arcs, 'wide', LOW_RESOURCE):.1f} on those six" in readme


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
        if path.name.startswith("speed-peers"):  # The benchmark keeps scores alone.
            continue
        for result in read_record(path).results:
            if result.blocks:
                expected = attachment_scores(result.blocks)
                if blocks := result.gold_token_blocks:
                    expected |= {
                        f"{k}_gold_tokens": v for k, v in attachment_scores(blocks).items()
                    }
            else:
                scorer = labeled_scores if "labeled_f1" in result.scores else scores
                expected = scorer(result.counts)
            # No count is stored for these.
            stored = {
                k: v
                for k, v in result.scores.items()
                if k not in ("tokens", "words", "upos", "ufeats", "las_subtypes")
            }
            assert stored == pytest.approx(expected, abs=1e-4), path


def test_stored_arcs_score_as_recorded(ud):
    assert {record.corpus_checksum for record in committed("ud")} == {runner.checksum(ud)}
    results = [result for record in committed("ud") for result in record.results if result.arcs]
    assert {result.system for result in results} >= {"expMix", "two-encoders", "wide"}
    read = cache(ud.read)
    for result in results:
        parsed = []
        for tree, arcs in zip(read(result.corpus, "udpipe"), result.arcs, strict=True):
            parsed.append(
                tree.with_arcs(*zip(*(arc.split(":") for arc in arcs.split()), strict=True))
            )
        found = evaluate(read(result.corpus, "test"), parsed)
        assert found["las"] == pytest.approx(result.scores["las"], abs=1e-4)


@pytest.mark.parametrize("name", ["ptb-sample", "mctb-zh", "keyaki"])
def test_stored_predictions_score_as_recorded(corpus, name):
    treebank, records = corpus(name), committed(name)
    assert {record.corpus_checksum for record in records} == {runner.checksum(treebank)}
    results = [result for record in records for result in record.results if result.predictions]
    systems = {result.system.removesuffix("-null") for result in results}
    assert systems >= {"inside", "co-trained", "co-trained-trees", "student"}
    for result in results:
        gold = named_split(treebank, result.split)
        assert list(map(count_tree, gold, result.predictions)) == result.counts


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_record_of_each_format_opens_whole(root, version):
    path = root / f"tests/fixtures/record-{version}.json"
    assert json.loads(read_record(path).model_dump_json(exclude_unset=True)) == json.loads(
        path.read_text()
    )


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_readers_older_record_is_listed_but_never_stands_in(root, coparse, runs, version):
    fixture = root / f"tests/fixtures/record-{version}.json"
    record = read_record(fixture)
    runs.mkdir()
    name = record_name(record.experiment, record.corpus, record.profile, record.seed)
    shutil.copy(fixture, runs / name)
    rows = list(csv.DictReader(coparse("results", "--csv").stdout.splitlines()))
    assert len(rows) == sum(len(result.scores) for result in record.results)
    assert {(row["commit"], row["current"]) for row in rows} == {(record.commit or "unknown", "no")}
    plan = Plan(corpus=record.corpus, profile=record.profile.partition("+")[0], seeds=[record.seed])
    # A record outlives its experiment, and a new one may take the same name.
    namesake = replace(ptb.METHOD, name=record.experiment)
    assert runner.recorded(experiment_of(record, all_experiments()) or namesake, plan) == []


@pytest.mark.parametrize(
    ("content", "message"), [('{"format_version": 4}', "newer coparse"), ('{"form', "is damaged")]
)
def test_an_unreadable_record_says_why(tmp_path, content, message):
    (tmp_path / "record.json").write_text(content)
    with pytest.raises(CoparseError, match=message):
        read_record(tmp_path / "record.json")


def test_a_damaged_record_is_named_and_the_rest_are_shown(coparse, runs):
    assert "folder is missing" in coparse("results").stderr
    runs.mkdir()
    whole = next(path for path in COMMITTED if path.name.startswith("baselines."))
    (runs / whole.name).write_bytes(whole.read_bytes())
    (runs / "._mac.json").write_bytes(b"\0\5\x16\7\xff")
    result = coparse("results")
    assert ("._mac.json" in result.stderr, "right-branching" in result.stdout) == (True, True)
