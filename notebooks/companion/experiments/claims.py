"""The runs that Maveli and Cohen's claims are judged by."""

from typing import Literal

from companion.benchmarks import CTB, KTB, PTB, Benchmark
from companion.chapters import clusters, concat, ctb, distituents, ktb, ptb
from companion.plan import TRIALS, Plan
from companion.records import Record
from companion.runner import recorded, run
from coparse.cotraining.settings import MethodSettings
from coparse.settings import check

_METHODS = {PTB: ptb.METHOD, CTB: ctb.METHOD, KTB: ktb.WITH_NULLS}
_ABLATIONS = [concat.CONCAT, *distituents.DISTITUENTS, clusters.CLUSTERS]


class ClaimSettings(MethodSettings, frozen=True):
    only: Literal["English", "Chinese", "Japanese"] | None = None


def evidence(plan: Plan) -> dict[Benchmark, list[Record]]:
    """Each language's records, with the method's first.

    The plan's corpus and settings are for one language, and the others keep their own.
    """
    only = check(ClaimSettings, plan.overrides).only
    own = next((b for b in _METHODS if plan.corpus in (b.corpus, b.open_corpus)), PTB)
    found = {}
    for benchmark, method in _METHODS.items():
        if only and benchmark.language != only:
            continue
        other = plan.model_copy(update={} if only else {"overrides": {}}).on(benchmark.open_corpus)
        its_plan = plan if benchmark is own else other.first_seeds(len(benchmark.seeds))
        found[benchmark] = run(method, its_plan)
        if benchmark is PTB:
            # A long ablation is never started from here. Without a record, it gets no verdict.
            load = run if plan.profile in TRIALS else recorded
            found[PTB] += [r for e in _ABLATIONS for r in load(e, its_plan.first_seeds(1))]
    return found
