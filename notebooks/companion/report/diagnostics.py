"""Why the method falls short: what its classifiers know, and what they tell each other."""

from collections.abc import Sequence
from statistics import fmean

from companion.benchmarks import Benchmark
from companion.records import Record
from companion.report import method, scores
from companion.report.cells import signed
from companion.report.tables import table
from coparse.display.html import Html, note

_CLASSIFIERS = {
    "inside-no-heuristics": "Inside, from the seeds",
    "self-trained-no-heuristics": "Inside, self-trained",
    "outside-self-trained": "Outside, before co-training",
    "outside-co-trained": "Outside, co-trained",
    "co-trained": "Their product, with any heuristics",
}
_COMBINATIONS = {
    "co-trained-product": "The last round, with the heuristics before the product",
    "co-trained-renormalised": "The last round, with the product renormalised",
}
_READINGS = {
    "as-read": "As we read the paper",
    "seeds-dropped": "Without the seeds after the first round, as in Figure 2",
    "no-band": "With no doubtful spans left out",
    "one-slice": "With one slice, as the authors' code mostly has",
}


def knowledge(*runs: Sequence[Record]) -> Html:
    """Both tables, for the first of these runs whose records hold such measurements."""
    for records in runs:
        if records and all("edges" in record.details for record in records):
            return edges_table(records) + confident_table(records)
    return note("These measurements are not recorded for the settings in force.")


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
    return table(scores.frame(rows), caption)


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
    return table(scores.frame(rows), caption)


def readings_table(records: Sequence[Record]) -> Html:
    if not {record.experiment for record in records} >= _READINGS.keys():
        return note("These runs are not recorded for the settings in force.")
    split, stages = scores.main_split(records), ("inside", "self-trained", "co-trained")
    rows: dict[str, dict[str, object]] = {}
    for name, title in _READINGS.items():
        gain = scores.difference(records, f"{name}-co-trained", "as-read-co-trained", split)
        rows[title] = {s.capitalize(): scores.mean(records, f"{name}-{s}", split) for s in stages}
        rows[title]["Change, co-trained"] = None if name == "as-read" else signed(gain)
    seeds = len({record.seed for record in records})
    sentences = scores.describe_split(records, split)
    caption = f"Sentence F1 on {sentences}, for {seeds} seed{'s' * (seeds > 1)}."
    return table(scores.frame(rows), caption)


def fine_tuned(records: Sequence[Record], tuned: Sequence[Record], benchmark: Benchmark) -> Html:
    """The `overnight` runs, beside the probe's `records`."""
    if records[0].settings["fine_tune"]:
        return note("The runs on this page are the fine-tuned ones.")
    if not tuned:
        return missing_overnight()
    runs = [record for record in tuned if record.experiment == "method"]
    minutes = max(record.seconds for record in runs) / 60
    return (
        method.main_table(tuned, None, benchmark)
        + note(f"The slowest seed took {minutes:.0f} minutes ({runs[0].hardware}).", _lean(runs))
        + rounds_table(runs, benchmark)
        + knowledge(runs)
    )


def _lean(records: Sequence[Record]) -> str:
    """How near each stage's trees come to the branching baseline's."""
    branching, split = records[0].settings["branching"], scores.main_split(records)
    edge = 1 if branching == "right" else 0

    def share(system: str) -> str:
        trees = (t for result in scores.results(records, system, split) for t in result.predictions)
        # A tree starts with the bracket over all its tokens, which takes in any closing mark.
        flush = [
            span[edge] == (max if edge else min)(other[edge] for other in spans)
            for _, *spans in filter(None, trees)
            for span in spans
        ]
        return f"{100 * fmean(flush or [0]):.0f}%"

    return (
        f"In {branching}-branching trees every bracket reaches the sentence's "
        f"{'end' if edge else 'start'}. Here {share('inside')} do for the inside model, "
        f"{share('self-trained')} after self-training, and {share('co-trained')} with the outside "
        "model and co-training."
    )


def findings(records: Sequence[Record], tuned: Sequence[Record], benchmark: Benchmark) -> Html:
    """Of the fine-tuned runs, if there are any, and then of `records`."""
    shown = method.findings(records, benchmark)
    return method.findings(tuned, benchmark) + shown if tuned else shown


def rounds_table(records: Sequence[Record], benchmark: Benchmark) -> Html:
    split, settings = scores.curve_split(records), records[0].settings
    titles = {"self-training-0": "Inside, from the seeds"}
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
    return table(scores.frame(rows), caption)


def missing_overnight() -> Html:
    return note(
        "No run of the overnight profile is recorded for this, so the paper's own classifier, a "
        "fully fine-tuned encoder, is not scored here. The results are of a frozen encoder with a "
        "linear probe, and a verdict on them may be a verdict on the probe.",
        kind="warning",
    )
