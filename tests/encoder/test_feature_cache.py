import os

import pytest
import torch

from coparse import CoparseError
from coparse.encoder import MASK, Encoder
from coparse.encoder.feature_cache import cached_features
from coparse.storage.files import features_folder


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Returns the vectors of some one-word strings, and which of the words had to be encoded."""
    monkeypatch.setenv("COPARSE_CACHE", str(tmp_path))
    encoder = Encoder("tiny", (6, 12), "fp32")

    def read(*words):
        asked = []

        def compute(strings):
            asked.extend(word for (word,) in strings)
            return encoder.encode(strings)

        return cached_features(encoder, "test", [(word,) for word in words], compute), asked

    return read


def shards():
    return list(features_folder().rglob("*.safetensors"))


def test_only_new_strings_are_computed(read):
    (first, asked), (second, asked_again) = read("a", "b", "a"), read("b", MASK)
    assert (asked, asked_again) == (["a", "b"], [MASK])
    assert torch.equal(first[1], second[0])


@pytest.mark.parametrize("damage", [lambda b: b[:-3], lambda b: b[:-3] + b"???", lambda b: b"junk"])
def test_a_damaged_shard_is_computed_again(read, damage):
    expected = read("a")[0][0].clone()
    (shard,) = shards()
    shard.write_bytes(damage(shard.read_bytes()))
    (found,), asked = read("a")
    assert asked == ["a"]
    assert torch.equal(found, expected)


def test_the_least_recently_read_shard_goes_first(read, monkeypatch):
    read("a"), read("b")
    for shard in shards():
        os.utime(shard, (0, 0))
    monkeypatch.setenv("COPARSE_CACHE_GB", str(2.5 * shard.stat().st_size / 1e9))
    read("a"), read("c")
    assert len(shards()) == 2
    assert read("a", "b", "c")[1] == ["b"]
    monkeypatch.setenv("COPARSE_CACHE_GB", "20GB")
    with pytest.raises(CoparseError, match="give a number"):
        read("a")


def test_clearing_the_cache_keeps_the_records(read, coparse, tmp_path):
    read("a")
    (tmp_path / "runs").mkdir()
    assert "features" in coparse("cache").stdout
    assert "runs" in coparse("cache", "--clear").stdout
    assert read("a")[1] == ["a"]
