"""What `make check` last found: which code still scores as it did when the records were made."""

from collections.abc import Mapping
from functools import cache
from typing import Any, Literal

from pydantic import BaseModel

from companion.code import Code
from companion.records import BOOK
from coparse.storage.files import read_versioned

PATH = BOOK / "checked.json"


class Rerun(BaseModel, frozen=True):
    function: str
    settings: str = ""
    cases: dict[str, list[str]]
    """For each small fixed case, a digest of its scores; or several, where processors differ."""
    behaviour: str
    """What the experiment's records hold as their `code`. It changes when a case's scores do."""


class Checked(BaseModel, frozen=True):
    format_version: Literal[1] = 1
    code: list[str] = []
    """The name and digest of each function and module that was rerun."""
    experiments: dict[str, Rerun] = {}
    implied: dict[str, dict[str, Any]] = {}
    """For each kind of settings, the value that stands for a setting where one side lacks it.

    That is its default when a rerun first had it, and scored the same. It never changes.
    """

    def edits(self, experiment: str, code: Code) -> list[str]:
        """The functions and modules that are not as they were when the experiment was rerun."""
        known, rerun = set(self.code), self.experiments.get(experiment)
        edited = [name for name, digest in code.parts.items() if f"{name} {digest}" not in known]
        return edited or ([] if rerun and rerun.function == code.function else ["function"])

    def differences(self, stored: Mapping[str, Any], settings: BaseModel) -> list[str]:
        """The names of the settings in which a record is not a run under `settings`."""
        implied = self.implied.get(type(settings).__name__, {})
        then, now = (implied | flat(side) for side in (stored, settings.model_dump(mode="json")))
        return [name for name in now | then if then.get(name, ...) != now.get(name, ...)]


@cache
def checked() -> Checked:
    return read_versioned(PATH, Checked, "result of make check")


def flat(settings: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Nested settings take names such as fine_tuning.patience."""
    found: dict[str, Any] = {}
    for name, value in settings.items():
        is_nested = isinstance(value, Mapping)
        found |= flat(value, f"{prefix}{name}.") if is_nested else {prefix + name: value}
    return found
