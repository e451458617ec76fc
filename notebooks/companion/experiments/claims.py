"""The runs that the paper's claims are judged by."""

from companion.benchmarks import CTB, KTB, PTB, Benchmark
from companion.chapters import concat, ctb, distituents, ktb, ptb
from companion.plan import Plan
from companion.records import Record
from companion.runner import recorded, run

_EXPERIMENTS = {
    PTB: [
        ptb.METHOD,
        distituents.SLICES[0],
        distituents.SELF_TRAINED,
        concat.EDGES,
        concat.CONCAT,
        *distituents.DISTITUENTS,
        *distituents.AUGMENTATIONS,
    ],
    CTB: [ctb.METHOD],
    KTB: [ktb.METHOD],
}


def fine_tuned(plans: dict[Benchmark, Plan]) -> dict[Benchmark, list[Record]]:
    """The `overnight` runs that are recorded. They take too long to start unasked."""
    found = {}
    for benchmark, plan in plans.items():
        overnight = plan.model_copy(update={"profile": "overnight"})
        records = (
            recorded(_EXPERIMENTS[benchmark][0], overnight) if plan.profile == "laptop" else []
        )
        if records and benchmark is KTB:
            records += recorded(ktb.NULL_SEEDS, overnight)
        found[benchmark] = [*records, *run(ptb.TRIVIAL, plan)] if records else []
    return found


def evidence(plan: Plan) -> tuple[dict[Benchmark, Plan], dict[Benchmark, list[Record]]]:
    """Each language's plan and records. The plan's corpus and encoder are for one language."""
    own = next((b for b in _EXPERIMENTS if plan.corpus in (b.corpus, b.open_corpus)), PTB)
    usual = plan.model_copy(update={"overrides": {}})
    plans = {b: plan if b is own else usual.on(b.open_corpus) for b in _EXPERIMENTS}
    return plans, {
        b: [*(r for e in experiments for r in run(e, plans[b])), *run(ptb.TRIVIAL, plans[b])]
        for b, experiments in _EXPERIMENTS.items()
    }
