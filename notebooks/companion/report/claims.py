"""Verdicts on the paper's claims, computed from the records."""

import re
from collections.abc import Mapping, Sequence

import pandas as pd

from companion.benchmarks import CTB, KTB, PTB, Benchmark
from companion.records import Record
from companion.report import scores, verdicts
from companion.report.ablations import REFERENCE
from companion.report.analysis import Parses, recalls
from companion.report.cells import number, signed, with_interval
from companion.report.claim_list import CLAIMS, LEVELS, Claim, Level
from companion.report.tables import table
from companion.report.verdicts import HELD, NOT_TESTABLE, REVERSED
from coparse.display.html import Html, note
from coparse.evaluation.brackets import SHORT
from coparse.evaluation.significance import Estimate, estimate, weighted_sum

_PAGES = {PTB: "ptb", CTB: "ctb", KTB: "ktb"}
_ON_DEV = "†"
_SECTIONS = {"Section 5.2": "concat", "Section 5.3": "distituents", "Appendix A.1": "distituents"}


def margin(records: Sequence[Record], claim: Claim, benchmark: Benchmark = PTB) -> Estimate | None:
    """None if the records have no such sentences for one of the claim's systems."""
    if not (split := _split_for(records, claim, benchmark)):
        return None
    metric, terms = _metric(benchmark, claim.short), claim.weights.items()
    return estimate(
        weighted_sum((w, scores.resampled(records, s, split, metric)) for s, w in terms)
    )


def _split_for(records: Sequence[Record], claim: Claim, benchmark: Benchmark) -> str | None:
    metric = _metric(benchmark, claim.short)
    for split in (scores.main_split(records), scores.curve_split(records)):
        if all(scores.values(records, name, split, metric) for name in claim.weights):
            return split
    return None


def verdict(claim: Claim, found: Estimate | None) -> str:
    return verdicts.on_gain(found) if claim.says == "gain" else verdicts.on_no_gain(found)


def level_verdict(level: Level, found: Estimate, published: float) -> str:
    return (
        verdicts.on_gain(found, published)
        if level.rival
        else verdicts.on_reaching(found, published)
    )


def comparisons(
    records: Sequence[Record], benchmark: Benchmark = PTB, tuned: Sequence[Record] = ()
) -> pd.DataFrame:
    """A claim is judged on the fine-tuned runs, `tuned`, if they can test it."""
    rows, name = {}, scores.corpus_name(records)
    for claim in CLAIMS[benchmark]:
        row: dict[str, object] = {}
        probed = margin(records, claim, benchmark)
        found = margin(tuned, claim, benchmark) if tuned else None
        if scores.is_comparable(records):
            row["The paper's margin"] = number(_published_margin(claim, benchmark), "{:+.1f}")
        if tuned:
            row[f"Fine-tuned, {name}"] = signed(found)
        row[f"{'Probe' if tuned else 'Ours'}, {name}"] = signed(probed)
        judged = tuned if found else records
        is_on_dev = (_split_for(judged, claim, benchmark) or "").startswith("dev")
        rows[f"{claim.text} ({claim.source}){_ON_DEV * is_on_dev}"] = row | {
            "Seeds": scores.seed_count(judged),
            "Verdict": verdict(claim, found or probed),
        }
    return scores.frame(rows)


def levels(records: Sequence[Record], benchmark: Benchmark) -> pd.DataFrame:
    split, rows = scores.main_split(records), {}
    kind = "Fine-tuned" if records[0].settings["fine_tune"] else "Ours"
    for level in LEVELS[benchmark]:
        row: dict[str, object] = {}
        metric = _metric(benchmark, level.short)
        if not scores.values(records, level.system, split, metric):
            continue
        found = estimate(scores.resampled(records, level.system, split, metric))
        published = scores.published_mean(benchmark, level.rival or level.system, metric) or 0.0
        if scores.is_comparable(records):
            row["The paper's score"] = None if level.rival else published
            row["The rival's score"] = published if level.rival else None
        is_testable = scores.has_published_corpus(records, benchmark)
        rows[level.text] = row | {
            f"{kind}, {scores.corpus_name(records)}": with_interval(found),
            "Seeds": scores.seed_count(records),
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
        f"{HELD if worst == 'ADJP' else REVERSED}: the co-trained parser's lowest recall is "
        f"for {worst}, at {found[worst]:.1f}%."
    )


def findings(*kinds: Mapping[Benchmark, pd.DataFrame]) -> Html:
    """A count of the verdicts in these tables, for each language."""
    found = {b: [v for tables in kinds for v in tables[b].Verdict] for b in kinds[0]}
    return note(
        *(
            f"{b.language}: of {len(v)} claims about F1, {verdicts.tally(v)}."
            for b, v in found.items()
        )
    )


def claims_table(
    frame: pd.DataFrame,
    records: Sequence[Record],
    benchmark: Benchmark,
    tuned: Sequence[Record] = (),
) -> Html:
    """Shows `comparisons` or `levels`."""
    sentences = scores.describe_split(records, scores.main_split(records))
    caption = (
        f"Figures are {benchmark.measure} on {sentences}, with our 95% intervals in brackets. "
        f"Short sentences have at most {SHORT} words."
    )
    if tuned and (split := scores.main_split(tuned)) != scores.main_split(records):
        caption += f" The fine-tuned figures are on {scores.describe_split(tuned, split)}."
    if any(str(claim).endswith(_ON_DEV) for claim in frame.index):
        judged = tuned or records
        dev = scores.describe_split(judged, scores.curve_split(judged))
        caption += f" {_ON_DEV}The verdict, and the figure that it rests on, are for {dev}."
    links = [_link(str(claim), benchmark, _is_tuned(row)) for claim, row in frame.iterrows()]
    shown = frame.assign(Verdict=list(map(verdicts.badge, frame.Verdict, links)))
    return table(shown, caption + scores.caveat(records, benchmark))


def _is_tuned(row: pd.Series) -> bool:
    return any(str(column).startswith("Fine-tuned") for column in row.dropna().index)


def _link(claim: str, benchmark: Benchmark, is_tuned: bool) -> str:
    """To the table in the built book that a claim rests on."""
    if is_tuned:
        return f"{_PAGES[benchmark]}.html#with-the-encoder-fine-tuned"
    if page := next((page for source, page in _SECTIONS.items() if source in claim), None):
        return f"{page}.html"
    number = re.search(r"Table (\d)", claim)
    return f"{_PAGES[benchmark]}.html#maveli-table-{number[1] if number else benchmark.table}"


def _metric(benchmark: Benchmark, short: bool) -> str:
    return f"{benchmark.metric}_{SHORT}" if short else benchmark.metric


def _published_margin(claim: Claim, benchmark: Benchmark) -> float | None:
    def f1(system: str) -> float | None:
        if system == "inside-no-heuristics":  # The paper gives only what the heuristics add.
            return (f1("inside") or 0) - (
                scores.published_mean(PTB, "inside", "heuristics_gain") or 0
            )
        if system == "co-training-0":  # The paper's round 0 has no outside model.
            return None
        name = "inside" if system == REFERENCE else system
        return scores.published_mean(benchmark, name, _metric(benchmark, claim.short))

    terms = [weight * value for s, weight in claim.weights.items() if (value := f1(s))]
    return sum(terms) if len(terms) == len(claim.weights) else None
