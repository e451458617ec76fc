"""Tables and figures for our own systems."""

from collections.abc import Sequence

import pandas as pd

from companion.records import Record
from companion.report import scores
from companion.report.cells import signed
from companion.report.plots import line_plot
from companion.report.tables import table
from coparse.display.html import Html, figure, note

_ABLATIONS = {
    "no-inside": "Without the inside view",
    "no-substitution": "Without the substitution view",
    "no-views": "Without either view",
    "no-co-training": "Without co-training",
    "no-punctuation": "Without punctuation cues",
    "no-word-classes": "Without word-class cues",
    "no-ensemble": "One student in place of the ensemble",
    "relabelling-0": "Without relabelling",
    "no-width-penalty": "Without the width penalty",
}


def findings(records: Sequence[Record]) -> Html:
    """`records` start with the student's, as everywhere in this module."""
    seeds = ", ".join(f"{value:.1f}" for value in scores.values(records, "student", "test"))
    return note(
        f"The student scores {scores.mean(records, 'student', 'test'):.1f} sentence F1 on "
        f"{scores.describe_split(records, 'test')}, with a 95% interval of "
        f"{scores.mean_interval(records, 'student', 'test')}. By seed: {seeds}.",
        f"Right-branching trees score {scores.mean(records, 'right-branching', 'test'):.1f}, and "
        f"no binary trees can score above {scores.mean(records, 'oracle', 'test'):.1f}.",
        f"Under seed {records[0].seed} it scores "
        f"{scores.mean(records, 'no-word-classes', 'test'):.1f} without the word-class cues, which "
        f"hold our knowledge of English, and {scores.mean(records, 'no-views', 'test'):.1f} "
        "without the two views.",
        f"The slowest seed took {max(r.seconds for r in _students(records)) / 60:.0f} minutes, "
        "scoring included. The first seed of a run pays for any encoding that is not yet cached.",
    )


def co_training_figure(records: Sequence[Record]) -> Html:
    settings = records[0].settings
    split, rounds = f"dev-{settings['pool_words'][1]}", range(settings["co_training_rounds"] + 1)
    systems = {f"{view.capitalize()} view": f"{view}-view" for view in settings["views"]}
    systems |= {"Both views": "both-views", "Teacher: views and cues": "teacher"}
    lines = {
        title: [scores.mean(records, f"{system}-{k}", split) for k in rounds]
        for title, system in systems.items()
    }
    lines["Cues alone"] = [scores.mean(records, "cues", split) for _ in rounds]
    caption = f"Co-training, scored on {scores.describe_split(records, split)}."
    plot = line_plot(lines, [str(k) for k in rounds], "Rounds of co-training", caption)
    effects = [
        scores.effect(records, f"For the {name}, co-training", f"{s}-{rounds[-1]}", f"{s}-0", split)
        for name, s in ((title.lower().split(":")[0], s) for title, s in systems.items())
        if s != "both-views"
    ]
    return figure(plot, caption) + note(*effects)


def relabelling_table(records: Sequence[Record]) -> Html:
    rows = {
        f"After round {k}" if k else "Student of the teacher": [
            scores.mean(records, f"relabelling-{k}", split) for split in ("dev", "test")
        ]
        for k in range(records[0].settings["relabelling_rounds"] + 1)
    }
    frame = pd.DataFrame.from_dict(rows, orient="index", columns=["Dev", "Test"])
    return table(frame, f"Sentence F1 ({scores.corpus_name(records)}), averaged over seeds.")


def ablation_table(records: Sequence[Record]) -> Html:
    """Every row is compared with the full system under the first seed, the ablations' only one."""
    seed = records[0].seed
    paired = [record for record in records if record.seed == seed]
    rows = {}
    for system, title in {"student": "The full system", **_ABLATIONS}.items():
        gain = scores.difference(paired, system, "student", "test")
        change = None if system == "student" else signed(gain)
        rows[title] = [*(scores.mean(paired, system, split) for split in ("dev", "test")), change]
    columns = ["Dev", "Test", "Change on test (95% interval)"]
    return table(
        pd.DataFrame.from_dict(rows, orient="index", columns=columns),
        f"Sentence F1 ({scores.corpus_name(records)}) with one ingredient removed, "
        f"for seed {seed} alone. Intervals are paired, over sentences. With one seed they leave "
        "out the luck of the seed, so read a change against the spread of the seeds at the top of "
        "this page.",
    )


def compute_figure(records: Sequence[Record]) -> Html:
    systems = ("no-views", "tenth-pool", "third-pool", "student", "double-pool")
    runs = [next(record for record in records if record.experiment == name) for name in systems]
    costs = [run.details["encoder_pieces"] / 1e6 for run in runs]
    lines = {
        split.capitalize(): [scores.mean([run], run.experiment, split) for run in runs]
        for split in ("dev", "test")
    }
    pools = [str(run.settings["pool_sentences"]) for run in runs[1:]]
    caption = (
        f"The student's F1 against the cost of training it, for seed {runs[0].seed}. From the "
        f"left: no views, then pools of {', '.join(pools[:-1])} and {pools[-1]} sentences."
    )
    plot = line_plot(lines, costs, "Word pieces sent through the encoder (millions)", caption)
    return figure(plot, caption)


def supervised_table(records: Sequence[Record]) -> Html:
    size = next(r.details["dev_trees"] for r in records if r.experiment == "supervised")
    systems = {
        "student": "Student: no gold tree in training",
        "supervised-10": f"Supervised reference: {min(10, size)} dev trees",
        "supervised-50": f"Supervised reference: {min(50, size)} dev trees",
        "supervised-all": "Supervised reference: all dev trees",
    }
    rows = {
        title: [scores.mean(records, system, "test"), scores.mean_interval(records, system, "test")]
        for system, title in systems.items()
    }
    frame = pd.DataFrame.from_dict(rows, orient="index", columns=["Test", "95% interval"])
    return table(frame, f"Sentence F1 ({scores.corpus_name(records)}), averaged over seeds.")


def _students(records: Sequence[Record]) -> list[Record]:
    return [record for record in records if record.experiment == "student"]
