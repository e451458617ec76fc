"""A record is the cached result of an experiment's function: this loads it, or else computes it."""

import hashlib
import os
import platform
import re
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from operator import methodcaller
from pathlib import Path
from typing import Any, Generic

from typing_extensions import TypeVar

from companion.benchmarks import is_partial
from companion.lock import present_code
from companion.plan import TRIALS, Plan
from companion.records import (
    FORMAT,
    Record,
    Result,
    differences,
    find_records,
    flat,
    record_name,
    write_record,
)
from coparse.corpora.catalogue import Corpus
from coparse.corpora.ud import Treebanks, local_folder
from coparse.encoder import Encoder
from coparse.errors import CoparseError
from coparse.parsers.constituency.languages import for_language
from coparse.runtime.distributed import from_first, is_first
from coparse.runtime.progress import announce, warn
from coparse.settings import Options, check, profile_in
from coparse.storage.checkpoints import Checkpoints, resumable
from coparse.storage.source import digest

Data = TypeVar("Data", default=Corpus)
_LONGEST_NAME = 100


@dataclass(frozen=True)
class Job(Generic[Options, Data]):
    corpus: Data
    settings: Options
    checkpoints: dict[int, Checkpoints]
    """For each seed that has no record yet."""
    plan: Plan


@dataclass(frozen=True)
class Outcome:
    seed: int
    results: list[Result]
    encoder: Encoder | None = None
    details: dict[str, Any] = field(default_factory=dict)
    precision: str | None = None
    """What was used, if that is not simply the encoder's."""


@dataclass(frozen=True)
class Experiment(Generic[Options]):
    name: str
    profiles: Mapping[str, Options]
    compute: Callable[[Job[Options, Any]], Iterator[Outcome]]
    load: Callable[[Plan], Corpus | Treebanks] = methodcaller("load_corpus")
    varies: Mapping[str, Any] = field(default_factory=dict)
    """The settings that make it a variant of another experiment."""
    corpus: str = "ptb-sample"
    """Its usual one."""
    suffix: str = ""
    """What tells it from a namesake in `coparse run`, such as -zh."""
    is_cheap: bool = False
    """It trains nothing, so it is computed again without asking."""

    @property
    def command(self) -> str:
        return self.name + self.suffix

    def with_profiles(
        self, profiles: Mapping[str, Options], **others: Any
    ) -> "Experiment[Options]":
        return replace(self, profiles=profiles, **others)


def run(experiment: Experiment[Options], plan: Plan) -> list[Record]:
    """A record for each of the plan's seeds."""
    wanted = _Wanted(experiment, plan)
    records = {} if plan.fresh else from_first(wanted.stored)
    if missing := [seed for seed in plan.seeds if seed not in records]:
        # Hours of training are not started unasked, where the reader expects a stored record.
        is_long = not (plan.fresh or experiment.is_cheap or plan.profile in TRIALS)
        if is_long and (reason := wanted.why_not_stored(missing)):
            raise CoparseError(
                f"{reason}. To compute your own, set fresh=true, or profile=quick for a short run"
            )
        corpus = wanted.corpus or experiment.load(plan)
        if corpus.name != plan.corpus:  # `ud` has turned out to be the official release.
            return run(experiment, plan.model_copy(update={"corpus": corpus.name}))
        records |= {record.seed: record for record in wanted.compute(corpus, missing)}
    return [records[seed].model_copy(update={"loaded": seed not in missing}) for seed in plan.seeds]


def recorded(experiment: Experiment[Options], plan: Plan) -> list[Record]:
    """Those of the plan's seeds that have a record. Nothing is computed."""
    wanted = _Wanted(experiment, plan)
    found = wanted.stored()
    if reason := wanted.why_not_stored([seed for seed in plan.seeds if seed not in found]):
        warn(f"{reason}, so it is left out")
    return sorted(found.values(), key=lambda record: record.seed)


def resolve(experiment: Experiment[Options], plan: Plan) -> tuple[str, Options]:
    """The settings in force, and a name that says how they differ from the profile's."""
    profile, changes, settings = _resolve(experiment, plan)
    return profile + _spelt(changes), settings


def _resolve(experiment: Experiment[Options], plan: Plan) -> tuple[str, dict[str, Any], Options]:
    profile = profile_in(experiment.profiles, plan.profile)
    if profile not in experiment.profiles:
        raise CoparseError(
            f"{experiment.name} has only the profile {', '.join(experiment.profiles)}"
        )
    usual = experiment.profiles[profile]
    values = (for_language(usual, plan.language) if plan.language else usual).model_dump()
    values |= {name: getattr(usual, name) for name in experiment.varies}
    changes = {"language": plan.language} if values != usual.model_dump() else {}
    if plan.is_own_corpus and "test_split" in values:
        values["test_split"] = "test"
    overrides = {name: value for name, value in plan.overrides.items() if name in values}
    base, settings = (check(type(usual), values | given) for given in ({}, overrides))
    before, after = (flat(side.model_dump(mode="json")) for side in (base, settings))
    changes |= {name: value for name, value in after.items() if value != before.get(name)}
    return profile, changes, settings


def _spelt(changes: Mapping[str, Any]) -> str:
    """Such as +inside_layers=6-12+heuristics=false. It is part of a file's name."""

    def word(value: Any) -> str:
        if isinstance(value, list):
            return "-".join(map(word, value))
        return value if isinstance(value, str) else str(value).lower().removesuffix(".0")

    text = "".join(f"+{name}={word(value)}" for name, value in changes.items())
    safe = re.sub(r"[^\w.=+-]", "_", text, flags=re.ASCII)[:_LONGEST_NAME]
    return text if safe == text else f"{safe}-{digest(text)[:6]}"


