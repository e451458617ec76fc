import functools
import hashlib
import http.server
import threading

import conllu
import pytest

from coparse import CoparseError
from coparse.corpora.catalogue import load_corpus
from coparse.corpora.downloads import Download
from coparse.corpora.ewt import subtree_spans
from coparse.evaluation.brackets import gold_spans

CONTENT = b"(S (W a) (W b))"


@pytest.fixture
def download(tmp_path, monkeypatch):
    """A file on a local server, with empty data and cache folders."""
    monkeypatch.setenv("COPARSE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("COPARSE_DATA", str(tmp_path / "data"))
    (tmp_path / "served").write_bytes(CONTENT)
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/served"
        yield Download("trees.mrg", url, hashlib.sha256(CONTENT).hexdigest())
        server.shutdown()


def test_a_download_is_fetched_once(download, tmp_path):
    assert download.fetch().read_bytes() == CONTENT
    (tmp_path / "served").unlink()
    assert download.fetch().read_bytes() == CONTENT


def test_a_damaged_copy_in_the_cache_is_fetched_again(download):
    download.fetch().write_bytes(b"(S")
    assert download.fetch().read_bytes() == CONTENT


def test_a_download_with_the_wrong_checksum_is_not_kept(download, tmp_path):
    (tmp_path / "served").write_bytes(b"something else")
    with pytest.raises(CoparseError, match="SHA-256 differs"):
        download.fetch()
    assert download.local() is None


def test_a_failed_download_says_what_to_do(download, tmp_path):
    (tmp_path / "served").unlink()
    with pytest.raises(CoparseError, match="set COPARSE_DATA"):
        download.fetch()


def test_the_data_folder_comes_first_and_is_verified(download, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/trees.mrg").write_bytes(CONTENT)
    assert download.fetch() == tmp_path / "data/trees.mrg"
    (tmp_path / "data/trees.mrg").write_bytes(b"edited")
    with pytest.raises(CoparseError, match="not the pinned file"):
        download.fetch()


def test_the_sample_has_its_splits(ptb_sample):
    assert [len(trees) for trees in ptb_sample.splits.values()] == [3396, 273, 245]


def test_the_licensed_treebank_is_split_by_section(tmp_path):
    for section in range(25):
        (tmp_path / f"{section:02}").mkdir()
        (tmp_path / f"{section:02}/wsj_{section:02}01.mrg").write_text(f"( (S (CD {section})) )")
    splits = load_corpus("ptb", tmp_path).splits
    found = {name: [int(tree.tokens[0]) for tree in trees] for name, trees in splits.items()}
    assert found == {"train": list(range(2, 22)), "dev": [22], "test": [23]}

    (tmp_path / "23/wsj_2301.mrg").unlink()
    with pytest.raises(CoparseError, match="wsj_23NN"):
        load_corpus("ptb", tmp_path)


def test_subtree_spans_leave_out_discontinuous_phrases():
    rows = [("A", 2), ("man", 3), ("came", 0), (",", 3), ("with", 6), ("news", 2)]
    lines = (
        f"{i}\t{form}\t_\t{'PUNCT' if form == ',' else 'X'}\t_\t_\t{head}\t_\t_\t_\n"
        for i, (form, head) in enumerate(rows, 1)
    )
    spans = gold_spans(subtree_spans(conllu.parse("".join(lines))[0]))
    assert [(start, end) for start, end in spans if end - start > 1] == [(3, 5), (0, 5)]


def test_ewts_training_text_carries_no_annotation(ewt):
    assert len(ewt.splits["train"]) > 12_000
    assert not any(tree.brackets or any(tree.tags) for tree in ewt.splits["train"])
