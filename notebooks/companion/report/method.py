"""The paper's tables and figures, from the records of its method."""

from collections.abc import Sequence

import pandas as pd

from companion.benchmarks import PTB, Benchmark
from companion.records import Record
from companion.report import scores
from companion.report.gold import gold_trees
from companion.report.lengths import by_length
from companion.report.scores import NAMES, caveat, frame, main_split
from companion.report.tables import missing_corpus, table
from coparse.display.drawings import draw_tree
from coparse.display.html import Html, figure, note, panels
from coparse.evaluation.brackets import crosses, gold_spans
from coparse.text.sentence import Offsets, over_words

_STAGES = ("inside", "self-trained", "co-trained")
_GLOSSES = {
    "所有外科亚专业中": "This correlation was significant in every surgical subspecialty.",
    "それは二月の初旬だった": "One evening: it was early in February.",
}


def findings(records: Sequence[Record], benchmark: Benchmark = PTB) -> Html:
    """`records` start with the method's and hold the baselines', as everywhere in this module."""
    split, metric = main_split(records), benchmark.metric
    settings = records[0].settings
    rounds = settings["self_training_rounds"], settings["co_training_rounds"]
    effects = [("Self-training", "self-trained", "inside")] * bool(rounds[0])
    effects += [
        (
            "Adding the outside view" + ", with co-training," * bool(rounds[1]),
            "co-trained",
            "self-trained",
        )
    ]
    effects += [("Taken together, bootstrapping", "co-trained", "inside")] * all(rounds)
    if settings["heuristics"] and scores.curve_split(records) == split:
        effects.append(("Using the heuristics", "inside", "inside-no-heuristics"))
    ours, baseline = (
        scores.mean(records, s, split, metric) for s in ("co-trained", benchmark.baseline)
    )
    kind = "Fine-tuned" if settings["fine_tune"] else "With a frozen encoder"
    return note(
        f"{kind}, over {scores.over_seeds(records)}, the co-trained parser scores "
        f"{ours:.1f} {benchmark.measure} on "
        f"{scores.describe_split(records, split)}, where {benchmark.baseline} trees score "
        f"{baseline:.1f}.",
        *(scores.effect(records, *effect, split, metric) for effect in effects),
    )


def main_table(
    records: Sequence[Record], label: str | None = None, benchmark: Benchmark = PTB
) -> Html:
    """With a label it is the paper's table, and also lists the earlier parsers that it does."""
    split, ours = main_split(records), f"Ours, {scores.corpus_name(records)}"
    source, metric, short = benchmark.source, benchmark.metric, f"{benchmark.metric}_10"
    systems = [name for name in NAMES if scores.results(records, name, split)]
    if label and scores.is_comparable(records):
        earlier = [name for name in scores.published(source).system.unique() if name not in NAMES]
        systems[systems.index("inside") : systems.index("inside")] = earlier
    theirs = {
        "Mean": (metric, "mean"),
        "Max": (metric, "max"),
        "≤10": (short, "mean"),
        "≤10 max": (short, "max"),
    }
    rows = {}
    for system in systems:
        row = {
            (ours, "Mean"): scores.mean(records, system, split, metric),
            (ours, "95% interval"): scores.mean_interval(records, system, split, metric),
            (ours, "Max"): max(scores.values(records, system, split, metric), default=None),
            (ours, "≤10 words"): scores.mean(records, system, split, short),
        }
        if scores.is_comparable(records):
            row |= {
                (benchmark.heading, title): scores.published_value(source, system, *cell)
                for title, cell in theirs.items()
            }
        rows[NAMES.get(system, system)] = row
    caption = (
        f"{f'{source}. ' if label else ''}Unlabelled {benchmark.measure} on "
        f"{scores.describe_split(records, split)}. "
    ) + (
        "Mean and max are over seeds, and the interval covers seeds and sentences."
        if scores.seed_count(records) > 1
        else "The paper's stages have one seed, so their intervals cover only the sentences."
    )
    filled = frame(rows).dropna(axis="columns", how="all")
    return table(filled, caption + caveat(records, benchmark), label)


def headline_table(records: Sequence[Record], tuned: Sequence[Record] = ()) -> Html:
    """With `tuned`, the paper's stages are those fine-tuned runs, and the probe keeps one row."""
    split, rows = main_split(records), {}
    shown = [(NAMES[s], s, tuned or records) for s in ("right-branching", *_STAGES)]
    shown += [("Co-trained, with the encoder frozen", "co-trained", records)] * bool(tuned)
    shown += [(NAMES[s], s, records) for s in ("rule-free", "student", "oracle")]
    ours = f"Ours, {scores.corpus_name(records)}"
    for title, system, runs in shown:
        if scores.results(runs, system, split):
            rows[title] = {
                (ours, "F1"): scores.mean(runs, system, split),
                (ours, "95% interval"): scores.mean_interval(runs, system, split),
            }
            if scores.is_comparable(records) and title == NAMES[system]:
                rows[title][PTB.heading, "F1"] = scores.published_value("Table 1", system)
    caption = f"Sentence F1 on {scores.describe_split(records, split)}, averaged over seeds."
    caption += " The paper's three stages have every layer fine-tuned." * bool(tuned)
    return table(frame(rows), caption + caveat(records))


