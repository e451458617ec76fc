"""`coparse run`: one experiment under every combination of some settings, without a notebook."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

import yaml

from companion.experiments import ablations, wide
from companion.experiments.baselines import TRIVIAL
from companion.experiments.dependency import KOREAN_AND_JAPANESE, MAIN, PAIR
from companion.experiments.languages import CHINESE, JAPANESE, NULL_SEEDS
from companion.experiments.method import METHOD
from companion.experiments.student import RULE_FREE, STUDENT
from companion.plan import PARAMETERS, read_plan
from companion.records import Record
from companion.runner import Experiment, resolve, run
from coparse.errors import CoparseError
from coparse.settings import check_name

_ENGLISH: list[Experiment[Any]] = [TRIVIAL, METHOD, STUDENT, RULE_FREE, *ablations.VARIANTS]
_ZERO_SHOT: list[Experiment[Any]] = [*MAIN, *KOREAN_AND_JAPANESE, PAIR, wide.BEST]
EXPERIMENTS: dict[str, tuple[Experiment[Any], str]] = {
    **{experiment.name: (experiment, "ptb-sample") for experiment in _ENGLISH},
    "method-zh": (CHINESE.method, "mctb-zh"),
    "student-zh": (CHINESE.student, "mctb-zh"),
    "rule-free-zh": (CHINESE.rule_free, "mctb-zh"),
    "rule-free-ja": (JAPANESE.rule_free, "keyaki"),
    "null-seeds": (NULL_SEEDS, "keyaki"),
    "method-ja": (JAPANESE.method, "keyaki"),
    "student-ja": (JAPANESE.student, "keyaki"),
    **{experiment.name: (experiment, "ud") for experiment in _ZERO_SHOT},
    **{experiment.name: (experiment, "ud-open") for experiment in wide.TRIALS},
}
"""Each with its usual corpus."""


def read_grid(assignments: Sequence[str]) -> dict[str, list[Any]]:
    """`name=a,b` gives the name two values. Each is read as YAML, so [6, 10] is one value."""
    grid: dict[str, list[Any]] = {}
    for assignment in assignments:
        name, _, text = assignment.partition("=")
        try:
            # Every scalar stays a string, for the settings to convert: `no` is Norwegian.
            values = yaml.load(f"[{text}]", yaml.BaseLoader)
        except yaml.YAMLError:
            values = []
        if not values:
            raise CoparseError(f"{assignment}: give a name and values, such as inside_l2=1,10")
        grid.setdefault(name, []).extend(values)
    if "seeds" in grid:  # Seeds share their encoding, so one run takes them all.
        grid["seeds"] = [[x for v in grid["seeds"] for x in (v if isinstance(v, list) else [v])]]
    return grid


def sweep(name: str, grid: dict[str, list[Any]]) -> Iterator[tuple[dict[str, Any], list[Record]]]:
    """Yield each combination with its records. All are checked before any is run."""
    if name not in EXPERIMENTS:
        raise CoparseError(f"unknown experiment {name!r}; choose from {', '.join(EXPERIMENTS)}")
    experiment, corpus = EXPERIMENTS[name]
    settings = type(experiment.profiles["laptop"])
    for parameter in grid:
        check_name(parameter, [*PARAMETERS, *(settings.model_fields.keys() - {"mix"})])
    points = [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]
    seeds = [0] if corpus in ("ud", "ud-open") else [0, 1, 2, 3]
    plans = [read_plan(point, settings, corpus, seeds=seeds) for point in points]
    for plan in plans:
        resolve(experiment, plan)
    return ((point, run(experiment, plan)) for point, plan in zip(points, plans, strict=True))
