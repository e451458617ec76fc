"""Finished stages of training, kept on disk so that an interrupted run resumes."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from safetensors import SafetensorError
from safetensors.torch import load_file, save_file

from coparse.constituency.learners import Weights
from coparse.errors import CoparseError
from coparse.files import replacing
from coparse.progress import announce

_FORMAT = {"format_version": "1"}


@dataclass(frozen=True)
class Checkpoints:
    folder: Path

    def get(self, name: str, compute: Callable[[], Weights]) -> Weights:
        """Load the stage called `name`, or compute and save it."""
        path = self.folder / f"{name}.safetensors"
        if not path.exists():
            announce(f"{self.folder.name}: {name}")
            tensors = {key: tensor.contiguous() for key, tensor in compute().items()}
            with replacing(path) as scratch:
                save_file(tensors, scratch, _FORMAT)
        try:
            return load_file(path)
        except SafetensorError:
            raise CoparseError(f"{path}: damaged; delete it and this stage is redone") from None
