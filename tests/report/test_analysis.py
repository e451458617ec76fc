from xml.etree import ElementTree

import pytest

from companion.chapters import ptb, student
from companion.plan import Plan
from companion.report import analysis, gold
from companion.runner import run
from coparse.corpora.downloads import MissingCorpusError


@pytest.fixture(scope="module")
def records():
    plan = Plan(seeds=[0, 1, 2, 3])
    return [record for e in (ptb.METHOD, student.STUDENT, ptb.TRIVIAL) for record in run(e, plan)]


def cells(html):
    rows = ElementTree.fromstring(html.markup).iter("tr")
    return [[cell.text for cell in row] for row in rows]


@pytest.mark.usefixtures("ptb_sample")
def test_table_4_sets_published_recall_beside_ours(records):
    parses = analysis.read_parses(records, "")
    assert [len(pairs) for pairs in parses.values()] == [245, 980, 980, 980]
    rows = cells(analysis.recall_table(records, parses))
    assert rows[-1] == ["Co-trained", "81.7", "73.5", "70.4", "77.8", "40.9", "70.4"]


def test_without_the_corpus_table_4_keeps_its_label_and_says_how_to_get_it(records, monkeypatch):
    def missing(*_):
        raise MissingCorpusError

    monkeypatch.setattr(gold, "load_corpus", missing)
    markup = analysis.recall_table(records, analysis.read_parses(records, "")).markup
    assert "coparse data ptb-sample" in markup
    assert 'id="maveli-table-4"' in markup
