"""Encoders in folders, and on a mock of the hub."""

import hashlib
import http.server
import json
import shutil
import threading
from pathlib import Path

import pytest
import transformers
from huggingface_hub import constants
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer, processors

from coparse import CoparseError
from coparse.encoder import Encoder, hub
from coparse.encoder.source import Source

COMMIT = "c0ffee" * 6 + "c0de"


def vectors(name, revision=None):
    return next(Encoder(str(name), (12,), revision=revision).encode([("a", "b")]))[1]


@pytest.fixture
def folder(word_piece, tmp_path):
    return Path(shutil.copytree(word_piece.name, tmp_path / "copy"))


@pytest.fixture
def server(folder, tmp_path, monkeypatch):
    """Serves `folder` as the hub would, after failing the first `failures` transfers."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_HEAD(self):
            served.asked.append(self.path)
            path = folder / self.path.rpartition("/")[2]
            content, status = (path.read_bytes(), 200) if path.is_file() else (b"", 404)
            if self.command == "GET" and status == 200 and served.failures:
                content, status, served.failures = b"", 503, served.failures - 1
            self.send_response(status)
            self.send_header("X-Repo-Commit", COMMIT)
            self.send_header("ETag", hashlib.sha1(content).hexdigest())
            self.send_header("Content-Length", str(len(content)))
            if status == 404:
                self.send_header("X-Error-Code", "EntryNotFound")
            self.end_headers()
            return content

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as served:
        served.asked, served.failures = [], 0
        threading.Thread(target=served.serve_forever, args=[0.01], daemon=True).start()
        address = f"http://127.0.0.1:{served.server_port}"
        template = address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr("transformers.utils.hub._hf_api", None, raising=False)
        monkeypatch.setattr("coparse.runtime.retries.PAUSES", (0, 0, 0))
        yield served
        served.shutdown()


@pytest.mark.parametrize("first", [None, COMMIT])
def test_a_cached_encoder_costs_no_network_call(server, folder, first):
    assert vectors("some/bert", first).equal(vectors(folder))
    server.asked.clear()
    assert vectors("some/bert").equal(vectors("some/bert", COMMIT))
    assert Source("some/bert", None).revision == COMMIT
    assert not server.asked


def test_a_known_encoder_is_asked_for_by_its_commit(server, monkeypatch):
    monkeypatch.setitem(hub.PINNED, "some/bert", COMMIT)
    vectors("some/bert")
    assert server.asked
    assert not [path for path in server.asked if "/main" in path]


def test_a_download_that_fails_is_retried(server, folder):
    server.failures = 2
    encoder = Encoder("some/bert", (12,))
    server.failures = 2  # Now those of the weights, which transformers fetches.
    assert next(encoder.encode([("a", "b")]))[1].equal(vectors(folder))
    assert not server.failures


def test_a_download_that_keeps_failing_is_named(server):
    server.failures = 100
    with pytest.raises(CoparseError, match=r"config.json of the encoder some/bert .*HTTP 503"):
        vectors("some/bert")
    assert server.failures < 99


@pytest.mark.parametrize(
    ("lost", "named"),
    [
        ("tokenizer*", "tokenizer.json"),
        ("tokenizer.json", "tokenizer.json"),
        ("model*", "model.safetensors"),
        ("config*", "config.json"),
    ],
)
def test_a_folder_that_lacks_a_file_is_refused(folder, lost, named):
    for path in folder.glob(lost):
        path.unlink()
    with pytest.raises(CoparseError, match=f"^could not load the encoder {folder}: .*{named}"):
        vectors(folder)


def test_missing_weights_are_named_unless_they_are_never_used(folder):
    expected, weights = vectors(folder), load_file(folder / "model.safetensors")
    weights = {name: tensor.clone() for name, tensor in weights.items() if "pooler" not in name}
    save_file(weights, folder / "model.safetensors")
    assert vectors(folder).equal(expected)
    del weights["encoder.layer.0.output.dense.bias"]
    save_file(weights, folder / "model.safetensors")
    with pytest.raises(CoparseError, match=r"missing, such as encoder.layer.0.output.dense.bias"):
        vectors(folder)


def test_the_first_token_is_what_the_tokenizer_puts_first(folder):
    pieces = Tokenizer.from_file(str(folder / "tokenizer.json"))
    ends = [("[", 7), ("[SEP]", 3)]
    pieces.post_processor = processors.TemplateProcessing("[ $A [SEP]", special_tokens=ends)
    names = {"cls_token": "[CLS]", "mask_token": "[MASK]", "unk_token": "[UNK]"}
    transformers.PreTrainedTokenizerFast(tokenizer_object=pieces, **names).save_pretrained(folder)
    assert Encoder(str(folder), (12,)).cut(("a",)).windows == ((7, 5, 3),)


def test_a_japanese_bert_is_known_by_its_description_under_any_name(folder):
    pytest.importorskip("ipadic")
    (folder / "tokenizer.json").unlink()
    (folder / "vocab.txt").write_text(
        "[PAD]\n[UNK]\n[CLS]\n[SEP]\n[MASK]\n図書館\n図書\n館\na\n", "utf-8"
    )
    described = {"tokenizer_class": "BertJapaneseTokenizer", "word_tokenizer_type": "mecab"}
    (folder / "tokenizer_config.json").write_text(json.dumps(described))
    assert Encoder(str(folder), (12,)).pieces("図書館") == (5,)  # UniDic makes two words of it.
