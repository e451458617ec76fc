"""A notebook's parameters, checked: which profile, corpus and seeds, and which settings differ."""

import ast
import difflib
import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import (
    BeforeValidator,
    Field,
    NonNegativeInt,
    model_validator,
)

from companion.ud_embedded import EmbeddedTreebanks
from companion.ud_shared_task import SharedTask, load_shared_task
from coparse.corpora import ud
from coparse.corpora.catalogue import SOURCES, Corpus, load_corpus, locate
from coparse.corpora.downloads import MissingCorpusError
from coparse.corpora.ud import load_ud
from coparse.errors import CoparseError
from coparse.parsers.text.languages import language_code
from coparse.runtime.progress import announce
from coparse.settings import Frozen, Profile, check, check_name

_Seeds = Annotated[
    list[Annotated[NonNegativeInt, Field(lt=2**32)]],
    BeforeValidator(lambda seeds: [seeds] if isinstance(seeds, int) else seeds),
    Field(min_length=1),
]
TRIALS = ("smoke", "quick")


class Plan(Frozen, frozen=True):
    profile: Profile = "laptop"
    corpus: str = "ptb-sample"
    corpus_folder: str = ""
    corpus_encoding: str = ""
    language: str = ""
    seeds: _Seeds = Field(default=[0])
    fresh: bool = False
    stages_folder: str = ""
    overrides: dict[str, Any] = Field(default={})

    @model_validator(mode="before")
    @classmethod
    def _name_a_path(cls, given: dict[str, Any]) -> dict[str, Any]:
        """A treebank that is given by its path becomes a name and a folder."""
        corpus, language = given.get("corpus"), given.get("language")
        if isinstance(corpus, str | Path):
            found = locate(corpus, given.get("corpus_folder") or "")
            given = given | dict(zip(("corpus", "corpus_folder"), found, strict=True))
        if language or language is False:  # YAML turns Norwegian's code into False.
            given = given | {"language": language_code(str(language or "no"))}
        return given

    @property
    def is_own_corpus(self) -> bool:
        return bool(self.corpus_folder) and self.corpus not in ("ptb", "ctb", "ewt", *ud.NAMES)

    def on(self, corpus: str) -> "Plan":
        """This plan for another corpus or, in a trial that cannot have it, the embedded one."""
        if self.profile in TRIALS:
            corpus = _for_trial(self.profile, "embedded" if self.corpus == "embedded" else corpus)
        return self.model_copy(
            update={"corpus": corpus, "corpus_folder": "", "corpus_encoding": "", "language": ""}
        )

    def first_seeds(self, count: int) -> "Plan":
        return self.model_copy(update={"seeds": self.seeds[:count]})

    def load_corpus(self) -> Corpus:
        return load_corpus(self.corpus, self.corpus_folder, self.corpus_encoding)

    def load_treebanks(self) -> SharedTask:
        if self.corpus == "embedded":
            return EmbeddedTreebanks()
        if self.corpus not in ud.NAMES:
            raise CoparseError(
                f"corpus = {self.corpus!r}: dependency parsing needs ud, ud-2.2 or embedded"
            )
        return load_shared_task(self.corpus_folder, official=self.corpus == ud.OFFICIAL)


PARAMETERS = [name for name in Plan.model_fields if name != "overrides"]


def read_plan(
    namespace: Mapping[str, Any],
    settings: type[Frozen],
    corpus: str = "ptb-sample",
    varied: Collection[str] = (),
    seeds: Sequence[int] = (0, 1, 2, 3),
) -> Plan:
    """Read a notebook's globals. A parameter that is None takes the profile's value.

    `corpus` is the notebook's own, which the parameter of that name replaces. The settings in
    `varied` are not its parameters.
    """
    names = [name for name in (*PARAMETERS, *settings.model_fields) if name not in varied]
    check_names(namespace, names)
    given = {
        name: _parse_collection(namespace[name])
        for name in names
        if namespace.get(name) is not None
    }
    overrides = {name: given.pop(name) for name in list(given) if name not in PARAMETERS}
    is_trial = given.get("profile") in TRIALS
    given.setdefault("seeds", [0] if is_trial else list(seeds))
    if "corpus" not in given:
        is_open = is_trial and "corpus_folder" not in given
        given["corpus"] = _for_trial(given["profile"], corpus) if is_open else corpus
    return check(Plan, given | {"overrides": overrides})


def check_names(namespace: Mapping[str, Any], known: list[str]) -> None:
    """Fail on a parameter that the notebook does not have. Papermill itself only warns."""
    # Papermill passes parameters by running a cell that starts with this comment. In JupyterLab
    # they are typed into the cell that sets `profile`, which may have been run several times.
    cells = namespace.get("In", [])
    injected = [cell for cell in cells if cell.startswith("# Parameters\n")]
    typed = [cell for cell in cells if cell not in injected and "profile" in _assigned(cell)]
    for cell in (*typed[-1:], *injected[-1:]):
        for name in _assigned(cell):
            # A reader's copy may keep variables of its own there, so only a near miss is an error.
            if cell in injected or _is_a_near_miss(name, known, cells):
                check_name(name, known)


def _assigned(cell: str) -> list[str]:
    try:
        statements = ast.parse(cell).body
    except SyntaxError:  # The history has the cells that failed too.
        return []
    return [
        node.id
        for statement in statements
        if isinstance(statement, ast.Assign | ast.AnnAssign)
        for node in ast.walk(statement)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    ]


def _is_a_near_miss(name: str, known: list[str], cells: Sequence[str]) -> bool:
    """It is like a parameter's name, and nothing that has run reads it."""
    uses = max(len(re.findall(rf"\b{name}\b", cell)) for cell in cells)
    return uses == 1 and bool(difflib.get_close_matches(name, known, cutoff=0.7))


def _parse_collection(value: Any) -> Any:
    """Papermill's -p delivers a list or a mapping as a string."""
    if isinstance(value, str) and value.startswith(("[", "{")):
        try:
            return yaml.safe_load(value)
        except yaml.YAMLError:
            raise CoparseError(f"wrong parameter: {value!r} is not a list like [0, 1]") from None
    return value


def _for_trial(profile: str, corpus: str) -> str:
    """The corpus if it can be had, and otherwise the embedded one."""
    if (profile, corpus) == ("smoke", "ud"):  # Just reading it takes longer than a smoke run may.
        return "embedded"
    try:
        if corpus == "ud":
            load_ud()
        for download in SOURCES[corpus].downloads:
            download.fetch()
    except MissingCorpusError as error:
        announce(f"using the embedded corpus, because coparse {error}")
        return "embedded"
    return corpus
