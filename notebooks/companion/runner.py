"""Loads the records that match a plan, and computes the rest."""

import hashlib
import os
import platform
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from operator import methodcaller
from pathlib import Path
from typing import Any, Generic

from typing_extensions import TypeVar

from companion.plan import TRIALS, Plan
from companion.records import FORMAT, Record, Result, find_records, record_name, write_record
from coparse.constituency.languages import for_language
from coparse.constituency.trees import token_spans
from coparse.corpora.catalogue import Corpus
from coparse.corpora.treebank import BracketedTree
from coparse.corpora.ud import Treebanks
from coparse.encoder import Encoder
from coparse.errors import CoparseError
from coparse.evaluation.brackets import count_tree, scores
from coparse.runtime.distributed import from_first, is_first
from coparse.runtime.progress import announce, warn
from coparse.settings import Frozen, Options, check, profile_in
from coparse.storage.checkpoints import Checkpoints, resumable
from coparse.storage.edits import edits
from coparse.text.sentence import Offsets

Data = TypeVar("Data", default=Corpus)


@dataclass(frozen=True)
class Job(Generic[Options, Data]):
    corpus: Data
    settings: Options
    checkpoints: dict[int, Checkpoints]
    """For each seed that has no record yet."""
    stages_folder: str = ""


@dataclass(frozen=True)
class Outcome:
    seed: int
    results: list[Result]
    encoder: Encoder | None = None
    details: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Experiment(Generic[Options]):
    name: str
    profiles: Mapping[str, Options]
    compute: Callable[[Job[Options, Any]], Iterator[Outcome]]
    load: Callable[[Plan], Corpus | Treebanks] = methodcaller("load_corpus")
    varies: Mapping[str, Any] = field(default_factory=dict)
    """The settings that make it a variant of another experiment."""

    def with_profiles(self, profiles: Mapping[str, Options]) -> "Experiment[Options]":
        return replace(self, profiles=profiles)


def run(experiment: Experiment[Options], plan: Plan) -> list[Record]:
    """A record for each of the plan's seeds."""
    profile, settings = resolve(experiment, plan, edits())
    corpus = experiment.load(plan) if plan.corpus_folder else None
    names = {seed: record_name(experiment.name, plan.corpus, profile, seed) for seed in plan.seeds}
    stored = {} if plan.fresh else from_first(lambda: _stored(experiment, plan, names, corpus))
    records = dict(stored)
    if missing := [seed for seed in names if seed not in records]:
        corpus = corpus or experiment.load(plan)
        if corpus.name != plan.corpus:  # `ud` has turned out to be the official release.
            return run(experiment, plan.model_copy(update={"corpus": corpus.name}))
        announce(f"{experiment.name}: computing seeds {missing} of {profile} on {corpus.name}")
        commit, started = _commit(), time.perf_counter()
        identity = (corpus.checksum, _identity(settings))
        with ExitStack() as stack:
            checkpoints = {
                seed: stack.enter_context(resumable(names[seed], identity, plan.stages_folder))
                for seed in missing
            }
            for outcome in experiment.compute(
                Job(corpus, settings, checkpoints, plan.stages_folder)
            ):
                records[outcome.seed] = Record(
                    format_version=FORMAT,
                    experiment=experiment.name,
                    profile=profile,
                    corpus=corpus.name,
                    seed=outcome.seed,
                    settings=settings.model_dump(mode="json"),
                    corpus_checksum=corpus.checksum,
                    encoder_revision=outcome.encoder.revision if outcome.encoder else None,
                    commit=commit,
                    hardware=_hardware(outcome.encoder),
                    seconds=round(time.perf_counter() - started, 1),
                    details=outcome.details | _circumstances(plan, corpus),
                    results=outcome.results,
                )
                if is_first():
                    write_record(records[outcome.seed])
                started = time.perf_counter()
    return [records[seed].model_copy(update={"loaded": seed not in missing}) for seed in names]


def recorded(experiment: Experiment[Options], plan: Plan) -> list[Record]:
    """Those of the plan's seeds that have a record. Nothing is computed."""
    profile = resolve(experiment, plan, edits())[0]
    names = {seed: record_name(experiment.name, plan.corpus, profile, seed) for seed in plan.seeds}
    found = _stored(experiment, plan, names, experiment.load(plan) if plan.corpus_folder else None)
    return [found[seed] for seed in plan.seeds if seed in found]


def _stored(
    experiment: Experiment[Options],
    plan: Plan,
    names: Mapping[int, str],
    corpus: Corpus | Treebanks | None,
) -> dict[int, Record]:
    """Under edited code, a long run is not started unasked: its old record comes with a warning."""
    unedited, settings = resolve(experiment, plan)

    def find(name: str) -> Record | None:
        return next((r for r in find_records(name) if _matches(r, settings, corpus)), None)

    found = {seed: record for seed, name in names.items() if (record := find(name))}
    if (changed := tuple(edits())) and plan.profile not in TRIALS:
        for seed in names.keys() - found.keys():
            if record := find(record_name(experiment.name, plan.corpus, unedited, seed)):
                found[seed] = record.model_copy(update={"stale": changed})
    if stale := next((record for record in found.values() if record.stale), None):
        warn(f"{experiment.name}: {stale.staleness}")
    return found


