"""The runs that the paper's claims are judged by."""

from companion import runner
from companion.benchmarks import CTB, KTB, PTB, Benchmark
from companion.chapters import concat, ctb, distituents, ktb, ladder, ptb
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


def labelled_by_trees(plans: dict[Benchmark, Plan]) -> dict[Benchmark, list[Record]]:
    """Each language's recorded `overnight` runs that were labelled by their own trees."""
    experiments = {PTB: ladder.ENGLISH, CTB: ladder.CHINESE, KTB: ladder.JAPANESE}
    return {b: runner.fine_tuned(experiments[b], plan) for b, plan in plans.items()}


def evidence(plan: Plan) -> tuple[dict[Benchmark, Plan], dict[Benchmark, list[Record]]]:
    """Each language's plan and records. The plan's corpus and encoder are for one language."""
    own = next((b for b in _EXPERIMENTS if plan.corpus in (b.corpus, b.open_corpus)), PTB)
    usual = plan.model_copy(update={"overrides": {}})
    plans = {b: plan if b is own else usual.on(b.open_corpus) for b in _EXPERIMENTS}
    # An ablation's long run is its own chapter's to start. Unrecorded, its claim is not judged.
    ablate = runner.recorded if plan.profile == "laptop" and not plan.fresh else run
    records = {}
    for benchmark, (method, *ablations) in _EXPERIMENTS.items():
        own_plan = plans[benchmark]
        ablated = [record for ablation in ablations for record in ablate(ablation, own_plan)]
        records[benchmark] = run(method, own_plan) + ablated + run(ptb.TRIVIAL, own_plan)
    return plans, records
