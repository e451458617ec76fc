"""Finding a corpus file: under COPARSE_DATA, then in the cache, then by a pinned download."""

import os
from dataclasses import dataclass
from pathlib import Path

import pooch

from coparse.errors import CoparseError
from coparse.storage.files import cache_folder


class MissingCorpusError(CoparseError):
    """The corpus is not on this machine and could not be fetched."""


@dataclass(frozen=True)
class Download:
    path: str
    url: str
    sha256: str | None
    """None where only the commit in `url` pins the file."""

    def local(self) -> Path | None:
        roots = [os.environ.get("COPARSE_DATA"), cache_folder() / "data"]
        paths = (Path(root).expanduser() / self.path for root in roots if root)
        return next((path for path in paths if path.is_file()), None)

    def fetch(self) -> Path:
        """The file's path, its checksum verified. A damaged copy in the cache is fetched again."""
        cached = cache_folder() / "data" / self.path
        found = self.local()
        if found and found != cached:
            if self.sha256 and pooch.file_hash(str(found)) != self.sha256:
                raise CoparseError(f"{found}: not the pinned file (its SHA-256 differs)")
            return found
        try:
            pooch.retrieve(self.url, self.sha256, cached.name, cached.parent)
        except (OSError, ValueError) as error:
            cause = "its SHA-256 differs" if "SHA256" in str(error) else type(error).__name__
            raise MissingCorpusError(
                f"could not fetch {self.url} ({cause}); download it to {self.path} "
                "under a folder, and set COPARSE_DATA to that folder"
            ) from None
        return cached
