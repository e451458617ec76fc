import numpy as np
import pytest

from companion.analysis.mistakes import phrases
from companion.chapters import clusters
from companion.plan import Plan
from companion.runner import run
from coparse.corpora.catalogue import load_corpus


def test_a_code_takes_its_commonest_label_and_no_code_is_empty():
    vectors, labels = np.array([[0.0], [0], [0], [9]]), ["NP", "VP", "VP", "PP"]
    means, names = clusters.named_codes(vectors, labels, 600, seed=0)
    assert [names[code] for code in means.predict(np.array([[1.0], [8]]))] == ["VP", "PP"]
    assert len(names) == 2


@pytest.mark.usefixtures("runs")
def test_a_labelled_score_is_the_share_of_gold_phrases_with_the_right_label():
    plan = Plan(profile="smoke", corpus="embedded", overrides={"max_test_words": None})
    test = load_corpus("embedded").splits["test"]
    (record,) = run(clusters.CLUSTERS, plan)

    labels = [label for t in test for label in {p[1:]: p.label for p in phrases(t)}.values()]
    found = {result.system: result.scores["labeled_f1"] for result in record.results}
    assert found["always-np"] == pytest.approx(100 * labels.count("NP") / len(labels), abs=1e-3)
    names = record.details["code_labels"].split()
    rows = [phrase.split() for phrase in record.details["phrases"].split(",")]
    assert sorted(label for *_, label in rows) == sorted(labels)
    right = sum(names[int(code)] == label for *_, code, label in rows)
    assert found["clusters"] == pytest.approx(100 * right / len(labels), abs=1e-3)