class _Wanted:
    """What a record must be, to stand for this run."""

    def __init__(self, experiment: Experiment[Any], plan: Plan) -> None:
        self.experiment, self.plan, self.code = experiment, plan, present_code(experiment.compute)
        self.unedited, self.settings = resolve(experiment, plan)
        self.profile = self.unedited
        if self.code.edits:
            names = [Path(name).stem for name in self.code.edits[:3]]
            self.profile += _spelt({"edited": [*names, self.code.name[:6]]})
        self.corpus = _unpinned_corpus(experiment, plan)
        self.checksum = checksum(self.corpus) if self.corpus else None

    def stored(self) -> dict[int, Record]:
        records = self._find(self.plan.seeds, self.profile)
        return {r.seed: r for r in reversed(records) if not self._why_not(r)}  # The reader's win.

    def why_not_stored(self, seeds: Sequence[int]) -> str | None:
        """None if no record has the name of any of these runs, or if the corpus is the reader's."""
        if self.plan.is_own_corpus or not (records := self._find(seeds, self.unedited)):
            return None
        record = f"the stored {self.unedited} record of {self.experiment.command}"
        return f"{record} {self._why_not(records[-1])}"

    def compute(self, corpus: Corpus | Treebanks, seeds: list[int]) -> Iterator[Record]:
        plan, name, started = self.plan, self.experiment.name, time.perf_counter()
        announce(f"{name}: computing seeds {seeds} of {self.profile} on {corpus.name}")
        settings = self.settings.model_dump(mode="json")
        corpus_checksum = self.checksum or checksum(corpus)
        identity, commit = (corpus_checksum, settings, self.code.name), _commit()
        with ExitStack() as stack:
            checkpoints = {
                seed: stack.enter_context(
                    resumable(self._name(seed, self.unedited), identity, plan.stages_folder)
                )
                for seed in seeds
            }
            for outcome in self.experiment.compute(Job(corpus, self.settings, checkpoints, plan)):
                encoder = outcome.encoder
                precision = outcome.precision or (encoder.precision if encoder else None)
                machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
                seconds = time.perf_counter() - started + checkpoints[outcome.seed].earlier_seconds
                record = Record(
                    format_version=FORMAT,
                    experiment=name,
                    profile=self.profile,
                    corpus=corpus.name,
                    seed=outcome.seed,
                    settings=settings,
                    precision=precision,
                    code=self.code.name,
                    corpus_checksum=corpus_checksum,
                    encoder_revision=encoder.revision if encoder else None,
                    commit=commit,
                    hardware=f"{machine}, {precision} on {encoder.device.type}"
                    if encoder
                    else machine,
                    seconds=round(seconds, 1),
                    details=outcome.details | self._circumstances(corpus),
                    results=outcome.results,
                )
                if is_first():
                    write_record(record)
                yield record
                started = time.perf_counter()

    def _name(self, seed: int, profile: str) -> str:
        return record_name(self.experiment.name, self.plan.corpus, profile, seed)

    def _find(self, seeds: Sequence[int], profile: str) -> list[Record]:
        return [r for seed in seeds for r in find_records(self._name(seed, profile), self.code)]

    def _why_not(self, record: Record) -> str | None:
        """None if the record may stand for this run."""
        if not record.current and self.code.edits:
            return (
                f"does not reflect your edits to {', '.join(self.code.edits)} "
                "(if they move no score, run make check, and restart any open notebook)"
            )
        if changed := differences(record.settings, self.settings.model_dump(mode="json")):
            return f"does not reflect the change to {', '.join(changed)}"
        if not record.current:
            return "was made by another version of the code"
        # A folder of the reader's may have had the name of one of our corpora.
        is_other = bool(record.details.get("own_corpus")) != self.plan.is_own_corpus
        if is_other or self.checksum not in (None, record.corpus_checksum):
            return f"was made from other data than this machine's {self.plan.corpus}"
        return None

    def _circumstances(self, corpus: Corpus | Treebanks) -> dict[str, Any]:
        facts = {
            "own_corpus": self.plan.is_own_corpus,
            "skipped_trees": len(corpus.skipped) if isinstance(corpus, Corpus) else 0,
            "part_of_corpus": isinstance(corpus, Corpus) and is_partial(corpus),
            "changed": sorted(_resolve(self.experiment, self.plan)[1].keys() - {"language"}),
            "edited": self.code.edits,
        }
        return {name: fact for name, fact in facts.items() if fact}


def _unpinned_corpus(experiment: Experiment[Any], plan: Plan) -> Corpus | Treebanks | None:
    """The corpus, if it is at hand and no pinned download vouches for its files."""
    if plan.corpus_folder:
        return experiment.load(plan)
    if plan.corpus == "ud" and local_folder() and (treebanks := experiment.load(plan)).name == "ud":
        return treebanks
    return None


def checksum(corpus: Corpus | Treebanks) -> str:
    """What a record knows its corpus by."""
    if isinstance(corpus, Corpus):
        content = [
            (split, [(tree.tokens, tree.tags, list(map(tuple, tree.brackets))) for tree in trees])
            for split, trees in sorted(corpus.splits.items())
        ]
        return hashlib.sha256(ascii(content).encode()).hexdigest()
    found = hashlib.sha256()
    for key, paths in sorted(corpus.files.items()):
        found.update(ascii(key).encode())
        for path in paths:
            found.update(path.read_bytes())
    return found.hexdigest()


def _commit() -> str | None:
    root = Path(__file__).parents[2]
    if not (root / ".git").exists():
        return None
    command = ["git", "describe", "--always", "--abbrev=12", "--dirty", "--exclude=*"]
    return subprocess.run(command, cwd=root, capture_output=True, text=True).stdout.strip() or None
