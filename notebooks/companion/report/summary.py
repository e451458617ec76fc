"""What reproduced, in a sentence or two for each paper."""

from collections.abc import Mapping, Sequence

from companion.benchmarks import KTB, Benchmark
from companion.records import Record
from companion.report import attachments, scores, verdicts
from coparse.corpora.ud_languages import LOW_RESOURCE
from coparse.evaluation.significance import estimate

Evidence = Mapping[Benchmark, Sequence[Record]]
_DID = {
    verdicts.HELD: "helped",
    verdicts.REVERSED: "hurt",
    verdicts.INCONCLUSIVE: "was inconclusive",
}
_REACHED = {
    verdicts.HELD: "reproduced",
    verdicts.REVERSED: "did not reproduce",
    verdicts.INCONCLUSIVE: "is within chance of ours",
}


def maveli_and_cohen(probed: Evidence, tuned: Evidence) -> str:
    """It rests on the fine-tuned runs once every language has one."""
    is_tuned = all(tuned.get(benchmark) for benchmark in probed)
    evidence = tuned if is_tuned else probed
    outcomes: dict[str, list[str]] = {}
    for benchmark, records in evidence.items():
        split = scores.main_split(records)
        gain = scores.difference(records, "co-trained", "inside", split, benchmark.metric)
        outcomes.setdefault(_DID[verdicts.on_gain(gain)], []).append(benchmark.language)
    effects = ", and ".join(f"{did} in {_listed(names)}" for did, names in outcomes.items())
    how = (
        "With every layer fine-tuned, on far less text than the paper's"
        if is_tuned
        else "With a frozen encoder, where the paper fine-tunes"
    )
    if once := [b.language for b, records in evidence.items() if scores.seed_count(records) == 1]:
        effects += f" ({_listed(once)} on one seed)"
    sentence = f"{how}, self-training followed by co-training {effects}"
    if not scores.has_published_corpus(records := evidence[KTB], KTB):
        return f"{sentence}."
    split = scores.main_split(records)
    ours = estimate(scores.resampled(records, "co-trained", split, KTB.metric))
    theirs = scores.published_mean(KTB, "co-trained", KTB.metric) or 0
    with_seeds = ""
    if scores.results(records, "null-seeds", split):
        seeded = scores.mean(records, "null-seeds", split, KTB.metric)
        with_seeds = f" With those seeds, our inside model alone scores {seeded:.1f}."
    return (
        f"{sentence}; its {theirs:.1f} F1 in Japanese, the one score on a corpus that we share, "
        f"{_REACHED[verdicts.on_reaching(ours, theirs)]} ({ours.value:.1f}, without its extra "
        f"seeds from gold annotation).{with_seeds}"
    )


def tran_and_bisazza(records: Sequence[Record]) -> str:
    ours = estimate(attachments.resampled(records, "expMix", LOW_RESOURCE))
    sentence = (
        f"Trained on eight other languages, one parser attaches and labels {ours.value:.1f}% of "
        "the words of six languages that it has no trees for"
    )
    if not scores.is_comparable(records):
        return f"{sentence}."
    theirs, rivals = map(attachments.printed_mean, ("expMix", "CoNLL18"))
    passes = (
        "reproduced" if verdicts.on_gain(ours, rivals) == verdicts.HELD else "did not reproduce"
    )
    return (
        f"{sentence}, against the paper's {theirs}%, so its lead over the best systems of "
        f"CoNLL 2018 ({rivals}%) {passes}, on one seed."
    )


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
