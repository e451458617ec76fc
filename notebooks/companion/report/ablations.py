"""The inside model's variants, each set against a run that differs from it in nothing else."""

from collections.abc import Mapping, Sequence

from companion.benchmarks import PTB
from companion.records import Record
from companion.report import scores
from companion.report.cells import signed
from companion.report.method import system_of
from companion.report.tables import table
from coparse.display.html import Html


def variants_table(
    records: Sequence[Record], titles: Mapping[str, str], label: str | None = None
) -> Html:
    """The first of `titles` is the row that the others are set against."""
    split, ours = scores.main_split(records), f"Ours, {scores.corpus_name(records)}"
    reference, *variants = titles
    published = {name: scores.published_mean(PTB, name) for name in variants}
    has_published = scores.is_comparable(records) and any(published.values())
    rows = {}
    for system, title in titles.items():
        change = scores.difference(records, system, reference, split)
        rows[title] = {
            (ours, "F1"): scores.mean(records, system, split),
            (ours, "Change (95% interval)"): None if system == reference else signed(change),
            (ours, "No heuristics"): scores.mean(records, f"{system}-no-heuristics", split),
        }
        if has_published:
            rows[title][PTB.heading, "F1"] = published.get(
                system, scores.published_mean(PTB, "inside")
            )
    caption = f"Sentence F1 on {scores.describe_split(records, split)}, averaged over seeds."
    caption += has_published * scores.caveat(records)
    return table(scores.frame(rows), caption, label, system=system_of(records))
