"""Run records: what a run was, what it scored, and its trees as offsets. Never corpus text."""

import csv
import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Final, Literal, TextIO

from pydantic import BaseModel, BeforeValidator, Field, PlainSerializer

from coparse.errors import CoparseError
from coparse.runtime.progress import warn
from coparse.storage.counts import Attachments, Counts
from coparse.storage.files import cache_folder, read_versioned, replacing
from coparse.text.sentence import Offsets

_HERE = Path(__file__).parent
# A wheel carries the records inside this package; a checkout has them at its root.
BOOK = _HERE / "book" if (_HERE / "book").is_dir() else _HERE.parents[1] / "book"
FORMAT: Final = 3
COLUMNS = ("experiment", "profile", "corpus", "split", "system", "seed", "metric", "value")

# In the file a sentence is one short string: "0-5 1-5 3-5" as a tree, "5 1 2 3 2 3 4" as counts.
_Tree = Annotated[
    list[Offsets],
    BeforeValidator(lambda v: [s.split("-") for s in v.split()] if isinstance(v, str) else v),
    PlainSerializer(lambda spans: " ".join(f"{start}-{end}" for start, end in spans)),
]
_split = BeforeValidator(lambda v: v.split() if isinstance(v, str) else v)
_join = PlainSerializer(lambda counts: " ".join(map(str, counts)))
_Counts = Annotated[Counts, _split, _join]
_Attachments = Annotated[Attachments, _split, _join]


class Result(BaseModel, frozen=True):
    """One system on one split.

    A constituency parser has `counts` and `predictions` (token offsets) for each sentence. A
    dependency parser has counts for `blocks` of sentences, and `arcs` such as "2:det 0:root".
    """

    system: str
    split: str
    scores: dict[str, float]
    counts: list[_Counts] = []
    predictions: list[_Tree] = []
    corpus: str | None = None
    """A treebank, where the record's corpus is a collection of them."""
    blocks: list[_Attachments] = []
    gold_token_blocks: list[_Attachments] = []
    arcs: list[str] = []


class Record(BaseModel, frozen=True):
    format_version: Literal[1, 2, 3]
    experiment: str
    profile: str
    corpus: str
    seed: int
    settings: dict[str, Any]
    """From format 3, all that were in force."""
    precision: str | None = None
    """What the encoder really computed in."""
    function: str | None = None
    """A digest of the experiment's function, and of what it reads in its notebook."""
    code: str | None = None
    """What `make check` calls that code's behaviour or, if it has not rerun it, its digest."""
    corpus_checksum: str
    encoder_revision: str | None
    commit: str | None
    hardware: str
    seconds: float
    details: dict[str, Any]
    results: list[Result]
    loaded: bool = Field(default=True, exclude=True)
    """False if this process computed it."""

    @property
    def arithmetic(self) -> str | None:
        """The precision really used. Before format 3, a record left out any scoring in int8."""
        if self.format_version >= 3 or not (stated := re.search(r"(\w+) on \w+$", self.hardware)):
            return self.precision
        is_int8 = self.settings.get("fine_tune") and self.settings["fine_tuning"].get(
            "int8_scoring"
        )
        return "fp32, scored in int8" if is_int8 and stated[0] == "fp32 on cpu" else stated[1]

    def result(self, system: str, split: str) -> Result:
        return next(r for r in self.results if (r.system, r.split) == (system, split))


def record_name(experiment: str, corpus: str, profile: str, seed: int) -> str:
    return f"{experiment}.{corpus}.{profile}.seed{seed}.json"


def record_folders() -> list[Path]:
    """Where records are looked for. New ones go to the first, and shadow those of the second."""
    if own := os.environ.get("COPARSE_RUNS"):
        return [Path(own).expanduser()]
    return [cache_folder() / "runs", BOOK / "records"]


def write_record(record: Record) -> None:
    """A record of an older format that had this name is kept, in the folder `older`."""
    name = record_name(record.experiment, record.corpus, record.profile, record.seed)
    path, text = record_folders()[0] / name, record.model_dump_json(indent=1, exclude_defaults=True)
    with replacing(path) as scratch:
        scratch.write_text(text + "\n", encoding="utf-8")
        if not _is_the_books(path) and any(r.format_version < FORMAT for r in _readable([path])):
            path.with_name("older").mkdir(exist_ok=True)
            shutil.copy2(path, path.with_name("older"))


def read_record(path: Path) -> Record:
    return read_versioned(path, Record, "run record")


def find_records(name: str) -> list[Record]:
    """Those that may stand in for a run: the reader's own if it says enough, then the book's."""
    return [
        record
        for path in (folder / name for folder in record_folders())
        for record in _readable([path])
        if record.format_version == FORMAT or _is_the_books(path)
    ]


def book_record(name: str) -> Record | None:
    paths = filter(_is_the_books, (folder / name for folder in record_folders()))
    return next(iter(_readable(paths)), None)


def _is_the_books(path: Path) -> bool:
    return path.parent.resolve() == (BOOK / "records").resolve()


def all_records() -> list[Record]:
    if os.environ.get("COPARSE_RUNS") and not record_folders()[0].is_dir():
        raise CoparseError(f"COPARSE_RUNS names {record_folders()[0]}, and that folder is missing")
    paths = {path.name: path for folder in record_folders()[::-1] for path in folder.glob("*.json")}
    return _readable(path for _, path in sorted(paths.items()))


def _readable(paths: Iterable[Path]) -> list[Record]:
    records = []
    for path in filter(Path.is_file, paths):
        try:
            records.append(read_record(path))
        except CoparseError as error:
            warn(f"{error}; it is passed over")
    return records


def score_rows(records: Iterable[Record]) -> list[tuple[Any, ...]]:
    """A row of `COLUMNS` for every score."""
    return [
        (r.experiment, r.profile, of.corpus or r.corpus, of.split, of.system, r.seed, metric, value)
        for r in records
        for of in r.results
        for metric, value in of.scores.items()
    ]


def write_csv(records: Iterable[Record], stream: TextIO) -> None:
    csv.writer(stream, lineterminator="\n").writerows([COLUMNS, *score_rows(records)])


def as_cell(value: object) -> str:
    """Text that a spreadsheet would run as a formula is marked as text."""
    text = f"[{', '.join(map(str, value))}]" if isinstance(value, list) else str(value)
    return f"'{text}" if re.match(r"[=@]|[+-](?![\d.]+$)", text) else text
