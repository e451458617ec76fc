"""Encoder features on disk, so that rounds, seeds and ablations encode each string once."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing

import torch
from torch import Tensor

from coparse.encoder import Encoder, String
from coparse.errors import CoparseError
from coparse.files import cache_folder

Compute = Callable[[list[String]], Iterable[tuple[int, Tensor]]]

# Raise this when the same encoder and string come to give other vectors.
_VERSION = 1


def cached_features(
    encoder: Encoder, recipe: str, strings: Sequence[String], compute: Compute
) -> list[Tensor]:
    """A flat half-precision vector for each string, from the cache or else from `compute`.

    `recipe` names what `compute` makes of the encoder's output. `compute` yields an index into
    the strings it is given, and that string's features.
    """
    recipe = f"{recipe}{encoder.layers}"
    identity = (_VERSION, encoder.name, encoder.revision, encoder.precision, recipe)
    path = cache_folder() / "features" / f"{_digest(identity).hex()}.sqlite"
    path.parent.mkdir(parents=True, exist_ok=True)
    found: dict[String, Tensor] = {}
    try:
        with closing(sqlite3.connect(path, timeout=600)) as store:
            store.execute("PRAGMA page_size = 32768")
            store.execute("CREATE TABLE IF NOT EXISTS features (key BLOB PRIMARY KEY, vector BLOB)")
            keys = {string: _digest(string) for string in strings}
            for string, key in keys.items():
                for (blob,) in store.execute("SELECT vector FROM features WHERE key = ?", [key]):
                    found[string] = torch.frombuffer(bytearray(blob), dtype=torch.half)
            if missing := [string for string in keys if string not in found]:
                found |= {missing[i]: vector.flatten().half() for i, vector in compute(missing)}
                with store:
                    rows = ((keys[string], found[string].numpy().tobytes()) for string in missing)
                    store.executemany("INSERT OR IGNORE INTO features VALUES (?, ?)", rows)
    except sqlite3.Error as error:
        raise CoparseError(f"{path}: {error}; this cache file is safe to delete") from None
    return [found[string] for string in strings]


def _digest(value: object) -> bytes:
    return hashlib.blake2b(ascii(value).encode(), digest_size=16).digest()
