"""Setting another parser beside ours: `coparse data --split` and `coparse results`."""

import csv
import json
from statistics import fmean

import pytest
import tex
from refusals import assert_refused

from companion.export import bracketed, export_split
from companion.results import select
from coparse.corpora.catalogue import load_corpus
from coparse.corpora.treebank import read_trees
from coparse.evaluation.brackets import gold_spans

ENGLISH = ("--corpus", "ptb-sample", "--profile", "laptop")


def rows(result):
    return list(csv.DictReader(result.stdout.splitlines()))


def recorded(system, corpus, **filters):
    records = select(system=system, corpus=corpus, profile="laptop", split="test", **filters)
    return [record.results[0].scores for record in records]


@pytest.mark.parametrize(
    "tree",
    [
        "( (S (S (NP (NN a) (NN b)) (VP (VB c))) (. .)))",
        r"(S (-LRB- -LRB-) (NP (NN f-LRB-x-RRB-) (SYM \ )) (NP (-NONE- *)) (VP (VB d) (POS ')))",
        "(TOP (NP (NN a) (NN b)) (VP c d !))",
    ],
)
def test_a_gold_tree_reads_back_as_it_was(tree):
    (before,) = read_trees([tree], "")
    (after,) = read_trees([bracketed(before)], "")
    assert (after.tokens, after.scored) == (before.tokens, before.scored)
    assert gold_spans(after) == gold_spans(before)


def test_a_split_is_a_sentence_a_line(coparse):
    gold = load_corpus("embedded").splits["dev"]
    lines = coparse("data", "embedded", "--split", "dev").stdout.splitlines()
    assert [tuple(line.split()) for line in lines] == [tree.tokens for tree in gold]
    assert len(export_split("embedded", "dev-11")) == sum(len(t.scored) <= 11 for t in gold) > 0
    assert_refused(coparse("data", "embedded", "--split", "valid"), "train, dev, test")
    assert_refused(coparse("data", "embedded", "--trees"), "--split")
    assert_refused(coparse("data", "ud", "--split", "test"), "fo_oft")


@pytest.mark.parametrize(
    ("system", "name", "seed"),
    [("student", "ptb-sample", ()), ("student", "mctb-zh", (2,)), ("random", "ptb-sample", (1,))],
)
def test_exported_trees_score_as_recorded(coparse, corpus, tmp_path, system, name, seed):
    corpus(name)
    filters = "--system", system, "--corpus", name, "--profile", "laptop"
    commands = {
        tmp_path / "gold": ("data", name, "--split", "test", "--trees"),
        tmp_path / "ours": ("results", *filters, *(f"--seed={s}" for s in seed), "--predictions"),
    }
    for path, command in commands.items():
        path.write_text(coparse(*command).stdout, encoding="utf-8")
    found = json.loads(coparse("evaluate", *commands, "--json").stdout)
    assert found == pytest.approx(recorded(system, name, seed=seed)[0], abs=1e-3)


@pytest.mark.usefixtures("ud")
def test_exported_arcs_score_as_recorded(coparse, tmp_path):
    commands = {
        tmp_path / "gold": ("data", "fo_oft", "--split", "test", "--trees"),
        tmp_path / "ours": ("results", "--system=expMix", "--corpus=fo_oft", "--predictions"),
    }
    for path, command in commands.items():
        path.write_text(coparse(*command).stdout, encoding="utf-8")
    found = json.loads(coparse("dep", "evaluate", *commands, "--json").stdout)
    assert found["las"] == pytest.approx(recorded("expMix", "fo_oft")[0]["las"], abs=1e-3)


def test_means_are_over_the_seeds_that_the_filters_leave(coparse):
    filters = "results", "--system", "student", *ENGLISH, "--split", "test"
    each = [r for r in rows(coparse(*filters, "--csv")) if r["metric"] == "sentence_f1"]
    (row,) = rows(coparse(*filters, "--format", "csv"))
    assert int(row["seeds"]) == len(each) > 1
    mean = fmean(float(seed["value"]) for seed in each)
    assert float(row["sentence_f1"]) == pytest.approx(mean, abs=1e-3)
    assert coparse(*filters).stdout.splitlines()[1].split()[5] == f"{mean:.1f}"


def test_latex_compiles(coparse, tmp_path):
    table = coparse("results", "--corpus", "fo_oft", "--metric", "uas", "--format", "latex").stdout
    assert r"fo\_oft" in table
    assert tex.errors([table], "booktabs", tmp_path) == []


def test_what_is_unknown_or_ambiguous_is_refused(coparse):
    assert_refused(coparse("results", "--system", "cotrained"), "co-trained")
    assert_refused(coparse("results", "--system", "student", "--seed", "9"), "seed 9")
    assert_refused(coparse("results", "--system", "student", "--predictions"), "--corpus")
    assert_refused(coparse("results", "--csv", "--format", "latex"), "--csv")


@pytest.mark.usefixtures("ptb_sample")
def test_a_readers_trees_get_a_row_and_a_paired_lead(coparse, tmp_path):
    baseline = "--system", "right-branching"
    mine = tmp_path / "mine.mrg"
    mine.write_text(coparse("results", *baseline, *ENGLISH, "--predictions").stdout)
    both = *baseline, "--system", "student", *ENGLISH
    same, student, own = rows(coparse("results", *both, "--beside", mine, "--format", "csv"))
    assert (own["system"], own["sentence_f1"]) == ("mine", same["sentence_f1"])
    assert [float(same[end]) for end in ("lead_low", "lead_high")] == pytest.approx([0, 0])
    lead = float(own["sentence_f1"]) - float(student["sentence_f1"])
    assert float(student["lead_low"]) < lead < float(student["lead_high"]) < 0
