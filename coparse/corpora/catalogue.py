"""The corpora that coparse knows: their credit, and where they come from."""

import hashlib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from coparse.corpora import splits, ud
from coparse.corpora.downloads import Download, MissingCorpusError
from coparse.corpora.ewt import ewt_folder, read_ewt
from coparse.corpora.splits import Splits
from coparse.errors import CoparseError
from coparse.text.sentence import Sentence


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


def _files(folder: str, url: str) -> tuple[Download, ...]:
    """The files that checksums.txt lists under `folder`, in its order."""
    lines = Path(__file__).with_name("checksums.txt").read_text(encoding="utf-8").splitlines()
    return tuple(
        Download(path, url + path.removeprefix(folder), sha256)
        for sha256, path in map(str.split, lines)
        if path.startswith(folder)
    )


_GITHUB = "https://raw.githubusercontent.com"
_MCTB = f"{_GITHUB}/ringos/multi-domain-parsing-analysis/1ad06f47e3b08a4d1338473e67f9911cf795eba2"
_KEYAKI = f"{_GITHUB}/ajb129/KeyakiTreebank/0750f5bb4ed8c87662355d803c84a738d438fd5d"
_NLTK = f"{_GITHUB}/nltk/nltk_data/5db857e6f7df11eabb5e5665836db9ec8df07e28"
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
    "mctb-zh": Source(
        "Yang, Cui, Zhang and colleagues; parser output in five domains, corrected by students",
        "MIT",
        _files("mctb_zh", f"{_MCTB}/data/MCTB_zh"),
    ),
    "ctb": Source("Xue, Xia, Chiou and Palmer; Chinese Treebank 5.1", "LDC2005T01", licensed=True),
    "keyaki": Source(
        "Butler, Yoshimoto, Hiyama, Horn, Nagasaki and Kubota; the open part of release 1.1",
        "CC BY 4.0",
        _files("keyaki", _KEYAKI),
    ),
    "ewt": Source(
        "Silveira, Dozat, de Marneffe, Bowman, Connor, Bauer and Manning; UD English EWT 2.2",
        "CC BY-SA 4.0",
    ),
    "ud": Source(
        "Nivre and the other Universal Dependencies contributors; release 2.2",
        "by treebank, mostly CC BY-SA or CC BY-NC-SA",
    ),
    "embedded": Source("original sentences, model-labelled", "as coparse"),
}


def availability(name: str) -> str:
    source = SOURCES[name]
    if source.licensed:
        return "read from a licence holder's folder, never fetched"
    if name == "ewt":
        here = ewt_folder().is_dir()
    elif name == "ud":
        here = ud.local_folder() is not None
    else:
        here = all(download.local() for download in source.downloads)
    return "on this machine" if here else f"not here yet; run: coparse data {name}"


def load_corpus(name: str, folder: str | Path = "", encoding: str = "") -> Corpus:
    """Read a corpus, fetching it if need be.

    `folder` holds one that is not fetched, and `encoding` is for a copy that was converted.
    """
    if name not in SOURCES:
        raise CoparseError(f"unknown corpus {name!r}; choose from {', '.join(SOURCES)}")
    if name == "ud":
        raise CoparseError("ud has dependency trees, and this needs a treebank of phrases")
    if SOURCES[name].licensed and not folder:
        raise MissingCorpusError(
            f"{name} needs an LDC licence and is never fetched; name its folder with corpus_folder"
        )
    if folder and name not in ("ptb", "ctb", "ewt"):
        raise CoparseError(f"corpus_folder is for licensed corpora; set COPARSE_DATA for {name}")
    match name:
        case "ptb":
            return Corpus(name, splits.ptb(Path(folder).expanduser(), encoding or "utf-8"))
        case "ctb":
            return Corpus(name, splits.ctb(Path(folder).expanduser(), encoding or "gb18030"))
        case "ewt":
            return Corpus(name, read_ewt(folder))
        case _:
            return _pinned(name, tuple(download.fetch() for download in SOURCES[name].downloads))


@cache
def _pinned(name: str, paths: tuple[Path, ...]) -> Corpus:
    """These files cannot change, and a notebook reads them for each of its experiments."""
    match name:
        case "ptb-sample":
            return Corpus(name, splits.ptb_sample(*paths))
        case "mctb-zh":
            return Corpus(name, splits.mctb_zh(paths))
        case "keyaki":
            return Corpus(name, splits.keyaki(paths))
        case _:
            return Corpus(name, splits.embedded())
