import pytest
import torch
import transformers

from coparse import CoparseError
from coparse.encoder import MASK, Encoder
from coparse.feature_cache import cached_features
from coparse.files import cache_folder


@pytest.fixture(scope="module")
def tiny():
    return Encoder("tiny", (6, 12), "fp32")


@pytest.fixture(scope="module")
def word_piece(tmp_path_factory):
    """A random BERT, whose tokenizer drops invisible characters."""
    folder = tmp_path_factory.mktemp("bert")
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "a", "b", "[", "]"]
    transformers.BertTokenizer(vocab={p: i for i, p in enumerate(pieces)}).save_pretrained(folder)
    config = transformers.BertConfig(
        vocab_size=9, hidden_size=8, num_hidden_layers=1, num_attention_heads=1, intermediate_size=8
    )
    transformers.BertModel(config).save_pretrained(folder)
    return Encoder(str(folder), (12,), "fp32")


def encode(encoder, *tokens):
    return next(encoder.encode([tokens]))[1]


def test_a_dropped_token_keeps_its_place(word_piece):
    assert encode(word_piece, "a", "\u200b", "\x00", "b").shape == (1, 6, 8)


@pytest.mark.parametrize("token", ["<mask>", "[MASK]", "</s>", "[SEP]"])
def test_typed_special_tokens_are_ordinary_text(tiny, word_piece, token):
    for encoder in (tiny, word_piece):
        tokenizer = encoder.tokenizer
        assert not {tokenizer.mask_token_id, tokenizer.sep_token_id} & set(encoder.pieces(token))
        assert encoder.pieces(MASK) == (tokenizer.mask_token_id,)


@pytest.mark.parametrize("length", [508, 509, 762, 763, 1200])
def test_windows_give_each_token_its_own_vector(word_piece, length):
    for position in (0, 380, 381, length - 1):
        tokens = ["a"] * length
        plain = encode(word_piece, *tokens)
        tokens[position] = "b"
        moved = (encode(word_piece, *tokens) - plain).norm(dim=-1)[0]
        assert len(moved) == length + 2
        assert moved.argmax() == position + 1


def test_only_new_strings_are_computed(tiny):
    asked = []

    def compute(strings):
        asked.extend(strings)
        return tiny.encode(strings)

    first = cached_features(tiny, "test", [("a",), ("b",), ("a",)], compute)
    second = cached_features(tiny, "test", [("b",), (MASK,)], compute)
    assert asked == [("a",), ("b",), (MASK,)]
    assert torch.equal(first[1], second[0])


def test_a_damaged_cache_is_named(tiny, tmp_path, monkeypatch):
    monkeypatch.setenv("COPARSE_CACHE", str(tmp_path))
    cached_features(tiny, "test", [("a",)], tiny.encode)
    next((cache_folder() / "features").iterdir()).write_bytes(b"not a database" * 100)
    with pytest.raises(CoparseError, match="safe to delete"):
        cached_features(tiny, "test", [("a",)], tiny.encode)


def test_a_wrong_encoder_or_device_is_one_line(tmp_path):
    with pytest.raises(CoparseError, match="could not load the encoder"):
        Encoder(str(tmp_path), (12,))
    with pytest.raises(CoparseError, match="cannot use the device 'gpu'"):
        Encoder("tiny", (12,), device="gpu")
