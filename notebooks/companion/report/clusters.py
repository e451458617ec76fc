"""Label clustering: scores, Figure 7 and Table 8. Examples are those of the first record."""

from collections.abc import Sequence

import pandas as pd

from companion.benchmarks import PTB
from companion.records import Record
from companion.report import scores
from companion.report.plots import grid_plot, line_plot
from companion.report.tables import missing_corpus, table
from coparse.corpora.treebank import BracketedTree
from coparse.display.html import Html, figure, note

_METRIC = "labeled_f1"
_ROWS = {
    "always-np": "Gold spans: always NP",
    "clusters-inside": "Gold spans: inside vectors",
    "clusters": "Gold spans: inside and outside vectors",
    "always-np-predicted": "The student's spans: always NP",
    "clusters-predicted": "The student's spans: inside and outside vectors",
}
_DRAWN, _LISTED, _EXAMPLES, _QUOTED_WORDS = 25, 6, 4, 9


def findings(records: Sequence[Record]) -> Html:
    split, labels = scores.main_split(records), set(records[0].details["code_labels"].split())
    ours, baseline = (scores.mean(records, s, split, _METRIC) for s in ("clusters", "always-np"))
    return note(
        f"The clusters give {ours:.1f}% of the gold phrases their right label in "
        f"{scores.describe_split(records, split)}. Calling every phrase NP gets {baseline:.1f}%. "
        f"Under seed {records[0].seed} they use {len(labels)} different labels.",
        scores.effect(
            records, "Adding outside vectors", "clusters", "clusters-inside", split, _METRIC
        ),
    )


def scores_table(records: Sequence[Record]) -> Html:
    split, ours, rows = scores.main_split(records), f"Ours, {scores.corpus_name(records)}", {}
    for system, title in _ROWS.items():
        rows[title] = {
            (ours, "F1"): scores.mean(records, system, split, _METRIC),
            (ours, "95% interval"): scores.mean_interval(records, system, split, _METRIC),
        }
        if scores.is_comparable(records):
            rows[title][PTB.heading, "F1"] = scores.published_mean(PTB, system, _METRIC)
    caption = (
        f"Labelled F1 with {records[0].settings['codes']} codes on "
        f"{scores.describe_split(records, split)}, averaged over seeds. Every row is a reference "
        "row that uses gold."
    )
    return table(scores.frame(rows), caption + scores.caveat(records))


def codes_figure(records: Sequence[Record]) -> Html:
    settings, split = records[0].settings, scores.main_split(records)
    suffixes = {codes: f"-{codes}" for codes in settings["code_sweep"]} | {settings["codes"]: ""}
    sizes = sorted(suffixes)
    lines = {
        title: [scores.mean(records, system + suffixes[size], split, _METRIC) for size in sizes]
        for title, system in (("Inside and outside", "clusters"), ("Inside", "clusters-inside"))
    }
    lines["Always NP"] = [scores.mean(records, "always-np", split, _METRIC) for _ in sizes]
    caption = "Labelled F1 on gold spans by the number of codes, averaged over seeds."
    plot = line_plot(lines, [f"{size:,}" for size in sizes], "Codes", caption, "Labelled F1 (%)")
    return figure(plot, caption)


def alignment_figure(records: Sequence[Record]) -> Html:
    found = _phrases(records[0])
    largest = found[found.code.isin(found.code.value_counts().index[:_DRAWN])]
    shares = 100 * pd.crosstab([largest.given, largest.code], largest.gold, normalize="index")
    sizes = largest.code.value_counts()
    shares.index = [f"{code}: {given} ({sizes[code]})" for given, code in shares.index]
    caption = (
        f"Figure 7. The gold labels of the test phrases in the {len(shares)} codes that have the "
        f"most, for seed {records[0].seed}. Each code's own label comes from training data."
    )
    plot = grid_plot(shares, "Gold label", "Code: its label (test phrases)", caption)
    return figure(plot, caption, "maveli-figure-7")


def examples_table(records: Sequence[Record], test: Sequence[BracketedTree]) -> Html:
    """`test` is the trees that were scored, or none if the corpus is not at hand."""
    label = "maveli-table-8"
    if not test:
        return missing_corpus(records[0].corpus, label)
    found, rows = _phrases(records[0]), []
    largest = found.value_counts(["code", "given"]).reset_index().drop_duplicates("given")
    for code in largest.code[:_LISTED]:
        members = found[found.code == code]
        spaced = members.iloc[:: max(1, len(members) // _EXAMPLES)].head(_EXAMPLES)
        for p in spaced.itertuples():
            words = [test[p.tree].tokens[i] for i in test[p.tree].scored[p.start : p.end]]
            quote = " ".join(words[:_QUOTED_WORDS]) + " …" * (len(words) > _QUOTED_WORDS)
            rows.append((code, p.gold, quote, p.given, "✓" if p.gold == p.given else "✗"))
    frame = pd.DataFrame(rows, columns=["Code", "Gold", "Phrase", "Predicted", "Right"])
    caption = (
        "Table 8. Test phrases, taken at even steps, from the largest code of each of "
        f"{frame.Code.nunique()} labels, for seed {records[0].seed}."
    )
    return table(frame.set_index("Code"), caption, label, wrap=True)


def _phrases(record: Record) -> pd.DataFrame:
    rows = [row.split(" ") for row in record.details["phrases"].split(",")]
    offsets = ["tree", "start", "end", "code"]
    found = pd.DataFrame(rows, columns=[*offsets, "gold"]).astype(dict.fromkeys(offsets, int))
    labels = record.details["code_labels"].split(" ")
    return found.assign(given=[labels[code] for code in found.code])
