"""Sentence F1 against sentence length."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from companion.records import Record
from companion.report import scores
from companion.report.layout import figure
from companion.report.method import PROBE
from companion.report.plots import line_plot
from coparse.display.html import Html

_BUCKET, _LAST_BUCKET = 5, 8


def by_length(
    lines: Mapping[str, tuple[Sequence[Record], str]], caption: str, label: str, system: str
) -> Html:
    """Each line is some records and a system, on the sentences that the first was scored on."""
    first = next(iter(lines.values()))[0]
    split = scores.main_split(first)
    lengths = [counts.words for counts in first[0].results[0].counts if counts.words > 1]
    buckets, longest = sorted(set(map(_bucket, lengths))), max(lengths)

    def line(records: Sequence[Record], name: str) -> list[float]:
        results = scores.results(records, name, split) or scores.results(records, name, "test")
        counts = [c for result in results for c in result.counts if 1 < c.words <= longest]
        return [fmean(c.f1 for c in counts if _bucket(c.words) == bucket) for bucket in buckets]

    ticks = [f"{_name(b)}\n({sum(_bucket(words) == b for words in lengths)})" for b in buckets]
    values = {title: line(*source) for title, source in lines.items()}
    plot = line_plot(values, ticks, "Sentence length in words (number of sentences)", caption)
    legend = "".join(
        f" {sign}{meaning}." for sign, meaning in PROBE.items() if sign in str([*lines])
    )
    return figure(plot, caption + legend, label, system=system)


def _bucket(words: int) -> int:
    return min((words - 1) // _BUCKET, _LAST_BUCKET)


def _name(bucket: int) -> str:
    first = _BUCKET * bucket + 1
    return f"{first}+" if bucket == _LAST_BUCKET else f"{first}–{first + _BUCKET - 1}"
