"""Where an encoder's files are, and reading them: by ourselves if we can, or by transformers."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import groupby
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import torch
from safetensors.torch import load_file
from torch import Tensor, nn

from coparse.encoder.bert import Bert, is_bert
from coparse.encoder.packing import Window, firsts
from coparse.errors import CoparseError
from coparse.settings import MINILM, MULTILINGUAL_BERT, ROBERTA, TINY

READ_DIRECTLY = (ROBERTA, MULTILINGUAL_BERT, MINILM, TINY)
"""The packaged parsers' encoders. Tests hold their files, as they stand, to transformers."""


class Source:
    """A folder, or a name and revision on the Hugging Face hub."""

    def __init__(self, name: str, revision: str | None) -> None:
        self.place, self._revision, self._is_direct = name, revision, name in READ_DIRECTLY
        if name == TINY:
            from coparse.encoder.tiny import tiny_encoder_folder

            self.place = str(tiny_encoder_folder())
        self.is_local = Path(self.place).is_dir()
        self.name = str(Path(name).resolve()) if self.is_local and name != TINY else name

    @cached_property
    def config(self) -> Any:
        if not self._is_direct:
            return self.load("AutoConfig")
        with self.failures():
            return SimpleNamespace(**json.loads(self._file("config.json").read_bytes()))

    @cached_property
    def revision(self) -> str:
        """The hub's commit for these weights or, for a folder, the time of its last change."""
        if self.is_local:
            return f"local-{max(path.stat().st_mtime_ns for path in Path(self.place).iterdir())}"
        return self._file("config.json").parent.name

    def vocabulary(self) -> "Vocabulary":
        if self._is_direct:
            from tokenizers import Tokenizer

            with self.failures():
                return _FileVocabulary(Tokenizer.from_file(str(self._file("tokenizer.json"))))
        # Japanese BERT was trained on the IPA dictionary's words. transformers assumes UniDic.
        is_ipa = self.name.endswith("/bert-base-japanese")
        options = {"mecab_kwargs": {"mecab_dic": "ipadic"}} if is_ipa else {}
        tokenizer = self.load("AutoTokenizer", **options)
        if tokenizer.mask_token_id is None or tokenizer.cls_token_id is None:
            raise CoparseError(
                f"{self.name} is not a masked language model such as BERT or RoBERTa"
            )
        return _TransformersVocabulary(tokenizer)

    def model(self, depth: int) -> "Bert | OtherModel":
        """In fp32. Files are mapped, so what is never read takes no memory."""
        with self.failures():
            if self._is_direct:
                return Bert(self.config, load_file(self._file("model.safetensors")), depth).float()
            model = self.load("AutoModel", dtype=torch.float32)
            if is_bert(self.config):
                return Bert(self.config, model.state_dict(), depth)
            other = OtherModel(model)
            other([(0, 0, 0)], torch.float32)  # A kind that cannot run should say so now.
            return other

    def load(self, kind: str, **options: Any) -> Any:
        """`from_pretrained` of one of transformers' classes."""
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        with self.failures():
            return getattr(transformers, kind).from_pretrained(
                self.place, revision=self._revision, trust_remote_code=False, **options
            )

    @contextmanager
    def failures(self) -> Iterator[None]:
        """The libraries raise errors of every kind for a damaged file or a strange model."""
        try:
            yield
        except CoparseError:
            raise
        except Exception as error:
            cause = (str(error).strip() or type(error).__name__).splitlines()[0]
            raise CoparseError(f"could not load the encoder {self.name}: {cause}") from None

    def _file(self, name: str) -> Path:
        if self.is_local:
            return Path(self.place, name)
        from huggingface_hub import hf_hub_download

        # Once the config is here, the other files come from its commit, with no network call.
        revision = self._revision if name == "config.json" else self.revision
        return Path(hf_hub_download(self.place, name, revision=revision))


class OtherModel(nn.Module):
    """Any other encoder, as transformers runs it. Cutting its depth might change its top layer."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, windows: Sequence[Window], dtype: torch.dtype) -> list[Tensor]:
        batches = (
            torch.tensor([*run], device=self.model.device) for _, run in groupby(windows, len)
        )
        runs = [self.model(ids, output_hidden_states=True).hidden_states for ids in batches]
        return [torch.cat([x.flatten(0, 1) for x in layer]) for layer in zip(*runs, strict=True)]

    def openings(self, windows: Sequence[Window], dtype: torch.dtype) -> Tensor:
        return self(windows, dtype)[-1][firsts(windows)]


class _FileVocabulary:
    def __init__(self, tokenizer: Any) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # Typed, they are ordinary text.
        self._tokenizer = tokenizer
        is_roberta = tokenizer.token_to_id("[MASK]") is None
        names = "<s> </s> <mask> <unk> <pad>" if is_roberta else "[CLS] [SEP] [MASK] [UNK] [PAD]"
        self.special = list(map(tokenizer.token_to_id, names.split()))
        self.opening, self.closing, self.mask, self.unknown, _ = self.special

    def ids(self, text: str) -> list[int]:
        return self._tokenizer.encode(text, add_special_tokens=False).ids


class _TransformersVocabulary:
    def __init__(self, tokenizer: Any) -> None:
        self._tokenizer, self.special = tokenizer, tokenizer.all_special_ids
        self.opening, self.closing = tokenizer.cls_token_id, tokenizer.sep_token_id
        self.mask, self.unknown = tokenizer.mask_token_id, tokenizer.unk_token_id

    def ids(self, text: str) -> list[int]:
        return self._tokenizer(text, add_special_tokens=False, split_special_tokens=True).input_ids


Vocabulary = _FileVocabulary | _TransformersVocabulary
