"""`make check`: rerun every experiment at its smallest, and see whether any score has moved."""

import json
import os
from collections.abc import Iterable
from contextlib import redirect_stderr
from io import StringIO
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from companion.chapters import all_experiments
from companion.checked import PATH, Checked, Rerun, checked, flat
from companion.code import Code
from companion.plan import Plan
from companion.records import BOOK, read_record
from companion.runner import Experiment, Job, resolve
from coparse.errors import CoparseError
from coparse.runtime.progress import progress
from coparse.storage.checkpoints import Checkpoints
from coparse.storage.source import digest


def check(everything: bool = False) -> None:
    """Rerun what has been edited. Unless a record rests on a score that moved, vouch for it."""
    last, experiments = checked(), list(all_experiments())
    found = rerun(last, experiments, everything)
    if outdated := outdated_records(last, found, experiments):
        raise CoparseError(
            f"these experiments no longer score as when their records were made: "
            f"{', '.join(outdated)}. Undo the edit, or else delete those records from "
            "book/records, and run make check and make reproduce"
        )
    PATH.write_text(json.dumps(found.model_dump(), indent=1) + "\n", encoding="utf-8")
    checked.cache_clear()


def rerun(last: Checked, experiments: list[Experiment[Any]], everything: bool) -> Checked:
    entries, parts = {}, set()
    for experiment in progress(experiments, "rerunning"):
        name, code = experiment.command, Code.of(experiment.compute)
        old = last.experiments.get(name)
        known = old.cases if old and not (everything or last.edits(name, code)) else {}
        cases = {}
        for changes in experiment.cases if "smoke" in experiment.profiles else ():
            label = " ".join(["smoke", *(f"{k}={v}" for k, v in changes.items())])
            cases[label] = known.get(label) or scores_of(experiment, dict(changes))
        # With no case, nothing can show that an edit to its function is harmless.
        cases = cases or {"function": code.function}
        is_as_it_was = old and old.cases.items() <= cases.items()
        behaviour = old.behaviour if old and is_as_it_was else digest(cases)
        entries[name] = Rerun(function=code.function, cases=cases, behaviour=behaviour)
        parts |= {f"{part} {meaning}" for part, meaning in code.parts.items()}
    return Checked(
        code=sorted(parts),
        experiments=dict(sorted(entries.items())),
        implied=_implied(last, experiments),
    )


def scores_of(experiment: Experiment[Any], changes: dict[str, Any]) -> str:
    """A digest of them all, from empty caches and in fp32 on any processor."""
    plan = Plan(profile="smoke", corpus="embedded", overrides=changes)
    job = Job(experiment.load(plan), resolve(experiment, plan)[1], {0: Checkpoints()}, plan)
    with (
        TemporaryDirectory() as cache,
        patch.dict(os.environ, COPARSE_CACHE=cache, COPARSE_RUNS=cache),
        patch("coparse.encoder.wrapper.fastest_precision", return_value="fp32"),
        redirect_stderr(StringIO()),
    ):
        results = [result for outcome in experiment.compute(job) for result in outcome.results]
    return digest(sorted((r.system, r.split, r.corpus or "", *r.scores.items()) for r in results))


def outdated_records(
    last: Checked, found: Checked, experiments: Iterable[Experiment[Any]]
) -> list[str]:
    """The book's records that were made by code which behaved otherwise."""
    patterns, current = [], {entry.behaviour for entry in found.experiments.values()}
    for experiment in experiments:
        old, new = last.experiments.get(experiment.command), found.experiments[experiment.command]
        pattern = f"{experiment.name}.{experiment.corpus + '.' if experiment.suffix else ''}*"
        paths = () if old and old.behaviour == new.behaviour else (BOOK / "records").glob(pattern)
        if any(read_record(path).code not in current for path in paths):
            patterns.append(pattern)
    return patterns


def _implied(last: Checked, experiments: Iterable[Experiment[Any]]) -> dict[str, dict[str, Any]]:
    kinds = {type(s) for experiment in experiments for s in experiment.profiles.values()}
    return {
        kind.__name__: flat(kind.model_construct().model_dump(mode="json"))
        | last.implied.get(kind.__name__, {})
        for kind in sorted(kinds, key=lambda kind: kind.__name__)
    }
