import pytest
import transformers

from coparse.encoder import Encoder


@pytest.fixture(scope="session")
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
