import pytest
import torch
import transformers

from coparse import CoparseError
from coparse.encoder import MASK, Encoder
from coparse.encoder.layers import has_fast_int8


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


@pytest.mark.parametrize("kind", ["Bert", "DistilBert"])
def test_a_packed_batch_gives_what_transformers_gives_each_string(word_piece, kind, tmp_path):
    sizes = {"hidden_size": 8, "num_hidden_layers": 2, "num_attention_heads": 2}
    config = getattr(transformers, f"{kind}Config")(vocab_size=9, initializer_range=0.5, **sizes)
    (model := transformers.AutoModel.from_config(config).eval()).save_pretrained(tmp_path)
    word_piece.tokenizer.save_pretrained(tmp_path)
    strings = [tuple("ab"), tuple("babba"), tuple("ab"), ("b",), tuple("ba"), ()]
    found = dict(Encoder(str(tmp_path), (12,), "fp32").encode(strings))
    for i, string in enumerate(strings):
        ids = word_piece.tokenizer(" ".join(string), return_tensors="pt").input_ids
        torch.testing.assert_close(found[i], model(ids).last_hidden_state, atol=1e-4, rtol=0)


@pytest.mark.parametrize("precision", ["bf16", "fp16", "int8"])
def test_a_lower_precision_gives_nearly_the_same_vectors(tiny, precision):
    if precision == "int8" and not has_fast_int8(tiny.device):
        pytest.skip("int8 needs a processor with AVX-512 VNNI")
    exact, rounded = (
        encode(e, "The", "ferry") for e in (tiny, Encoder("tiny", (6, 12), precision))
    )
    assert 0 < (exact - rounded).norm() < 0.02 * exact.norm()


def test_int8_is_refused_on_a_processor_where_it_would_overflow(monkeypatch):
    monkeypatch.setattr(torch.cpu, "_is_vnni_supported", lambda: False)
    with pytest.raises(CoparseError, match="VNNI; use auto"):
        Encoder("tiny", (12,), "int8")


def test_a_wrong_encoder_or_device_is_one_line(tmp_path):
    with pytest.raises(CoparseError, match="could not load the encoder"):
        Encoder(str(tmp_path), (12,))
    with pytest.raises(CoparseError, match="cannot use the device 'gpu'"):
        Encoder("tiny", (12,), device="gpu")
