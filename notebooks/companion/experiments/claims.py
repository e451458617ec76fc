"""The runs that the paper's claims are judged by."""

from companion import runner
from companion.benchmarks import CTB, KTB, PTB, Benchmark
from companion.chapters import concat, ctb, distituents, ktb, ptb
from companion.plan import Plan
from companion.records import Record
from companion.runner import run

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
    """Each language's recorded `overnight` runs with its baselines, or else nothing."""
    found = {}
    for benchmark, plan in plans.items():
        records = runner.fine_tuned(_EXPERIMENTS[benchmark][0], plan)
        if records and benchmark is KTB:
            records += runner.fine_tuned(ktb.NULL_SEEDS, plan)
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
