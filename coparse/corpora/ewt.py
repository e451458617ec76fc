"""UD English EWT: raw text for the packaged parser, and subtree spans to check it against."""

import lzma
import os
from collections import defaultdict
from pathlib import Path

import conllu

from coparse.corpora.downloads import MissingCorpusError
from coparse.corpora.treebank import Bracket, BracketedTree
from coparse.files import cache_folder
from coparse.tokenizer import tokenize

_REPOSITORY = "https://github.com/UniversalDependencies/UD_English-EWT"


def ewt_folder() -> Path:
    root = Path(os.environ.get("COPARSE_DATA") or cache_folder() / "data")
    return root.expanduser() / "ud" / "UD_English-EWT"


def read_ewt(folder: str | Path = "") -> dict[str, list[BracketedTree]]:
    """The training split is the sentences as they were typed, with none of the annotation."""
    path = Path(folder).expanduser() if folder else ewt_folder()
    typed = (tuple(tokenize(sentence.metadata["text"])) for sentence in _read(path, "train"))
    splits = {"train": [BracketedTree(tokens, ("",) * len(tokens), ()) for tokens in typed]}
    for sentence in _read(path, "dev"):
        genre, tree = sentence.metadata["sent_id"].split("-")[0], subtree_spans(sentence)
        for split in ("dev", f"dev-{genre}"):
            splits.setdefault(split, []).append(tree)
    return splits


def subtree_spans(sentence: conllu.TokenList) -> BracketedTree:
    """A bracket over each word with all that depends on it, if those words are contiguous."""
    words = [word for word in sentence if isinstance(word["id"], int)]
    tags = tuple("PUNCT" if word["upos"] == "PUNCT" else "W" for word in words)
    yields = defaultdict(list)
    for position, word in enumerate(words):
        head = word["id"]
        while head and tags[position] != "PUNCT":
            yields[head].append(position)
            head = words[head - 1]["head"]
    brackets = [
        Bracket("X", positions[0], positions[-1] + 1)
        for positions in sorted(yields.values(), key=len)
        if tags[positions[0] : positions[-1] + 1].count("W") == len(positions)
    ]
    return BracketedTree(tuple(word["form"] for word in words), tags, tuple(brackets))


def _read(folder: Path, split: str) -> list[conllu.TokenList]:
    plain = folder / f"en_ewt-ud-{split}.conllu"
    if plain.is_file():
        return conllu.parse(plain.read_text(encoding="utf-8"))
    if (packed := plain.with_suffix(".conllu.xz")).is_file():
        return conllu.parse(lzma.decompress(packed.read_bytes()).decode())
    raise MissingCorpusError(
        f"{plain}: no such file; get it with: git clone --branch r2.2 {_REPOSITORY} {folder}"
    )
