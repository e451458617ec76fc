"""Universal Dependencies as Tran and Bisazza test on it: the test sets of CoNLL 2018."""

from pathlib import Path

from companion.ud_languages import GOLD_TOKENS_ONLY, LANGUAGES
from coparse.corpora.dependency_trees import DependencyTree
from coparse.corpora.downloads import Download
from coparse.corpora.ud import Treebanks, language_of, load_ud, read_file
from coparse.errors import CoparseError

_SHARED_TASK = (
    "https://raw.githubusercontent.com/pkolachi/depparse-conll-data/"
    "8c590c2239389029282f7e8359dd9b6363162e54/official-submissions/01-blind-input"
)


class SharedTask(Treebanks):
    def test_treebank(self, language: str) -> str:
        """The paper's, or else what stands in for it."""
        for treebank in (LANGUAGES[language].test, f"{language}_pud"):
            if (treebank, "test") in self.files:
                return treebank
        raise CoparseError(f"{self.edition} has no test file for {LANGUAGES[language].test}")

    def automatic_tokens(self, treebank: str) -> list[DependencyTree]:
        """The test set as the CoNLL 2018 baseline split it, or nothing if it never did."""
        if (treebank, "udpipe") in self.files or language_of(treebank) in GOLD_TOKENS_ONLY:
            return self.read(treebank, "udpipe")
        name = f"{treebank}-udpipe.conllu"
        return read_file(Download(f"conll2018/{name}", f"{_SHARED_TASK}/{name}", None).fetch())


def load_shared_task(folder: str | Path = "", official: bool = False) -> SharedTask:
    ud = load_ud(folder, official)
    return SharedTask(ud.edition, ud.files, ud.licences, ud.name)
