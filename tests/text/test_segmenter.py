import json
import lzma

import pytest

from coparse import CoparseError
from coparse.corpora.dependency_trees import parse_conllu
from coparse.text import segmenter
from coparse.text.breaks import find_breaks
from coparse.text.segmenter import packaged_segmenter
from tools.segmenters import learn, save

HOSTS = ["tamo", "rilu", "besa", "kodi", "venu", "pira", "sulo", "mege"]


def sentence(host):
    """In this made-up language -zin is a clitic, vo is ve and o, and a hyphen is a token."""
    rows = [
        *(("1-2", f"{host}zin"), ("1", host), ("2", "zin"), ("3-4", "vo"), ("3", "ve"), ("4", "o")),
        *(("5", host, "SpaceAfter=No"), ("6", "-", "SpaceAfter=No"), ("7", "nar")),
    ]
    return ["\t".join([*row[:2], *7 * "_", *(row[2:] or "_")]) for row in rows] + [""]


@pytest.fixture(scope="module")
def learnt():
    lines = [line for host in HOSTS for line in sentence(host)]
    return learn(list(parse_conllu(lines, "made up")), "qaa")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(segmenter, "FOLDER", tmp_path)
    return tmp_path


def test_a_clitic_is_learnt_for_new_hosts_and_a_contraction_as_a_whole(learnt):
    assert learnt.expand(["Dulazin", "VO", "bravo"]) == [("Dula", "zin"), ("VE", "O"), ("bravo",)]


def test_only_the_kinds_of_break_that_the_treebank_corrects_are_changed(learnt):
    def places(chunk):
        return sorted(learnt.breaks(chunk, "", find_breaks(chunk, "qaa", is_last=True)))

    assert places("du-la") == [0, 2, 3, 5]
    assert places("du'la") == places("a-b@c") == [0, 5]


def test_a_saved_segmenter_comes_back_whole(learnt, folder):
    save(learnt, folder)
    assert packaged_segmenter.__wrapped__("qaa") == learnt


def test_another_format_is_refused(folder):
    (folder / "qaa.json.xz").write_bytes(lzma.compress(json.dumps({"format_version": 2}).encode()))
    with pytest.raises(CoparseError, match="format"):
        packaged_segmenter.__wrapped__("qaa")


def test_the_manual_names_the_languages_that_have_a_segmenter(root):
    page = (root / "book/manual/words.md").read_text("utf-8")
    codes = sorted(path.name.partition(".")[0] for path in segmenter.FOLDER.glob("*.xz"))
    assert " ".join(f"`{code}`" for code in codes) in " ".join(page.split())
