"""The paper's claims that records can settle, as sums of scores."""

from dataclasses import dataclass
from typing import Literal

from companion.benchmarks import CTB, KTB, PTB, Benchmark
from companion.report.ablations import AUGMENTATIONS, REFERENCE


@dataclass(frozen=True)
class Claim:
    """That the sum of these systems' F1, each times its weight, is a gain, or is none."""

    text: str
    source: str
    weights: dict[str, int]
    short: bool = False
    says: Literal["gain", "no gain"] = "gain"


@dataclass(frozen=True)
class Level:
    """That a system reaches its own published mean, or passes that of `rival`."""

    text: str
    system: str
    short: bool = False
    rival: str | None = None


def _gain(text: str, source: str, better: str, worse: str, short: bool = False) -> Claim:
    return Claim(text, source, {better: 1, worse: -1}, short)


def _stages(benchmark: Benchmark, short: bool = False) -> list[Claim]:
    baseline, where = benchmark.baseline, " on short sentences" * short
    return [
        _gain(text + where, benchmark.source, better, worse, short)
        for text, better, worse in (
            (f"The inside model beats {baseline}", "inside", baseline),
            (f"The co-trained parser beats {baseline}", "co-trained", baseline),
            ("Self-training helps", "self-trained", "inside"),
            ("The outside model with co-training helps", "co-trained", "self-trained"),
            ("The two together help", "co-trained", "inside"),
        )
    ]


def _levels(rival: str, short_rival: str | None = None) -> list[Level]:
    stages = {"inside": "Inside", "self-trained": "Self-trained", "co-trained": "Co-trained"}
    return [
        level
        for short, other in ((False, rival), (True, short_rival))
        if other
        for where in [", short sentences" * short]
        for level in (
            *(Level(f"{name} reaches its score{where}", s, short) for s, name in stages.items()),
            Level(f"Co-trained passes {other}{where}", "co-trained", short, other),
        )
    ]


CLAIMS = {
    PTB: [
        *_stages(PTB),
        *_stages(PTB, short=True),
        *(
            _gain(
                f"Self-training round {k} helps",
                "Table 5",
                f"self-training-{k}",
                f"self-training-{k - 1}",
            )
            for k in (1, 2, 3)
        ),
        _gain("The outside model with round 1 helps", "Table 6", "co-training-1", "self-trained"),
        _gain("Co-training round 1 helps by itself", "Table 6", "co-training-1", "co-training-0"),
        _gain("Co-training round 2 helps", "Table 6", "co-training-2", "co-training-1"),
        _gain("The heuristics help", "Section 4.2.2", "inside", "inside-no-heuristics"),
        Claim(
            "Bootstrapping adds more than the heuristics do",
            "Section 4.2.2",
            {"co-trained": 1, "inside": -2, "inside-no-heuristics": 1},
        ),
        Claim(
            "After self-training the heuristics add nothing",
            "Section 4.2.2",
            {"slices-1-self-trained": 1, "slices-1-self-trained-no-heuristics": -1},
            says="no gain",
        ),
        Claim(
            "Concatenation adds nothing",
            "Section 5.2",
            {"concat": 1, REFERENCE: -1},
            says="no gain",
        ),
        # The two have different seed sets, so each is set against the inside model of its own.
        Claim(
            "Co-training adds more than concatenation does",
            "Section 5.2",
            {"co-trained": 1, "inside": -1, "concat": -1, REFERENCE: 1},
        ),
        _gain("The template beats random cuts", "Section 5.3", REFERENCE, "random-distituents"),
        _gain("The template beats left cuts", "Section 5.3", REFERENCE, "left-distituents"),
        _gain(
            "Random cuts beat left cuts", "Section 5.3", "random-distituents", "left-distituents"
        ),
        *(
            Claim(f"{title} adds nothing", "Appendix A.1", {name: 1, REFERENCE: -1}, says="no gain")
            for name, title in AUGMENTATIONS.items()
        ),
    ],
    CTB: _stages(CTB),
    KTB: [*_stages(KTB), *_stages(KTB, short=True)],
}

LEVELS = {
    PTB: _levels("Constituency Test (Cao et al. 2020)", "S-DIORA (Drozdov et al. 2020)"),
    CTB: _levels("Compound PCFG (Kim et al. 2019a)"),
    KTB: _levels(*2 * ["DIORA-all (Hong et al. 2020)"]),
}
