"""Finished stages of training, kept on disk so that an interrupted run resumes."""

import hashlib
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from safetensors import SafetensorError
from safetensors.torch import load, save
from torch import Tensor

from coparse.errors import CoparseError
from coparse.files import cache_folder, replacing
from coparse.progress import announce

Weights = dict[str, Tensor]

_FORMAT = {"format_version": "1"}


@dataclass(frozen=True)
class Checkpoints:
    folder: Path

    def get(self, name: str, compute: Callable[[], Weights]) -> Weights:
        """Load the stage called `name`, or compute and save it."""
        path = self.folder / f"{name}.safetensors"
        if not path.exists():
            announce(f"training {name}")
            tensors = {key: tensor.contiguous() for key, tensor in compute().items()}
            with replacing(path) as scratch:
                scratch.write_bytes(save(tensors, _FORMAT))
        try:
            return load(path.read_bytes())
        except SafetensorError:
            raise CoparseError(f"{path}: damaged; delete it and this stage is redone") from None


@contextmanager
def resumable(name: str, identity: object, keep_in: str = "") -> Iterator[Checkpoints]:
    """Checkpoints that a run with the same `identity` finds again.

    They are deleted when the block ends well, unless `keep_in` names a folder for them.
    """
    root = Path(keep_in).expanduser() if keep_in else cache_folder() / "checkpoints"
    folder = root / f"{name}.{hashlib.sha256(ascii(identity).encode()).hexdigest()[:12]}"
    yield Checkpoints(folder)
    if not keep_in:
        shutil.rmtree(folder, ignore_errors=True)
