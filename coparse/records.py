"""Run records: what a run was, what it scored, and its trees as offsets. Never corpus text."""

import csv
import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal, TextIO

from pydantic import BaseModel, BeforeValidator, PlainSerializer, ValidationError

from coparse.errors import CoparseError
from coparse.evaluation.brackets import Counts
from coparse.files import BOOK, cache_folder, replacing
from coparse.sentence import Offsets

COLUMNS = ("experiment", "profile", "corpus", "split", "system", "seed", "metric", "value")

# Each sentence is one short string in the file: "0-5 1-5 3-5" for a tree, "5 1 2 3 2 3 4" for counts.
_Tree = Annotated[
    list[Offsets],
    BeforeValidator(lambda v: [s.split("-") for s in v.split()] if isinstance(v, str) else v),
    PlainSerializer(lambda spans: " ".join(f"{start}-{end}" for start, end in spans)),
]
_Counts = Annotated[
    Counts,
    BeforeValidator(lambda v: v.split() if isinstance(v, str) else v),
    PlainSerializer(lambda counts: " ".join(map(str, counts))),
]


class Result(BaseModel, frozen=True):
    """One system on one split, with a tree (token offsets) and counts for each sentence."""

    system: str
    split: str
    scores: dict[str, float]
    counts: list[_Counts] = []
    predictions: list[_Tree] = []


class Record(BaseModel, frozen=True):
    format_version: Literal[1] = 1
    experiment: str
    profile: str
    corpus: str
    seed: int
    settings: dict[str, Any]
    corpus_checksum: str
    encoder_revision: str | None
    commit: str | None
    hardware: str
    seconds: float
    details: dict[str, Any]
    results: list[Result]

    def result(self, system: str, split: str) -> Result:
        return next(r for r in self.results if (r.system, r.split) == (system, split))


def record_name(experiment: str, corpus: str, profile: str, seed: int) -> str:
    return f"{experiment}.{corpus}.{profile}.seed{seed}.json"


def record_folders() -> tuple[Path, Path]:
    """Where new records go, and where the book's are. The first shadows the second."""
    return Path(os.environ.get("COPARSE_RUNS") or cache_folder() / "runs"), BOOK / "records"


def write_record(record: Record) -> None:
    name = record_name(record.experiment, record.corpus, record.profile, record.seed)
    with replacing(record_folders()[0] / name) as scratch:
        scratch.write_text(record.model_dump_json(indent=1) + "\n", encoding="utf-8")


def read_record(path: Path) -> Record:
    try:
        return Record.model_validate_json(path.read_bytes())
    except ValidationError as error:
        first = error.errors()[0]
        if first["loc"] == ("format_version",):
            version = json.dumps(first["input"])
            raise CoparseError(f"{path}: record format {version} needs a newer coparse") from None
        raise CoparseError(f"{path}: not a whole run record ({first['msg']})") from None


def all_records() -> list[Record]:
    paths = {path.name: path for folder in record_folders()[::-1] for path in folder.glob("*.json")}
    return [read_record(path) for _, path in sorted(paths.items())]


def score_rows(records: Iterable[Record]) -> list[tuple[Any, ...]]:
    """A row of `COLUMNS` for every score."""
    return [
        (r.experiment, r.profile, r.corpus, result.split, result.system, r.seed, metric, value)
        for r in records
        for result in r.results
        for metric, value in result.scores.items()
    ]


def write_csv(records: Iterable[Record], stream: TextIO) -> None:
    csv.writer(stream, lineterminator="\n").writerows([COLUMNS, *score_rows(records)])
