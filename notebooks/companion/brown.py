"""The Brown corpus (Francis and Kučera; non-commercial) as raw text, all of it from 1961."""

import re
import zipfile

from coparse.corpora.downloads import Download
from coparse.text.sentence import Sentence

_COMMIT = "5db857e6f7df11eabb5e5665836db9ec8df07e28"
_BROWN = Download(
    "nltk_data/corpora/brown.zip",
    f"https://raw.githubusercontent.com/nltk/nltk_data/{_COMMIT}/packages/corpora/brown.zip",
    "9b275f9b3b95d7bd66ccfb7cd259f445a13bbe5d1f4107aba09fd3e8364bafa6",
)
_CLITIC = re.compile(r"(?<=\w)(?=(?:n't|'s|'re|'ve|'ll|'d|'m)$)")


def brown_sentences() -> list[Sentence]:
    """Without their tags, and with clitics split off as in the Penn Treebank."""
    with zipfile.ZipFile(_BROWN.fetch()) as archive:
        names = sorted(name for name in archive.namelist() if re.fullmatch(r"brown/c\w\d\d", name))
        lines = [line.split() for name in names for line in archive.read(name).decode().split("\n")]
    words = ([tagged.rpartition("/")[0] for tagged in line] for line in lines if line)
    return [Sentence(tuple(part for w in row for part in _CLITIC.split(w))) for row in words]
