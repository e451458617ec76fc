"""What the Chinese and Japanese chapters show beyond the paper's main table.

`records` are the method's, then the student's, then any others.
"""

from collections.abc import Sequence

import pandas as pd

from companion.benchmarks import KTB, Benchmark
from companion.records import Record
from companion.report import scores
from companion.report.scores import NAMES
from companion.report.tables import table
from coparse.display.html import Html, note
from coparse.evaluation.brackets import SHORT

_DOMAINS = {"item_desc": "Item descriptions", "traditional_chinese_medicine": "Chinese medicine"}


def student_findings(records: Sequence[Record], benchmark: Benchmark) -> Html:
    def mean(system: str) -> str:
        return f"{scores.mean(records, system, 'test', benchmark.metric):.1f}"

    rule_free = (
        f"Our rule-free student scores {mean('rule-free')}."
        if scores.results(records, "rule-free", "test")
        else f"Without our rules for this language, seed {records[0].seed} scores "
        f"{mean('no-word-classes')}."
    )
    return note(
        f"Our student with rules scores {mean('student')} {benchmark.measure} on "
        f"{scores.describe_split(records, 'test')}, where {benchmark.baseline} trees score "
        f"{mean(benchmark.baseline)} and no binary trees can pass {mean('oracle')}. {rule_free}"
    )


def student_table(records: Sequence[Record], benchmark: Benchmark) -> Html:
    metric = benchmark.metric
    systems = {
        benchmark.baseline: NAMES[benchmark.baseline],
        "rule-free": NAMES["rule-free"],
        "student": NAMES["student"],
        "no-views": "The student without either view",
        "no-word-classes": "The student without word-class cues",
        "oracle": NAMES["oracle"],
    }
    rows = {
        title: {
            "Seeds": len(scores.results(records, system, "test")),
            "Dev": scores.mean(records, system, "dev", metric),
            "Test": scores.mean(records, system, "test", metric),
            "95% interval": scores.mean_interval(records, system, "test", metric),
            f"Test, ≤{SHORT} words": scores.mean(records, system, "test", f"{metric}_{SHORT}"),
        }
        for system, title in systems.items()
        if scores.results(records, system, "test")
    }
    caption = f"Mean {benchmark.measure}, on dev and on {scores.describe_split(records, 'test')}."
    return table(scores.frame(rows), caption)


def domain_table(records: Sequence[Record]) -> Html:
    whole = scores.main_split(records)
    others = (whole, scores.curve_split(records))
    splits = dict.fromkeys(r.split for r in records[0].results if r.split not in others)
    if not splits:
        return note(f"The corpus {records[0].corpus} is not divided into domains.")
    rows = {
        NAMES[system]: {_domain(split): scores.mean(records, system, split) for split in splits}
        for system in (
            "right-branching",
            "inside",
            "self-trained",
            "co-trained",
            "student",
            "oracle",
        )
    }
    caption = (
        f"Sentence F1 in each domain of {scores.describe_split(records, whole)}, averaged over "
        "seeds. Each parser is trained once, on the text of all the domains."
    )
    return table(scores.frame(rows), caption)


def null_seeds_table(records: Sequence[Record], tuned: Sequence[Record] = ()) -> Html:
    """The fine-tuned runs, `tuned`, get rows of their own if they have such seeds."""
    split, metric = scores.main_split(records), KTB.metric
    kinds = {"Inside": records}
    if scores.results(tuned, "null-seeds", split):
        kinds = {"Fine-tuned inside": tuned, "Frozen inside": records}
    seeds = {"inside": "", "null-seeds": ", with seeds from null elements (uses gold)"}
    rows = {
        kind + title: {
            "Seeds": scores.seed_count(runs, system),
            "All lengths": scores.mean(runs, system, split, metric),
            "95% interval": scores.mean_interval(runs, system, split, metric),
            f"≤{SHORT} words": scores.mean(runs, system, split, f"{metric}_{SHORT}"),
        }
        for kind, runs in kinds.items()
        for system, title in seeds.items()
    }
    caption = f"EVALB F1 on {scores.describe_split(records, split)}, averaged over seeds."
    subject = "For the {} model, splitting at null elements"
    effects = (
        scores.effect(runs, subject.format(kind.lower()), "null-seeds", "inside", split, metric)
        for kind, runs in kinds.items()
    )
    return table(scores.frame(rows), caption) + note(*effects)


def evalb_table() -> Html:
    rows = {
        "DEBUG 0": "No trace is printed.",
        "MAX_ERROR 1": "A sentence whose words differ from the gold tree's stops the scoring.",
        f"CUTOFF_LEN {SHORT}": f"A second score counts sentences of at most {SHORT} words.",
        "LABELED 0": "Brackets match by their spans alone.",
        "DELETE_LABEL_FOR_LENGTH -NONE-": "Null elements are removed, so they add no length.",
        "EQ_LABEL ADVP PRT": "No effect, since labels are not compared.",
    }
    frame = pd.DataFrame.from_dict(rows, orient="index", columns=["In coparse's scorer"])
    return table(frame, "Table 7. The paper's parameters for EVALB.", "maveli-table-7", wrap=True)


def _domain(split: str) -> str:
    name = split.split("-")[1]
    return _DOMAINS.get(name, name.replace("_", " ").capitalize())
