"""Verdicts on the paper's claims that one English parser beats another."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from coparse.evaluation.brackets import SHORT
from coparse.evaluation.significance import interval, sentence_f1s
from coparse.records import Record
from coparse.report import scores
from coparse.report.html import Html, note, table

HELD, DID_NOT_HOLD, NOT_TESTABLE = "Held", "Did not hold", "Not testable here"


@dataclass(frozen=True)
class Claim:
    """That the sum of these systems' F1, each times its weight, is above zero."""

    text: str
    source: str
    weights: dict[str, int]
    short: bool = False


def _gain(text: str, source: str, better: str, worse: str, short: bool = False) -> Claim:
    return Claim(text, source, {better: 1, worse: -1}, short)


CLAIMS = (
    _gain("The inside model beats right-branching", "Table 1", "inside", "right-branching"),
    _gain("The co-trained parser does too", "Table 1", "co-trained", "right-branching"),
    _gain("The heuristics help", "Section 4.2.2", "inside", "inside-no-heuristics"),
    _gain("Self-training helps", "Table 1", "self-trained", "inside"),
    *(
        _gain(
            f"Self-training round {k} helps",
            "Table 5",
            f"self-training-{k}",
            f"self-training-{k - 1}",
        )
        for k in (1, 2, 3)
    ),
    _gain("Co-training helps", "Table 1", "co-trained", "self-trained"),
    _gain("Co-training round 2 helps", "Table 6", "co-training-2", "co-training-1"),
    _gain(
        "Co-training helps on short sentences", "Table 1", "co-trained", "self-trained", short=True
    ),
    _gain("Self-training and co-training together help", "Table 1", "co-trained", "inside"),
    Claim(
        "Together they add more than the heuristics do",
        "Section 4.2.2",
        {"co-trained": 1, "inside": -2, "inside-no-heuristics": 1},
    ),
)


def gains(records: Sequence[Record], claim: Claim) -> np.ndarray:
    """The claim's margin on each sentence. It is empty if the records lack one of its systems."""
    found = {
        name: scores.results(records, name, scores.main_split(records)) for name in claim.weights
    }
    if not all(found.values()):
        return np.array([])
    margins = np.sum(
        [weight * sentence_f1s(found[name]) for name, weight in claim.weights.items()], 0
    )
    lengths = np.array(
        [counts.words for counts in records[0].results[0].counts if counts.words > 1]
    )
    return margins[lengths <= SHORT] if claim.short else margins


def verdict(margins: np.ndarray) -> str:
    if not len(margins):
        return NOT_TESTABLE
    return HELD if interval(margins)[0] > 0 else DID_NOT_HOLD


def findings(records: Sequence[Record]) -> Html:
    verdicts = [verdict(gains(records, claim)) for claim in CLAIMS]
    return note(
        f"Of the {len(CLAIMS)} comparisons below, {verdicts.count(HELD)} held and "
        f"{verdicts.count(DID_NOT_HOLD)} did not, on "
        f"{scores.describe_split(records, scores.main_split(records))}."
    )


def claims_table(records: Sequence[Record]) -> Html:
    rows = []
    for claim in CLAIMS:
        margins = gains(records, claim)
        row = (
            {scores.PUBLISHED: f"{_published(claim):+.1f}"} if scores.is_comparable(records) else {}
        )
        if len(margins):
            row[f"Ours, {scores.corpus_name(records)}"] = f"{margins.mean():+.1f}"
            row["95% interval"] = "{:+.1f} to {:+.1f}".format(*interval(margins))
        rows.append(row | {"Verdict": verdict(margins)})
    frame = pd.DataFrame(rows, index=[f"{claim.text} ({claim.source})" for claim in CLAIMS])
    caption = f"Each claim's margin in sentence F1. Short sentences have at most {SHORT} words."
    return table(frame, caption + scores.caveat(records))


def _published(claim: Claim) -> float:
    figures = pd.concat(map(scores.published, ("Table 1", "Table 5", "Table 6")))
    metric = "sentence_f1_10" if claim.short else "sentence_f1"
    means = figures[(figures.metric == metric) & (figures.statistic == "mean")]
    f1 = dict(zip(means.system, means.value, strict=True))
    # The paper gives what the heuristics add, and not the score without them.
    heuristics = scores.published_value("Section 4.2.2", "inside", "heuristics_gain")
    f1["inside-no-heuristics"] = f1["inside"] - heuristics
    return sum(weight * f1[system] for system, weight in claim.weights.items())
