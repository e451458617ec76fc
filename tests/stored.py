"""The book's records, as tests read them."""

from companion.benchmarks import CTB, KTB, PTB
from companion.chapters import ctb, ktb, ptb
from companion.plan import Plan
from companion.records import ARCHIVE, record_name
from companion.runner import run

_METHODS = {PTB: ptb.METHOD, CTB: ctb.METHOD, KTB: ktb.WITH_NULLS}


def of_the_method(benchmark):
    """The record of the paper's method in one language, with the first random seed."""
    return run(_METHODS[benchmark], Plan(profile="overnight", corpus=benchmark.open_corpus))


def long_run(name="method", corpus="ptb-sample", profile="overnight"):
    """The arguments of a command that would train for hours if the book had no record of it."""
    assert (ARCHIVE / record_name(name, corpus, profile, 0)).is_file(), f"{name} has no record"
    return "run", name, f"profile={profile}"


def with_a_small_lead(record):
    """Adds the system `slightly-better`: right-branching, with every twentieth tree put right."""
    base, best = (record.result(name, "test") for name in ("right-branching", "oracle"))
    counts = list(base.counts)
    counts[::20] = best.counts[::20]
    better = base.model_copy(update={"system": "slightly-better", "counts": counts})
    return record.model_copy(update={"results": [*record.results, better]})
