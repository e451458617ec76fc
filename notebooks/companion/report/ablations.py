"""The inside model's variants, each set against seeds that are cut by one word."""

from collections.abc import Mapping, Sequence

from companion.benchmarks import PTB
from companion.records import Record
from companion.report import scores
from companion.report.cells import signed
from companion.report.plots import line_plot
from companion.report.tables import table
from coparse.display.html import Html, figure, note

REFERENCE = "slices-1"
DISTITUENTS = {"random-distituents": "Cut at random", "left-distituents": "Cut from the left"}
AUGMENTATIONS = {
    "word-deletion": "Word deletion",
    "span-deletion": "Span deletion",
    "reordering": "Reordering",
    "substitution": "Substitution",
}
CONCAT = {"concat": "Inside and outside, concatenated"}
EDGES = {"edges": "Inside, read at its edges"}
SELF_TRAINED = {"slices-1-self-trained": "After self-training"}


def findings(records: Sequence[Record], subjects: Mapping[str, str]) -> Html:
    """`subjects` say what each system changes."""
    split = scores.main_split(records)
    return note(
        f"With one slice, the inside model scores "
        f"{scores.mean(records, REFERENCE, split):.1f} sentence F1 on "
        f"{scores.describe_split(records, split)}.",
        *(scores.effect(records, s, name, REFERENCE, split) for name, s in subjects.items()),
    )


def variants_table(records: Sequence[Record], titles: Mapping[str, str]) -> Html:
    split, ours = scores.main_split(records), f"Ours, {scores.corpus_name(records)}"
    rows = {}
    for system, title in {REFERENCE: "Inside, with one slice", **titles}.items():
        change = scores.difference(records, system, REFERENCE, split)
        rows[title] = {
            (ours, "F1"): scores.mean(records, system, split),
            (ours, "Change (95% interval)"): None if system == REFERENCE else signed(change),
            (ours, "No heuristics"): scores.mean(records, f"{system}-no-heuristics", split),
        }
        if scores.is_comparable(records) and any(published_f1(name) for name in titles):
            rows[title][PTB.heading, "F1"] = published_f1(system)
    caption = f"Sentence F1 on {scores.describe_split(records, split)}, averaged over seeds."
    has_published = any(published_f1(name) for name in titles)
    return table(scores.frame(rows), caption + has_published * scores.caveat(records))


def slices_figure(records: Sequence[Record]) -> Html:
    split = scores.main_split(records)
    counts = sorted({r.settings["slices"] for r in records if r.experiment.startswith("slices")})
    lines = {
        title: [scores.mean(records, f"slices-{k}{suffix}", split) for k in counts]
        for title, suffix in (("With heuristics", ""), ("Without", "-no-heuristics"))
    }
    caption = f"The inside model by slice count, on {scores.describe_split(records, split)}."
    plot = line_plot(lines, list(map(str, counts)), "The most words cut from a sentence", caption)
    return figure(plot, caption)


def seed_counts_table(records: Sequence[Record]) -> Html:
    split, most = scores.main_split(records), records[-1].experiment
    rows = {
        f"Seeds from {name.removeprefix('seeds-')} sentences": {
            "F1": scores.mean(records, name, split),
            "Change (95% interval)": (
                None if name == most else signed(scores.difference(records, name, most, split))
            ),
        }
        for name in dict.fromkeys(record.experiment for record in records)
    }
    caption = f"Sentence F1 on {scores.describe_split(records, split)}, averaged over seeds."
    return table(scores.frame(rows), caption)


def published_f1(system: str) -> float | None:
    return scores.published_mean(PTB, "inside" if system == REFERENCE else system)
