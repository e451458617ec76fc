"""ONNX Runtime beside our own encoder, on the model of `--fast`, which has a public export."""

from collections import deque
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from huggingface_hub import hf_hub_download

from companion.experiments.speed.timing import race
from coparse.encoder import Encoder
from coparse.settings import MINILM
from coparse.text.sentence import Sentence

_EXPORT = "Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"


def time_onnx(sentences: Sequence[Sentence], rounds: int) -> dict[str, float]:
    """Seconds for all six layers, on the processor, with the same batches for both."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = torch.get_num_threads()
    session = onnxruntime.InferenceSession(hf_hub_download(*_EXPORT), options)
    encoders = {e.precision: e for e in (Encoder(MINILM, [12], p) for p in ("fp32", "auto"))}
    strings = [encoders["fp32"].cut(sentence.tokens) for sentence in sentences]
    batches = [[strings[i] for i in members] for members in encoders["fp32"].batches(strings)]
    feeds = []
    for windows in ([w for string in batch for w in string.windows] for batch in batches):
        width = max(map(len, windows))
        ids = np.array([window + (0,) * (width - len(window)) for window in windows])
        mask = (ids > 0).astype(np.int64)
        feeds.append({"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids})
    entrants: dict[str, Any] = {
        f"coparse, {precision}": lambda e=encoder: deque(map(e.states, batches), maxlen=0)
        for precision, encoder in encoders.items()
    }
    entrants["ONNX Runtime, fp32"] = lambda: [session.run(None, feed) for feed in feeds]
    return race(entrants, rounds + 1)  # Our first round loads the weights.
