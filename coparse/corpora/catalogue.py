"""The corpora that coparse knows: their credit, where they come from, and their splits."""

import hashlib
import re
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from coparse.corpora.downloads import Download, MissingCorpusError
from coparse.corpora.ewt import ewt_folder, read_ewt
from coparse.corpora.treebank import BracketedTree, read_trees
from coparse.errors import CoparseError
from coparse.files import read_lines
from coparse.sentence import Sentence

Splits = dict[str, list[BracketedTree]]


@dataclass(frozen=True)
class Corpus:
    name: str
    splits: Splits

    def sentences(self, split: str) -> list[Sentence]:
        return [tree.sentence for tree in self.splits[split]]

    @cached_property
    def checksum(self) -> str:
        content = [
            (split, [(tree.tokens, tree.tags, list(map(tuple, tree.brackets))) for tree in trees])
            for split, trees in sorted(self.splits.items())
        ]
        return hashlib.sha256(ascii(content).encode()).hexdigest()


@dataclass(frozen=True)
class Source:
    credit: str
    licence: str
    downloads: tuple[Download, ...] = ()
    licensed: bool = False


_NLTK = "https://raw.githubusercontent.com/nltk/nltk_data/5db857e6f7df11eabb5e5665836db9ec8df07e28"
SOURCES = {
    "ptb-sample": Source(
        "Marcus, Santorini and Marcinkiewicz; the 3,914 WSJ trees that NLTK distributes",
        "LDC 1995, fair use, non-commercial",
        (
            Download(
                "nltk_data/corpora/treebank.zip",
                f"{_NLTK}/packages/corpora/treebank.zip",
                "9da92d76c3666cfb6cddeaed0f7e86b344cce0f0928a286d439e555f19c37399",
            ),
        ),
    ),
    "ptb": Source("Marcus, Santorini and Marcinkiewicz", "LDC99T42", licensed=True),
    "ewt": Source(
        "Silveira, Dozat, de Marneffe, Bowman, Connor, Bauer and Manning; UD English EWT 2.2",
        "CC BY-SA 4.0",
    ),
    "embedded": Source("original sentences, model-labelled", "as coparse"),
}


def availability(name: str) -> str:
    source = SOURCES[name]
    if source.licensed:
        return "read from a licence holder's folder, never fetched"
    if name == "ewt":
        here = ewt_folder().is_dir()
    else:
        here = all(download.local() for download in source.downloads)
    return "on this machine" if here else f"not here yet; run: coparse data {name}"


def load_corpus(name: str, folder: str | Path = "") -> Corpus:
    """Read a corpus, fetching it if need be. `folder` holds one that is not fetched."""
    if name not in SOURCES:
        raise CoparseError(f"unknown corpus {name!r}; choose from {', '.join(SOURCES)}")
    if SOURCES[name].licensed and not folder:
        raise MissingCorpusError(
            f"{name} needs an LDC licence and is never fetched; name its folder with corpus_folder"
        )
    if folder and name not in ("ptb", "ewt"):
        raise CoparseError(f"corpus_folder is for licensed corpora; set COPARSE_DATA for {name}")
    paths = [download.fetch() for download in SOURCES[name].downloads]
    match name:
        case "ptb-sample":
            return Corpus(name, _ptb_sample(*paths))
        case "ptb":
            return Corpus(name, _ptb(Path(folder).expanduser()))
        case "ewt":
            return Corpus(name, read_ewt(folder))
        case _:
            return Corpus(name, _embedded())


def _ptb_sample(path: Path) -> Splits:
    with zipfile.ZipFile(path) as archive:

        def read(numbers: Iterable[int]) -> list[BracketedTree]:
            names = (f"treebank/combined/wsj_{number:04}.mrg" for number in numbers)
            return [
                tree
                for name in names
                for tree in read_trees(archive.read(name).decode().splitlines(), name)
            ]

        return {
            "train": read(range(1, 160)),
            "dev": read(range(160, 180)),
            "test": read(range(180, 200)),
        }


def _ptb(folder: Path) -> Splits:
    files: dict[int, Path] = {}
    for path in sorted(folder.rglob("*")):
        if match := re.fullmatch(r"wsj_(\d{4})\.mrg", path.name, re.IGNORECASE):
            files.setdefault(int(match[1]), path)
    if missing := sorted(set(range(2, 24)) - {number // 100 for number in files}):
        raise MissingCorpusError(f"{folder}: no wsj_{missing[0]:02}NN.mrg files below this folder")
    sections = {"train": range(2, 22), "dev": range(22, 23), "test": range(23, 24)}
    return {
        split: [
            tree
            for number, path in sorted(files.items())
            if number // 100 in wanted
            for tree in read_trees(read_lines(path), str(path))
        ]
        for split, wanted in sections.items()
    }


def _embedded() -> Splits:
    path = Path(__file__).with_name("embedded.mrg")
    trees = read_trees(read_lines(path), path.name)
    train = [tree for i, tree in enumerate(trees) if i % 10 < 7]
    return {"train": train, "dev": trees[7::10], "test": trees[8::10] + trees[9::10]}
