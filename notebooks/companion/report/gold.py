"""The gold trees behind a record, for pages that quote them."""

from companion.records import Record
from coparse.corpora.catalogue import load_corpus
from coparse.corpora.downloads import MissingCorpusError
from coparse.corpora.treebank import BracketedTree


def gold_trees(record: Record, split: str, folder: str, encoding: str) -> list[BracketedTree]:
    """Empty if the corpus is not at hand."""
    try:
        return load_corpus(record.corpus, folder, encoding).trees(split)
    except MissingCorpusError:
        return []


def scored_trees(record: Record, folder: str, encoding: str) -> list[BracketedTree]:
    """The test trees that the record's first result counts, which may be only the short ones."""
    most = max(counts.words for counts in record.results[0].counts)
    split = "test-subset" if record.results[0].split.startswith("test-subset") else "test"
    return [t for t in gold_trees(record, split, folder, encoding) if len(t.scored) <= most]
