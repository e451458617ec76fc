"""How a claim of Maveli and Cohen's is judged from the records."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.benchmarks import PTB, Benchmark
from companion.records import Record
from companion.report import scores, verdicts
from companion.report.verdicts import INCONCLUSIVE, NOT_TESTABLE, REVERSED, Finding
from coparse.evaluation.brackets import SHORT
from coparse.evaluation.significance import Estimate, estimate

MARKS = {
    "†": "On the probe, which is not the paper's classifier",
    "‡": "On short dev sentences",
    "§": "On one seed",
}


@dataclass(frozen=True)
class Claim:
    """That `system` beats `other`, or with `adds_nothing` that it does not."""

    system: str
    other: str
    link: str
    short: bool = False
    adds_nothing: bool = False
    is_later: bool = False
    """It is of a stage that builds on the first."""


def stage_claims(benchmark: Benchmark, short: bool = False) -> dict[str, Claim]:
    """What the paper's main table for a language says."""
    link, baseline = main_link(benchmark), benchmark.baseline
    pairs = {
        f"The inside model beats {baseline} trees": ("inside", baseline),
        "Self-training helps": ("self-trained", "inside"),
        "The outside model with co-training helps": ("co-trained", "self-trained"),
        "The two together help": ("co-trained", "inside"),
        f"The co-trained parser beats {baseline} trees": ("co-trained", baseline),
    }
    return {
        text + ", on short sentences" * short: Claim(
            *pair, link, short, is_later=pair[0] != "inside"
        )
        for text, pair in pairs.items()
    }


def main_link(benchmark: Benchmark) -> str:
    page = {1: "ptb", 2: "ctb", 3: "ktb"}[benchmark.table]
    return f"{page}.html#maveli-table-{benchmark.table}"


def judge(claim: Claim, benchmark: Benchmark, *runs: Sequence[Record]) -> Finding:
    """On the first of `runs` that has both systems. Each of them has the baselines too."""
    metric = _metric(benchmark, claim.short)
    for records in filter(None, runs):
        for split in (scores.main_split(records), scores.curve_split(records)):
            if all(scores.values(records, s, split, metric) for s in (claim.system, claim.other)):
                return _judged(claim, benchmark, records, split)
    return Finding(NOT_TESTABLE, claim.link)


def judge_score(
    system: str, rival: str, benchmark: Benchmark, records: Sequence[Record], short: bool = False
) -> Finding:
    """Whether `system` passes the published mean of `rival`, or reaches it if that is a stage."""
    split, metric = scores.main_split(records), _metric(benchmark, short)
    bar = scores.published_mean(benchmark, rival, metric) or 0.0
    is_rivals = rival not in scores.NAMES
    published = scores.published_mean(benchmark, system, metric) if is_rivals else bar
    if not scores.values(records, system, split, metric):
        return Finding(NOT_TESTABLE, main_link(benchmark), None, published, "{:.1f}")
    found = estimate(scores.resampled(records, system, split, metric))
    judged, marks = _with_luck(found, records, system, split)
    verdict = verdicts.on_score(judged, bar, is_rivals, records[0].profile == "paper")
    is_excused = verdict != verdicts.HELD and is_far_below(records, benchmark)
    if is_excused or not scores.has_published_corpus(records, benchmark):
        verdict = NOT_TESTABLE
    rivals = bar if is_rivals else None
    return Finding(verdict, main_link(benchmark), found, published, "{:.1f}", marks, rivals)


def is_far_below(records: Sequence[Record], benchmark: Benchmark) -> bool:
    """Whether our first stage's lead over the baseline is clearly less than the paper's.

    A lead is compared, and no score, since the sentences may differ.
    """
    pair, split = ("inside", benchmark.baseline), scores.main_split(records)
    ours = scores.difference(records, *pair, split, benchmark.metric)
    return ours.high < float(_published_margin(*pair, benchmark, benchmark.metric) or 0)


def _judged(claim: Claim, benchmark: Benchmark, records: Sequence[Record], split: str) -> Finding:
    metric, pair = _metric(benchmark, claim.short), (claim.system, claim.other)
    found = scores.difference(records, *pair, split, metric)
    judged, marks = _with_luck(found, records, claim.system, split)
    verdict = verdicts.on_no_gain(judged) if claim.adds_nothing else verdicts.on_gain(judged)
    is_unlike = not records[0].settings["fine_tune"] or is_far_below(records, benchmark)
    if is_unlike and (verdict == REVERSED or (claim.is_later and verdict == INCONCLUSIVE)):
        verdict = NOT_TESTABLE
    published = (
        _published_margin(*pair, benchmark, metric) if scores.is_comparable(records) else None
    )
    return Finding(verdict, claim.link, found, published, marks=marks)


def _with_luck(
    found: Estimate, records: Sequence[Record], system: str, split: str
) -> tuple[Estimate, str]:
    """The interval to judge by, and the marks that its row takes."""
    is_once = len(scores.results(records, system, split)) == 1
    holds = not records[0].settings["fine_tune"], split.startswith("dev"), is_once
    marks = "".join(mark for mark, is_so in zip(MARKS, holds, strict=True) if is_so)
    return verdicts.widened(found, verdicts.ONE_SEED_F1 * is_once), marks


def _metric(benchmark: Benchmark, short: bool) -> str:
    return f"{benchmark.metric}_{SHORT}" if short else benchmark.metric


def _published_margin(system: str, other: str, benchmark: Benchmark, metric: str) -> float | None:
    if other == "slices-1-no-heuristics":
        return scores.published_mean(PTB, "inside", "heuristics_gain")
    # The ablations' references stand for the paper's inside model.
    names = ("inside" if name in ("slices-1", "edges") else name for name in (system, other))
    ours, theirs = (scores.published_mean(benchmark, name, metric) for name in names)
    return None if ours is None or theirs is None else ours - theirs
