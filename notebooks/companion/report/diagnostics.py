"""Why the method falls short: what its classifiers know, and what they tell each other."""

from collections.abc import Sequence
from statistics import fmean

from companion.benchmarks import Benchmark
from companion.records import Record
from companion.report import scores
from companion.report.method import system_of
from companion.report.tables import table
from coparse.display.html import Html

_CLASSIFIERS = {
    "inside-no-heuristics": "Inside, from the seed set",
    "self-trained-no-heuristics": "Inside, self-trained",
    "outside-self-trained": "Outside, before co-training",
    "outside-co-trained": "Outside, co-trained",
    "co-trained": "Their product, with any heuristics",
}
_COMBINATIONS = {
    "co-trained-product": "The last round, with the heuristics before the product",
    "co-trained-renormalised": "The last round, with the product renormalised",
}


def edges_table(records: Sequence[Record]) -> Html:
    runs = [record.details["edges"] for record in records]
    rows = {
        title: {edge.capitalize(): fmean(run[name][edge] for run in runs) for edge in runs[0][name]}
        for name, title in _CLASSIFIERS.items()
    }
    caption = (
        "How often a gold phrase outscores a distituent that differs by one word at one edge, in "
        f"{scores.describe_split(records, scores.curve_split(records))}. Chance is 50%."
    )
    return table(scores.frame(rows), caption, system=system_of(records))


def confident_table(records: Sequence[Record]) -> Html:
    runs = [record.details["confident"] for record in records]
    rows = {}
    for name in runs[0]:
        view, stage, *step = name.split("-")
        when = f"{stage}-training round {step[0]}" if step else "before co-training"
        shares = [fmean(run[name][side] for run in runs) for side in (0, 1)]
        rows[f"{view.capitalize()}, {when}"] = {
            "Constituents": shares[0],
            "Distituents": 100 - shares[1],
        }
    caption = "The percentage of each confident set that the gold training trees bear out."
    return table(scores.frame(rows), caption, system=system_of(records))


def rounds_table(records: Sequence[Record], benchmark: Benchmark) -> Html:
    split, settings = scores.curve_split(records), records[0].settings
    titles = {"self-training-0": "Inside, from the seed set"}
    for stage in ("self", "co"):
        rounds = range(1, settings[f"{stage}_training_rounds"] + 1)
        titles |= {"co-training-0": "With the outside model"} if stage == "co" else {}
        titles |= {f"{stage}-training-{k}": f"{stage.title()}-training round {k}" for k in rounds}
    rows = {
        title: {f"Seed {r.seed}": scores.mean([r], name, split, benchmark.metric) for r in records}
        for name, title in (titles | _COMBINATIONS).items()
        if scores.results(records, name, split)
    }
    caption = f"Each round's {benchmark.measure} on {scores.describe_split(records, split)}."
    return table(scores.frame(rows), caption, system=system_of(records))


def flush_share(records: Sequence[Record], system: str) -> float:
    """The percentage of brackets that reach the edge that every branching baseline's does."""
    edge, outermost = (1, max) if records[0].settings["branching"] == "right" else (0, min)
    results = scores.results(records, system, scores.main_split(records))
    # A tree starts with the bracket over all its tokens, which takes in any closing mark.
    flush = [
        span[edge] == outermost(other[edge] for other in spans)
        for result in results
        for _, *spans in filter(None, result.predictions)
        for span in spans
    ]
    return 100 * fmean(flush or [0])
