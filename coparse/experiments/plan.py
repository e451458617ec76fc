"""A notebook's parameters, checked: which profile, corpus and seeds, and which settings differ."""

import ast
import difflib
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import BaseModel, BeforeValidator, Field, NonNegativeInt, ValidationError

from coparse.corpora.catalogue import SOURCES
from coparse.corpora.downloads import MissingCorpusError
from coparse.errors import CoparseError
from coparse.progress import announce
from coparse.settings import Frozen, Profile

Checked = TypeVar("Checked", bound=BaseModel)
_Seeds = Annotated[
    list[Annotated[NonNegativeInt, Field(lt=2**32)]],
    BeforeValidator(lambda seeds: [seeds] if isinstance(seeds, int) else seeds),
    Field(min_length=1),
]


class Plan(Frozen, frozen=True):
    profile: Profile = "laptop"
    corpus: str = "ptb-sample"
    corpus_folder: str = ""
    seeds: _Seeds = Field(default=[0])
    fresh: bool = False
    stages_folder: str = ""
    overrides: dict[str, Any] = Field(default={})


def read_plan(namespace: Mapping[str, Any], settings: type[Frozen]) -> Plan:
    """Read a notebook's globals. A parameter that is None takes the profile's value."""
    own = Plan.model_fields.keys() - {"overrides"}
    check_names(namespace, [*own, *settings.model_fields])
    given = {
        name: _parse_collection(namespace[name])
        for name in [*own, *settings.model_fields]
        if namespace.get(name) is not None
    }
    overrides = {name: given.pop(name) for name in list(given) if name not in own}
    is_trial = given.get("profile") in ("smoke", "quick")
    given.setdefault("seeds", [0] if is_trial else [0, 1, 2, 3])
    if "corpus" not in given and is_trial and not _sample_is_at_hand():
        given["corpus"] = "embedded"
    return check(Plan, given | {"overrides": overrides})


def check_names(namespace: Mapping[str, Any], known: list[str]) -> None:
    """Fail on a parameter that the notebook does not have. Papermill itself only warns."""
    # Papermill passes parameters by running a cell that starts with this comment.
    injected = [cell for cell in namespace.get("In", []) if cell.startswith("# Parameters\n")]
    for node in ast.walk(ast.parse(injected[-1] if injected else "")):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node.id not in known:
            close = difflib.get_close_matches(node.id, known, n=1)
            hint = (
                f"did you mean {close[0]}?" if close else f"choose from {', '.join(sorted(known))}"
            )
            raise CoparseError(f"unknown parameter {node.id}; {hint}")


def check(kind: type[Checked], values: Mapping[str, Any]) -> Checked:
    try:
        return kind.model_validate(values)
    except ValidationError as error:
        first = error.errors()[0]
        cause = first["msg"].removeprefix("Value error, ")
        if first["loc"]:
            cause = f"{'.'.join(map(str, first['loc']))} = {first['input']!r}: {cause}"
        raise CoparseError(f"wrong parameter: {cause}") from None


def _parse_collection(value: Any) -> Any:
    """Papermill's -p delivers a list or a mapping as a string."""
    if isinstance(value, str) and value.startswith(("[", "{")):
        try:
            return yaml.safe_load(value)
        except yaml.YAMLError:
            raise CoparseError(f"wrong parameter: {value!r} is not a list like [0, 1]") from None
    return value


def _sample_is_at_hand() -> bool:
    try:
        for download in SOURCES["ptb-sample"].downloads:
            download.fetch()
    except MissingCorpusError as error:
        announce(f"using the embedded corpus, because coparse {error}")
        return False
    return True