def metrics_table(records: Sequence[Record]) -> Html:
    split = main_split(records)
    metrics = {"sentence_f1": "Sentence F1", "corpus_f1": "Corpus F1", "evalb_f1": "EVALB F1"}
    rows = {
        NAMES[system]: {
            (group, title): scores.mean(records, system, split, metric + suffix)
            for group, suffix in (("All lengths", ""), ("At most 10 words", "_10"))
            for metric, title in metrics.items()
        }
        for system in ("right-branching", *_STAGES, "oracle")
    }
    return table(frame(rows), "The same trees under each measure, averaged over seeds.")


def seed_table(records: Sequence[Record]) -> Html:
    rows = {}
    for record in records:
        if slices := record.details.get("slices"):
            chosen = record.details["validation"].get(str(slices), {})
            rows[f"Ours, seed {record.seed}"] = [slices, *map(chosen.get, ("seed_mcc", "seed_f1"))]
    if scores.is_comparable(records):
        theirs = (
            scores.published_value("Section 4.2.2", "inside", m) for m in ("seed_mcc", "seed_f1")
        )
        rows[PTB.heading] = [6, *theirs]
    seeds = pd.DataFrame.from_dict(rows, orient="index", columns=["Slices", "MCC", "F1"])
    return table(seeds, "The inside classifier on held-out seed examples, from 0 to 100.")


def self_training_table(records: Sequence[Record]) -> Html:
    rounds = range(records[0].settings["self_training_rounds"] + 1)
    caption = "Table 5. Sentence F1 of the inside model after each round of self-training."
    ours = {str(k): f"self-training-{k}" for k in rounds}
    return _rounds_table(records, ours, ours, 5, caption)


def co_training_table(records: Sequence[Record]) -> Html:
    rounds = {
        str(k): f"co-training-{k}" for k in range(records[0].settings["co_training_rounds"] + 1)
    }
    # The paper's round 0 repeats its self-trained figure, so it has no outside model yet.
    ours = {"Inside alone": "self-trained", **rounds}
    theirs = {**rounds, "Inside alone": "co-training-0", "0": ""}
    caption = (
        "Table 6. Sentence F1 of the self-trained inside model alone, and of the product of inside "
        "and outside scores after each round of co-training."
    )
    return _rounds_table(records, ours, theirs, 6, caption)


def length_figure(records: Sequence[Record]) -> Html:
    caption = "Figure 5. Sentence F1 by sentence length for each stage, averaged over seeds."
    return by_length(records, (*_STAGES, "right-branching"), caption, "maveli-figure-5")


def example_figure(
    records: Sequence[Record], folder: str, encoding: str = "", benchmark: Benchmark = PTB
) -> Html:
    record, label = records[0], f"maveli-figure-{benchmark.figure}"
    caption = (
        f"Figure {benchmark.figure}. A training sentence as seed {record.seed} parses it. Dashed "
        "brackets with a cross overlap a gold bracket without containing it or lying inside it."
    )
    if not (train := gold_trees(record, "train", folder, encoding)):
        return missing_corpus(record.corpus, label)
    gold = train[record.details["example"]]
    text = "".join(gold.tokens)
    if gloss := next((english for part, english in _GLOSSES.items() if part in text), None):
        caption += f" In a model-written gloss: “{gloss}”"

    def is_crossing(span: Offsets) -> bool:
        return any(crosses(words, gold_spans(gold)) for words in over_words([span], gold.scored))

    drawings, trees = {}, record.details["example_trees"]
    is_same = trees["inside"] == trees["co-trained"]
    for system in ("inside",) if is_same else ("inside", "co-trained"):
        spans = [(start, end) for start, end in trees[system]]
        crossing = list(filter(is_crossing, spans))
        name = "Inside and co-trained alike" if is_same else NAMES[system]
        title = f"{name}: {len(crossing)} crossing"
        drawings[title] = draw_tree(gold.tokens, spans, crossing)
    drawings["Gold"] = draw_tree(gold.tokens, [(start, end) for _, start, end in gold.brackets])
    return figure(panels(drawings, stacked=True), caption, label)


def _rounds_table(
    records: Sequence[Record],
    ours: dict[str, str],
    theirs: dict[str, str],
    number: int,
    caption: str,
) -> Html:
    rows = {}
    for step, system in ours.items():
        row = {
            f"Ours, {scores.corpus_name(records)}": scores.mean(
                records, system, scores.curve_split(records)
            )
        }
        if scores.is_comparable(records):
            row[PTB.heading] = scores.published_value(f"Table {number}", theirs[step])
        rows[f"Round {step}" if step.isdigit() else step] = row
    caption += f" Ours is on {scores.describe_split(records, scores.curve_split(records))}."
    return table(frame(rows), caption + caveat(records), f"maveli-table-{number}")
