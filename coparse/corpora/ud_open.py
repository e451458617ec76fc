"""Universal Dependencies treebanks that anyone can fetch, and use commercially."""

import csv
import hashlib
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from coparse.corpora.dependency_trees import DependencyTree
from coparse.corpora.downloads import Download
from coparse.corpora.ud import Treebanks

_GITHUB = "https://raw.githubusercontent.com/UniversalDependencies"


class File(NamedTuple):
    treebank: str
    download: Download
    licence: str
    contributors: str


class OpenTreebanks(Treebanks):
    """Every file serves for training, less the sentences that our test sets have too."""

    def read(self, treebank: str, role: str) -> list[DependencyTree]:
        tested = set(Path(__file__).with_name("ud_open_tested.txt").read_text("utf-8").split())
        return [tree for tree in super().read(treebank, role) if digest(tree) not in tested]


def files() -> list[File]:
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8", newline="") as lines:
        return [
            File(
                row["file"].partition("-")[0],
                Download(
                    f"ud_open/{row['repository']}/{row['file']}",
                    f"{_GITHUB}/{row['repository']}/{row['commit']}/{row['file']}",
                    row["sha256"],
                ),
                row["licence"],
                row["contributors"],
            )
            for row in csv.DictReader(lines, delimiter="\t")
        ]


def load_ud_open() -> Treebanks:
    paths = defaultdict(list)
    for file in files():
        paths[file.treebank, "train"].append(file.download.fetch())
    licences = {file.treebank: file.licence for file in files()}
    return OpenTreebanks("the open treebanks", dict(paths), licences, "ud-open")


def digest(tree: DependencyTree) -> str:
    """It names a sentence without quoting it, however that is tokenised."""
    return hashlib.sha256("".join("".join(tree.words).split()).encode()).hexdigest()[:12]
