"""Sentence F1 against sentence length."""

from collections.abc import Sequence
from statistics import fmean

from companion.records import Record
from companion.report import scores
from companion.report.plots import line_plot
from coparse.display.html import Html, figure

_BUCKET, _LAST_BUCKET = 5, 8


def by_length(records: Sequence[Record], systems: Sequence[str], caption: str, label: str) -> Html:
    """Every system on the sentences that the first record was scored on."""
    split = scores.main_split(records)
    lengths = [counts.words for counts in records[0].results[0].counts if counts.words > 1]
    buckets, longest = sorted(set(map(_bucket, lengths))), max(lengths)

    def line(system: str) -> list[float]:
        results = scores.results(records, system, split) or scores.results(records, system, "test")
        counts = [c for result in results for c in result.counts if 1 < c.words <= longest]
        return [fmean(c.f1 for c in counts if _bucket(c.words) == bucket) for bucket in buckets]

    ticks = [f"{_name(b)}\n({sum(_bucket(words) == b for words in lengths)})" for b in buckets]
    lines = {scores.NAMES[system]: line(system) for system in systems}
    plot = line_plot(lines, ticks, "Sentence length in words (number of sentences)", caption)
    return figure(plot, caption, label)


def _bucket(words: int) -> int:
    return min((words - 1) // _BUCKET, _LAST_BUCKET)


def _name(bucket: int) -> str:
    first = _BUCKET * bucket + 1
    return f"{first}+" if bucket == _LAST_BUCKET else f"{first}–{first + _BUCKET - 1}"
