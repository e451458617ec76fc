import pytest

from companion.benchmarks import CTB, KTB, PTB
from companion.chapters import ctb, errors, ktb, ptb
from companion.plan import Plan
from companion.report import gold, method, scores
from companion.report.examples import example_figure
from companion.runner import fine_tuned, recorded, run

SEEDS = [0, 1, 2, 3]


def tuned(chapter):
    return fine_tuned(chapter.METHOD, Plan(corpus=chapter.METHOD.corpus, seeds=SEEDS))


@pytest.mark.usefixtures("ptb_sample")
def test_the_recorded_error_counts_are_those_of_the_stored_trees(monkeypatch):
    runs = tuned(ptb), run(ptb.METHOD, Plan(seeds=SEEDS))
    with_corpus = list(map(errors.counted, runs))
    assert with_corpus[0]["right-branching"]["chances"]["NP"] > 1_000
    monkeypatch.setattr(gold, "_corpus", lambda *_: None)
    assert list(map(errors.counted, runs)) == with_corpus


def test_other_trees_never_get_the_recorded_counts(monkeypatch):
    monkeypatch.setattr(gold, "_corpus", lambda *_: None)
    record = tuned(ptb)[0]
    other = record.results[0].model_copy(
        update={"predictions": record.results[0].predictions[::-1]}
    )
    assert errors.counted([record])
    assert errors.counted([record.model_copy(update={"results": [other]})]) == {}


@pytest.mark.parametrize(("chapter", "benchmark"), [(ptb, PTB), (ctb, CTB), (ktb, KTB)])
def test_without_the_corpus_the_figure_draws_an_open_sentence(chapter, benchmark):
    others = recorded(chapter.EXAMPLE, Plan(corpus=chapter.EXAMPLE.corpus))
    markup = example_figure(benchmark, tuned(chapter), [], others, chapter.OPEN).markup
    assert f'id="maveli-figure-{benchmark.figure}"' in markup
    assert markup.count("<svg") >= 2
    assert "frozen encoder" in markup


def test_table_1_is_the_fine_tuned_system_and_marks_the_probe():
    plan = Plan(seeds=SEEDS)
    probe, records = run(ptb.METHOD, plan), tuned(ptb) + run(ptb.TRIVIAL, plan)
    shown = method.main_table(records, "label", PTB, probe)
    means = shown.frame.iloc[:, 0]
    assert means["Inside and outside, co-trained"] == scores.mean(records, "co-trained", "test")
    assert means["Inside and outside, co-trained†"] == scores.mean(probe, "co-trained", "test")
    assert "seeds 0, 1 in fp32, scored in int8)" in shown.markup


def test_the_chinese_probe_is_set_beside_the_fine_tuned_run_on_the_same_sentences():
    probe = method.on_split(run(ctb.METHOD, Plan(corpus="mctb-zh")), "test-subset")
    ours, theirs = (r[0].result("inside", "test-subset").counts for r in (probe, tuned(ctb)))
    assert [(c.words, c.gold) for c in ours] == [(c.words, c.gold) for c in theirs]
