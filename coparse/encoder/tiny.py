"""The `smoke` profile's encoder: a tiny RoBERTa with random weights, which needs no download."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import torch

from coparse.storage.files import cache_folder


def tiny_encoder_folder() -> Path:
    folder = cache_folder() / "tiny-encoder"
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent) as scratch:
            _write(Path(scratch, "encoder"))
            with suppress(OSError):  # Another run got there first, with the same weights.
                Path(scratch, "encoder").rename(folder)
    return folder


def _write(folder: Path) -> None:
    import transformers
    from tokenizers.pre_tokenizers import ByteLevel

    transformers.logging.disable_progress_bar()
    pieces = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", *sorted(ByteLevel.alphabet())]
    vocabulary = {piece: i for i, piece in enumerate(pieces)}
    transformers.RobertaTokenizer(vocab=vocabulary, merges=[]).save_pretrained(folder)
    config = transformers.RobertaConfig(
        vocab_size=len(pieces),
        hidden_size=16,
        num_hidden_layers=2,
        num_attention_heads=1,
        intermediate_size=16,
        max_position_embeddings=258,
    )
    with torch.random.fork_rng():
        torch.manual_seed(0)
        transformers.RobertaModel(config).save_pretrained(folder)
