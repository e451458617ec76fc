import numpy as np
import pytest

from companion.analysis.baselines import baseline_trees
from companion.analysis.clustering import Codebook
from companion.analysis.mistakes import phrases
from companion.chapters import clusters, ptb
from companion.plan import Plan
from companion.runner import run
from companion.scoring import score_tokens
from coparse.corpora.catalogue import load_corpus


def test_a_code_takes_its_commonest_label_and_no_code_is_empty():
    codebook = Codebook.fit(np.array([[0.0], [0], [0], [9]]), ["NP", "VP", "VP", "PP"], 600, seed=0)
    assert [codebook.labels[code] for code in codebook.codes(np.array([[1.0], [8]]))] == [
        "VP",
        "PP",
    ]
    assert len(codebook.labels) == 2


@pytest.mark.usefixtures("runs")
def test_labelled_scores_count_spans_and_labels(monkeypatch):
    plan = Plan(profile="smoke", corpus="embedded", overrides={"max_test_words": None})
    test = load_corpus("embedded").splits["test"]
    oracle = score_tokens("student", "test", test, baseline_trees("oracle", test, 0), True)
    parsed = run(ptb.TRIVIAL, plan)[0].model_copy(update={"results": [oracle]})
    monkeypatch.setattr(clusters, "run", lambda *_: [parsed])
    (record,) = run(clusters.CLUSTERS, plan)

    labels = [label for t in test for label in {p[1:]: p.label for p in phrases(t)}.values()]
    binary = sum(len(tree.scored) - 2 for tree in test)
    found = {result.system: result.scores["labeled_f1"] for result in record.results}
    assert found["always-np"] == pytest.approx(100 * labels.count("NP") / len(labels), abs=1e-3)
    # The oracle has every gold span, so it loses only by the spans that it adds.
    share = 2 * len(labels) / (len(labels) + binary)
    assert found["clusters-predicted"] == pytest.approx(found["clusters"] * share, abs=1e-3)