def _circumstances(plan: Plan, corpus: Corpus | Treebanks) -> dict[str, Any]:
    skipped = len(corpus.skipped) if isinstance(corpus, Corpus) else 0
    facts = {"own_corpus": plan.is_own_corpus, "skipped_trees": skipped, "edited": list(edits())}
    return {name: fact for name, fact in facts.items() if fact}


def score(
    system: str,
    split: str,
    gold: Sequence[BracketedTree],
    trees: Sequence[Sequence[Offsets]],
    keep_predictions: bool = False,
) -> Result:
    """Score trees over words. This is the first point at which a parser's output meets gold."""
    predictions = [token_spans(g.sentence, tree) for g, tree in zip(gold, trees, strict=True)]
    return score_tokens(system, split, gold, predictions, keep_predictions)


def score_tokens(
    system: str,
    split: str,
    gold: Sequence[BracketedTree],
    predictions: list[list[Offsets]],
    keep_predictions: bool = False,
) -> Result:
    counts = [count_tree(*pair) for pair in zip(gold, predictions, strict=True)]
    return Result(
        system=system,
        split=split,
        scores={metric: round(value, 4) for metric, value in scores(counts).items()},
        counts=counts,
        predictions=predictions if keep_predictions else [],
    )


def short_split(corpus: Corpus, split: str, most: int | None) -> tuple[str, list[BracketedTree]]:
    """A split cut to short sentences takes another name, since its scores run higher."""
    if most is None:
        return split, corpus.trees(split)
    trees = [tree for tree in corpus.trees(split) if len(tree.scored) <= most]
    if not any(len(tree.scored) > 1 for tree in trees):
        raise CoparseError(f"{corpus.name} has no {split} sentence of 2 to {most} words")
    return f"{split}-{most}", trees


def parts(corpus: Corpus, split: str, most: int | None = None) -> dict[str, list[BracketedTree]]:
    """A split, and then those of its parts, such as a domain's, that have a sentence to score."""
    name, trees = short_split(corpus, split, most)
    present = set(trees)
    names = (part for part in corpus.splits if part.startswith(f"{split}-"))
    scorable = (
        part
        for part in names
        if any(len(t.scored) > 1 and t in present for t in corpus.splits[part])
    )
    return {name: trees} | dict(short_split(corpus, part, most) for part in scorable)


def dev_and_test(corpus: Corpus) -> dict[str, list[BracketedTree]]:
    return ({"dev": corpus.splits["dev"]} if "dev" in corpus.splits else {}) | parts(corpus, "test")


def resolve(
    experiment: Experiment[Options], plan: Plan, edited: Mapping[str, str] | None = None
) -> tuple[str, Options]:
    """Other settings than the profile's, or `edited` code, get a name such as laptop+3fa9c1."""
    profile = profile_in(experiment.profiles, plan.profile)
    if profile not in experiment.profiles:
        raise CoparseError(
            f"{experiment.name} has only the profile {', '.join(experiment.profiles)}"
        )
    base = experiment.profiles[profile]
    values = (for_language(base, plan.language) if plan.language else base).model_dump()
    values |= {name: getattr(base, name) for name in experiment.varies}
    if plan.is_own_corpus and "test_split" in values:
        values["test_split"] = "test"
    overrides = {name: value for name, value in plan.overrides.items() if name in values}
    settings = check(type(base), values | overrides)
    if _identity(settings) == _identity(base) and not edited:
        return profile, settings
    digest = hashlib.sha256((_identity(settings) + (str(edited) if edited else "")).encode())
    return f"{profile}+{digest.hexdigest()[:6]}", settings


def _identity(settings: Frozen) -> str:
    """Defaults are left out, so that a setting added later does not rename old records."""
    return settings.model_dump_json(exclude={"device"}, exclude_defaults=True)


def _matches(record: Record, settings: Frozen, corpus: Corpus | Treebanks | None) -> bool:
    same_settings = _identity(check(type(settings), record.settings)) == _identity(settings)
    if corpus is None:  # A reader's folder may have the name of one of our corpora.
        return same_settings and not record.details.get("own_corpus")
    return same_settings and corpus.checksum == record.corpus_checksum


def _commit() -> str | None:
    root = Path(__file__).parents[2]
    if not (root / ".git").exists():
        return None
    command = ["git", "describe", "--always", "--abbrev=12", "--dirty", "--exclude=*"]
    return subprocess.run(command, cwd=root, capture_output=True, text=True).stdout.strip() or None


def _hardware(encoder: Encoder | None) -> str:
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    return f"{machine}, {encoder.precision} on {encoder.device.type}" if encoder else machine
