import pytest
from stored import of_the_method

from companion.analysis import mistakes
from companion.benchmarks import CTB, KTB, PTB
from companion.chapters import ctb, ktb, ptb
from companion.report import method, scores
from companion.report.examples import example_figure


def test_the_recorded_error_counts_are_those_of_the_stored_trees(ptb_sample):
    (record,), test = of_the_method(PTB), ptb_sample.splits["test"]
    counts = record.details["mistakes"]
    assert counts["right-branching"]["NP"][1] > 1_000
    for name in ptb.MAIN:
        assert counts[name] == mistakes.count(test, record.result(name, "test").predictions)


@pytest.mark.parametrize(("chapter", "benchmark"), [(ptb, PTB), (ctb, CTB), (ktb, KTB)])
def test_without_the_corpus_the_figure_draws_an_open_sentence(chapter, benchmark):
    markup = example_figure(benchmark, *of_the_method(benchmark), [], chapter.OPEN).markup
    assert f'id="maveli-figure-{benchmark.figure}"' in markup
    assert markup.count("<svg") == 4
    assert "model-labelled" in markup


@pytest.mark.parametrize("benchmark", [PTB, CTB, KTB], ids=lambda b: b.language)
def test_a_main_table_names_its_system_and_marks_the_use_of_gold(benchmark):
    records = of_the_method(benchmark)
    shown, split = method.main_table(records, "label", benchmark), scores.main_split(records)
    means, mark = shown.frame.iloc[:, 0].droplevel(0), " (uses gold)" * (benchmark is KTB)
    for name in (*ptb.MAIN, "punctuation-alone"):
        title = scores.NAMES[name] + mark * (name in ptb.MAIN)
        assert means[title] == scores.mean(records, name, split, benchmark.metric)
    assert "method, fine-tuned" in shown.markup
    assert "frozen encoder" not in shown.markup


@pytest.mark.parametrize(
    ("benchmark", "split", "fewest"),
    [(PTB, "test", 245), (CTB, "test-22", 250), (KTB, "test-small", 100)],
)
def test_the_baselines_and_the_stages_have_the_same_sentences(benchmark, split, fewest):
    (record,) = of_the_method(benchmark)
    results = [result for result in record.results if result.split == split]
    assert {result.system for result in results} > {"punctuation-alone", benchmark.baseline}
    (sentences,) = {tuple((c.words, c.gold) for c in result.counts) for result in results}
    assert scores.main_split([record]) == split
    assert len(sentences) >= fewest
