"""The one wrapper around a Hugging Face encoder: strings of tokens in, a vector a token out."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any, get_args

import torch
import transformers
from huggingface_hub import hf_hub_download
from torch import Tensor

from coparse.encoder.layers import (
    DTYPES,
    freeze,
    has_bert_layers,
    has_fast_int8,
    transform,
)
from coparse.encoder.packing import Pieces, Window, by_budget, pool
from coparse.encoder.tiny import tiny_encoder_folder
from coparse.errors import CoparseError
from coparse.settings import TINY, Precision
from coparse.text.sentence import normalise

MASK = None
"""Stands for the mask in a string, so that no text a user types can be taken for it."""
String = tuple[str | None, ...]

# On a CPU, larger batches fall out of cache and run slower.
_PIECES_A_BATCH = {"cpu": 1_024, "other": 16_384}
# Written without a space before them, which byte-level vocabularies tell apart.
_ATTACHED = re.compile(r"[,.;:?!%)]|n't|'(s|re|ve|ll|d|m)?")


class Encoder:
    """A frozen encoder, read at `layers` (of twelve, and scaled to other depths).

    Its weights load on first use, and no higher layer runs.
    """

    def __init__(
        self,
        name: str,
        layers: Sequence[int],
        precision: str = "auto",
        device: str = "cpu",
        revision: str | None = None,
        spelling: Callable[[str], str] = normalise,
    ) -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self.source = str(tiny_encoder_folder()) if name == TINY else name
        self.is_local = Path(self.source).is_dir()
        self.name = str(Path(name).resolve()) if self.is_local and name != TINY else name
        self.asked_layers = tuple(layers)
        if precision not in (known := get_args(Precision)):
            raise CoparseError(f"precision must be one of {', '.join(known)}, not {precision!r}")
        self.device = _checked_device(device)
        if precision == "int8" and not has_fast_int8(self.device):
            raise CoparseError("int8 needs a processor with AVX-512 VNNI; use auto here")
        self.precision = fastest_precision(self.device) if precision == "auto" else precision
        # What is not a matrix product stays in floating point under int8.
        floating = fastest_precision(self.device) if precision == "int8" else self.precision
        self.dtype = DTYPES[floating]
        self._asked_revision, self._spelling = revision, spelling
        self.config = self.load(transformers.AutoConfig)
        self.tokenizer = self.load(transformers.AutoTokenizer)
        if self.tokenizer.mask_token_id is None or self.tokenizer.cls_token_id is None:
            raise CoparseError(f"{name} is not a masked language model such as BERT or RoBERTa")
        if precision == "int8" and not has_bert_layers(self.config):
            raise CoparseError("int8 is for a BERT, RoBERTa or XLM-R")
        depth = self.config.num_hidden_layers
        self.layers = tuple(math.ceil(layer * depth / 12) for layer in layers)
        self.hidden_size: int = self.config.hidden_size
        # RoBERTa's first two positions are reserved, and two more go to the delimiters.
        self.window: int = min(self.config.max_position_embeddings, 512) - 4
        self._special = set(self.tokenizer.all_special_ids)
        self.pieces = lru_cache(maxsize=100_000)(self._pieces)

    def load(self, kind: Any, **options: Any) -> Any:
        """`kind.from_pretrained` for this encoder, with a failure told in one line."""
        try:
            return kind.from_pretrained(
                self.source, revision=self._asked_revision, trust_remote_code=False, **options
            )
        except (OSError, ValueError, ImportError) as error:
            cause = str(error).strip().splitlines()[0]
            raise CoparseError(f"could not load the encoder {self.name}: {cause}") from None

    @cached_property
    def revision(self) -> str:
        """The hub's commit for these weights or, for a folder, the time of its last change."""
        if self.is_local:
            return f"local-{max(path.stat().st_mtime_ns for path in Path(self.source).iterdir())}"
        config = hf_hub_download(
            self.source, "config.json", revision=self._asked_revision, local_files_only=True
        )
        return Path(config).parent.name

    @cached_property
    def _model(self) -> Any:
        depth = max(self.layers)
        model = self.load(transformers.AutoModel, num_hidden_layers=depth, dtype=self.dtype)
        model.to(self.device).eval()
        if has_bert_layers(self.config):
            freeze(model.encoder, self.precision)
        return model

    def mixed_precision(self) -> torch.autocast:
        """For training, which keeps its weights in fp32. Only bf16 needs no scaling of the loss."""
        return torch.autocast(self.device.type, torch.bfloat16, self.dtype == torch.bfloat16)

    def _pieces(self, token: str | None) -> tuple[int, ...]:
        if token is None:
            return (self.tokenizer.mask_token_id,)
        token = self._spelling(token)
        text = token if _ATTACHED.fullmatch(token) else f" {token}"
        ids = self.tokenizer(text, add_special_tokens=False, split_special_tokens=True).input_ids
        # A token that the vocabulary drops keeps one piece, so that vectors stay aligned.
        unknown = self.tokenizer.unk_token_id
        return tuple(unknown if i in self._special else i for i in ids) or (unknown,)

    def delimit(self, pieces: Sequence[int]) -> list[int]:
        return [self.tokenizer.cls_token_id, *pieces, self.tokenizer.sep_token_id]

    def embed(self, tokens: Sequence[str]) -> Tensor:
        """Each token out of context: the mean input embedding of its pieces, [tokens, hidden]."""
        table = self._model.get_input_embeddings().weight.detach().float().cpu()
        return torch.stack([table[list(self.pieces(token))].mean(0) for token in tokens])

    def cut(self, string: String) -> Pieces:
        delimiters = self.tokenizer.cls_token_id, self.tokenizer.sep_token_id
        return Pieces.cut([self.pieces(token) for token in string], delimiters, self.window)

    def encode(self, strings: Sequence[String]) -> Iterator[tuple[int, Tensor]]:
        """Yield each string's index and its vectors, [layers, tokens + 2, hidden], in any order.

        A token's vector is the mean of its pieces'. The first and last are the delimiters'.
        """
        places = defaultdict(list)
        for index, string in enumerate(strings):
            places[string].append(index)
        distinct, indices = [self.cut(string) for string in places], list(places.values())
        for members in self.batches(distinct):
            batch = [distinct[i] for i in members]
            vectors = torch.stack([pool(states, batch) for states in self.states(batch)]).cpu()
            parts = vectors.split([len(string.counts) for string in batch], 1)
            for i, part in zip(members, parts, strict=True):
                yield from ((index, part) for index in indices[i])

    def batches(self, strings: Sequence[Pieces]) -> list[list[int]]:
        sizes = [len(string) for string in strings]
        order = sorted(range(len(strings)), key=sizes.__getitem__)
        budget = _PIECES_A_BATCH["cpu" if self.device.type == "cpu" else "other"]
        return list(by_budget(order, sizes, budget))

    @torch.no_grad()
    def states(self, batch: Sequence[Pieces]) -> list[Tensor]:
        """For each of the layers, a vector for each piece of each window: [pieces, hidden]."""
        windows = [window for string in batch for window in string.windows]
        if not has_bert_layers(self.config):
            runs = [
                self._model(ids, output_hidden_states=True).hidden_states
                for ids in self.id_tensors(windows)
            ]
            return [torch.cat([run[i].flatten(0, 1) for run in runs]) for i in self.layers]
        embedded = [self._model.embeddings(ids).flatten(0, 1) for ids in self.id_tensors(windows)]
        found = [torch.cat(embedded)]
        for layer in self._model.encoder.layer:
            found.append(transform(layer, found[-1], [len(window) for window in windows]))
        return [found[layer] for layer in self.layers]

    def id_tensors(self, windows: Sequence[Window]) -> list[Tensor]:
        """A tensor for each run of windows of one length, so that none is padded."""
        return [torch.tensor(list(run), device=self.device) for _, run in groupby(windows, len)]


def _checked_device(name: str) -> torch.device:
    try:
        return torch.empty(0, device=name).device
    except (RuntimeError, AssertionError):
        raise CoparseError(f"torch cannot use the device {name!r} here; try cpu") from None


def fastest_precision(device: torch.device) -> str:
    """bf16 is several times faster than fp32 in hardware that has it, and far slower elsewhere."""
    if device.type == "cuda":
        return "bf16" if torch.cuda.is_bf16_supported(including_emulation=False) else "fp16"
    if device.type == "mps":
        return "bf16" if torch.backends.mps.is_macos_or_newer(14, 0) else "fp16"
    native = device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
    return "bf16" if native else "fp32"
