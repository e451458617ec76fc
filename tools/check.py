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


def check(everything: bool = True) -> None:
    """Rerun everything, or what is edited. Unless a record rests on a moved score, vouch for it."""
    last, experiments = checked(), list(all_experiments())
    found = rerun(last, experiments, everything)
    if outdated := outdated_records(last, found, experiments):
        raise CoparseError(
            "these experiments no longer score as when their records were made: "
            f"{', '.join(outdated)}. Undo the edit, or else delete those records from "
            "book/records, and run make check and make reproduce. If it is only that this "
            "processor rounds differently, first run make check once without your edit"
        )
    PATH.write_text(json.dumps(found.model_dump(), indent=1) + "\n", encoding="utf-8")
    checked.cache_clear()


def rerun(last: Checked, experiments: list[Experiment[Any]], everything: bool) -> Checked:
    entries, parts = {}, set()
    for experiment in progress(experiments, "rerunning"):
        code = experiment.code()
        entries[experiment.command] = _rerun(last, experiment, code, everything)
        parts |= {f"{part} {meaning}" for part, meaning in code.parts.items()}
    return Checked(
        code=sorted(parts),
        experiments=dict(sorted(entries.items())),
        implied=_implied(last, experiments),
    )


def _rerun(last: Checked, experiment: Experiment[Any], code: Code, everything: bool) -> Rerun:
    plans = {
        " ".join(["smoke", *(f"{name}={value}" for name, value in changes.items())]): Plan(
            profile="smoke", corpus="embedded", overrides=dict(changes)
        )
        for changes in (experiment.cases if "smoke" in experiment.profiles else ())
    }
    settings = digest([resolve(experiment, plan)[1].model_dump() for plan in plans.values()])
    old = last.experiments.get(experiment.command)
    is_unedited = old and old.settings == settings and not last.edits(experiment.command, code)
    if old and is_unedited and not everything:
        return old
    found = {label: scores_of(experiment, plan) for label, plan in plans.items()}
    # With no case, nothing can show that an edit to the function is harmless.
    found = found or {"function": code.function}
    cases, behaviour = {label: [scores] for label, scores in found.items()}, digest(found)
    # Where nothing was edited, other scores are only how this processor rounds.
    if old and (is_unedited or all(found.get(label) in old.cases[label] for label in old.cases)):
        cases = {label: sorted({*old.cases.get(label, ()), *cases[label]}) for label in cases}
        behaviour = old.behaviour
    return Rerun(function=code.function, settings=settings, cases=cases, behaviour=behaviour)


def scores_of(experiment: Experiment[Any], plan: Plan) -> str:
    """A digest of them all, from empty caches and in fp32 on any processor."""
    job = Job(experiment.load(plan), resolve(experiment, plan)[1], {0: Checkpoints()}, plan)
    with (
        TemporaryDirectory() as cache,
        patch.dict(os.environ, COPARSE_CACHE=cache, COPARSE_RUNS=cache),
        patch("coparse.encoder.wrapper.fastest_precision", return_value="fp32"),
        redirect_stderr(StringIO()),
    ):
        (outcome,) = experiment.compute(job)
    rows = ((r.system, r.split, r.corpus or "", *r.scores.items()) for r in outcome.results)
    return digest(sorted(rows) or outcome.details)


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
