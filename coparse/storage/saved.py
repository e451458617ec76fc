"""A saved parser of either kind: a description in JSON beside weights in safetensors."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import BaseModel

from coparse.errors import CoparseError
from coparse.storage.files import Stored, read_versioned, replacing

if TYPE_CHECKING:
    from coparse.storage.checkpoints import Weights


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

    def make_room(self, overwrite: bool) -> None:
        """Fail now, and not after training, if a parser cannot be saved here."""
        if self.config.exists() and not overwrite:
            raise CoparseError(
                f"{self.folder}: already holds a parser; pass --overwrite to replace it"
            )
        self.folder.mkdir(parents=True, exist_ok=True)

    def write(self, config: BaseModel, weights: "Weights") -> None:
        """Neither file is replaced until both are written."""
        from safetensors.torch import save

        with replacing(self.config) as text, replacing(self.weights) as tensors:
            tensors.write_bytes(save(weights))
            text.write_text(config.model_dump_json(indent=1) + "\n", encoding="utf-8")

    def describe(self, kind: type[Stored]) -> Stored:
        if not self.config.is_file():
            raise CoparseError(
                f"{self.folder}: not a saved parser, since it has no {self.config.name}"
            )
        return read_versioned(self.config, kind, "parser description")

    def read(self, kind: type[Stored]) -> tuple[Stored, "Weights"]:
        from safetensors import SafetensorError
        from safetensors.torch import load

        config = self.describe(kind)
        try:
            return config, load(self.weights.read_bytes())
        except (OSError, SafetensorError):
            raise self.damaged() from None

    def digest(self) -> str:
        return hashlib.sha256(self.weights.read_bytes()).hexdigest()

    def damaged(self) -> CoparseError:
        return CoparseError(f"{self.weights}: missing or damaged")
