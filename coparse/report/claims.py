"""Verdicts on the paper's claims, computed from the records."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from coparse.corpora.benchmarks import PTB, Benchmark
from coparse.display.html import Html, note
from coparse.evaluation.brackets import SHORT
from coparse.evaluation.significance import Estimate, estimate
from coparse.report import scores
from coparse.report.ablations import REFERENCE
from coparse.report.analysis import Parses, recalls
from coparse.report.claim_list import CLAIMS, LEVELS, Claim, Level
from coparse.report.tables import table
from coparse.storage.records import Record

HELD, DID_NOT_HOLD, NOT_TESTABLE = "Held", "Did not hold", "Not testable here"


def margin(records: Sequence[Record], claim: Claim, benchmark: Benchmark = PTB) -> Estimate | None:
    """None if the records have no such sentences for one of the claim's systems."""
    split, metric = scores.main_split(records), _metric(benchmark, claim.short)
    if not all(scores.values(records, name, split, metric) for name in claim.weights):
        return None
    terms = [w * scores.resampled(records, s, split, metric) for s, w in claim.weights.items()]
    return estimate(np.sum(terms, 0))


def verdict(claim: Claim, found: Estimate | None) -> str:
    if found is None:
        return NOT_TESTABLE
    return HELD if (found.low > 0) == (claim.says == "gain") else DID_NOT_HOLD


def level_verdict(level: Level, found: Estimate, published: float) -> str:
    holds = found.low > published if level.rival else found.high >= published
    return HELD if holds else DID_NOT_HOLD


def comparisons(records: Sequence[Record], benchmark: Benchmark = PTB) -> pd.DataFrame:
    rows = {}
    for claim in CLAIMS[benchmark]:
        found, row = margin(records, claim, benchmark), {}
        if scores.is_comparable(records):
            row[benchmark.heading] = _published_margin(claim, benchmark)
        row[f"Ours, {scores.corpus_name(records)}"] = scores.signed(found) if found else "–"
        rows[f"{claim.text} ({claim.source})"] = row | {"Verdict": verdict(claim, found)}
    return scores.frame(rows)


def levels(records: Sequence[Record], benchmark: Benchmark) -> pd.DataFrame:
    split, rows = scores.main_split(records), {}
    for level in LEVELS[benchmark]:
        metric = _metric(benchmark, level.short)
        found = estimate(scores.resampled(records, level.system, split, metric))
        published = scores.published_mean(benchmark, level.rival or level.system, metric) or 0.0
        is_testable = scores.has_published_corpus(records, benchmark)
        rows[level.text] = {
            **({benchmark.heading: published} if scores.is_comparable(records) else {}),
            f"Ours, {scores.corpus_name(records)}": "{:.1f} ({:.1f} to {:.1f})".format(*found),
            "Verdict": level_verdict(level, found, published) if is_testable else NOT_TESTABLE,
        }
    return scores.frame(rows)


def recall_claim(parses: Parses) -> Html:
    """Section 5.4 finds the parser strong on every label of Table 4 but ADJP."""
    if not parses:
        return note(f"{NOT_TESTABLE}: recall needs the corpus. Run: coparse data ptb-sample")
    found = {label: r for label, r in recalls(parses, "co-trained").items() if r is not None}
    worst = min(found, key=found.__getitem__)
    return note(
        f"{HELD if worst == 'ADJP' else DID_NOT_HOLD}: the co-trained parser's lowest recall is "
        f"for {worst}, at {found[worst]:.1f}%."
    )


def findings(*kinds: Mapping[Benchmark, pd.DataFrame]) -> Html:
    """A count of the verdicts in these tables, for each language."""
    lines = []
    for benchmark in kinds[0]:
        tally = Counter(verdict for tables in kinds for verdict in tables[benchmark].Verdict)
        untested = f", and {tally[NOT_TESTABLE]} cannot be tested here" * (NOT_TESTABLE in tally)
        lines.append(
            f"{benchmark.language}: of {tally.total()} claims about F1, {tally[HELD]} held and "
            f"{tally[DID_NOT_HOLD]} did not{untested}."
        )
    return note(*lines)


def claims_table(frame: pd.DataFrame, records: Sequence[Record], benchmark: Benchmark) -> Html:
    """Shows `comparisons` or `levels`."""
    sentences = scores.describe_split(records, scores.main_split(records))
    caption = (
        f"Figures are {benchmark.measure} on {sentences}, with our 95% intervals in brackets. "
        f"Short sentences have at most {SHORT} words."
    )
    return table(frame, caption + scores.caveat(records, benchmark))


def _metric(benchmark: Benchmark, short: bool) -> str:
    return f"{benchmark.metric}_{SHORT}" if short else benchmark.metric


def _published_margin(claim: Claim, benchmark: Benchmark) -> str:
    def f1(system: str) -> float | None:
        if system == "inside-no-heuristics":  # The paper gives only what the heuristics add.
            return (f1("inside") or 0) - (
                scores.published_mean(PTB, "inside", "heuristics_gain") or 0
            )
        name = "inside" if system == REFERENCE else system
        return scores.published_mean(benchmark, name, _metric(benchmark, claim.short))

    terms = [weight * value for s, weight in claim.weights.items() if (value := f1(s))]
    return f"{sum(terms):+.1f}" if len(terms) == len(claim.weights) else "no figure"
