"""A saved parser of either kind: a description in JSON beside weights in safetensors."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import BaseModel

from coparse.errors import CoparseError
from coparse.storage.files import Stored, check_writable, read_versioned, replacing

if TYPE_CHECKING:
    from coparse.storage.checkpoints import Weights


class _Checksum(BaseModel):
    weights_sha256: str | None = None
    """Format 1 has none."""


@dataclass(frozen=True)
class Saved:
    folder: Path
    stem: str

    @property
    def config(self) -> Path:
        return self.folder / f"{self.stem}.json"

    @property
    def weights(self) -> Path:
        return self.folder / f"{self.stem}.safetensors"

    @contextmanager
    def claimed(self, overwrite: bool) -> Iterator[None]:
        """Fail now, and not after training, if a parser cannot be saved here."""
        from filelock import FileLock, Timeout

        check_writable(self.folder)
        # Of several processes on one job, only the first saves.
        if overwrite or os.environ.get("RANK", "0") != "0":
            yield
            return
        path = self.folder / f".{self.stem}.lock"
        try:
            claim = FileLock(path).acquire(timeout=0)
        except Timeout:
            raise CoparseError(
                f"{self.folder}: another training will save here; pass --overwrite to replace it"
            ) from None
        with claim:
            try:
                if self.config.exists():
                    raise CoparseError(
                        f"{self.folder}: already holds a parser; pass --overwrite to replace it"
                    )
                yield
            finally:
                path.unlink(missing_ok=True)

    def write(self, config: BaseModel, weights: "Weights") -> None:
        """Neither file is replaced until both are written."""
        from safetensors.torch import save

        content = save(weights)
        checksum = _Checksum(weights_sha256=hashlib.sha256(content).hexdigest())
        fields = config.model_dump(mode="json") | checksum.model_dump()
        with replacing(self.config) as text, replacing(self.weights) as tensors:
            tensors.write_bytes(content)
            text.write_text(json.dumps(fields, indent=1) + "\n", encoding="utf-8")

    def describe(self, kind: type[Stored]) -> Stored:
        if not self.config.is_file():
            raise CoparseError(
                f"{self.folder}: not a saved parser, since it has no {self.config.name}"
            )
        return read_versioned(self.config, kind, "parser description")

    def read(self, kind: type[Stored]) -> tuple[Stored, "Weights"]:
        from safetensors import SafetensorError
        from safetensors.torch import load

        config, expected = self.describe(kind), self.describe(_Checksum).weights_sha256
        with suppress(OSError, SafetensorError):
            content = self.weights.read_bytes()
            if expected in (None, hashlib.sha256(content).hexdigest()):
                return config, load(content)
        raise self.damaged()

    def digest(self) -> str:
        return hashlib.sha256(self.weights.read_bytes()).hexdigest()

    def damaged(self) -> CoparseError:
        return CoparseError(f"{self.weights}: missing or damaged")
