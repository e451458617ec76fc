"""The speed page's tables, from the records of its runs."""

from collections.abc import Callable, Sequence

from coparse.display.html import Html, note
from coparse.report import scores
from coparse.report.cells import signed
from coparse.report.tables import table
from coparse.storage.records import Record

_MOST_F1_LOST = 0.3


def each(show: Callable[[Record], Html], records: Sequence[Record]) -> Html:
    return sum(map(show, records), Html(""))


def findings(record: Record) -> Html:
    lines, parse, rates = (record.details[name] for name in ("lines", "parse", "arithmetic"))
    return note(
        f"In {record.hardware.rpartition(', ')[2]}, coparse parse reads {lines:,} sentences in "
        f"{parse['seconds']:.0f} seconds, start-up included, and takes {parse['gigabytes']:.1f} "
        f"GB. Its encoder runs at {rates['encoder'] / rates['peak']:.0%} of the hardware's peak."
    ) + scores.provenance([record])


def ratio_table(record: Record) -> Html:
    found, rows = record.details, {}

    def add(
        work: str, baseline: str, ours: str, ratio: float, target: float, most: bool = False
    ) -> None:
        rows[work] = {
            "Baseline": baseline,
            "Ours": ours,
            "Ratio": f"{ratio:.2f}" if ratio < 20 else f"{ratio:.0f}",
            "Target": f"{'≤' if most else '≥'} {target:g}",
            "Met": "Yes" if (ratio <= target if most else ratio >= target) else "No",
        }

    def add_times(work: str, baseline: float, ours: float, target: float) -> None:
        add(work, _duration(baseline), _duration(ours), baseline / ours, target)

    spans, once, more = found["spans"], found["parse"], found["parse_more"]
    add_times("Scoring a sentence's spans", spans["padded"], spans["inside"], 50)
    if "inside_int8" in spans:
        add_times("Scoring them in int8", spans["padded"], spans["inside_int8"], 50)
    add_times("Parsing it with the student", spans["span-by-span"], spans["student"], 100)
    add_times(f"coparse parse, {found['lines']:,} sentences", found["plain"], once["seconds"], 2)
    if "parse_int8" in found:
        add_times(
            "The same with --precision int8", found["plain"], found["parse_int8"]["seconds"], 2
        )
    peak, ours = found["arithmetic"]["peak"], found["arithmetic"]["encoder"]
    add("Encoder arithmetic", f"{peak:.0f} GFLOPS", f"{ours:.0f} GFLOPS", ours / peak, 0.75)
    for task, times in found["structures"].items():
        add_times(task, min(times["SuPar"], times["torch-struct"]), times["coparse"], 1)
    for name, key, unit, most in (("time", "seconds", "s", 11), ("memory", "gigabytes", "GB", 1.1)):
        before, after = (f"{run[key]:.3g} {unit}" for run in (once, more))
        add(f"Ten times the text: {name}", before, after, more[key] / once[key], most, most=True)
    imports = "imports torch" if found["help"]["imports_torch"] else "imports no torch"
    caption = (
        f"Measured side by side on {record.hardware}. The sentences whose spans are scored average "
        f"{found['span_words']:.0f} words. coparse --help takes "
        f"{_duration(found['help']['seconds'])}, and {imports}."
    )
    return table(scores.frame(rows), caption)


def precision_table(record: Record) -> Html:
    rows, split = {}, scores.main_split([record])
    for precision, rate in record.details["precisions"].items():
        change = scores.difference([record], f"packaged-{precision}", "packaged-fp32", split)
        rows[precision] = {
            "Sentences a second": rate,
            "Sentence F1": scores.mean([record], f"packaged-{precision}", split),
            "Against fp32": signed(change),
            f"Loses at most {_MOST_F1_LOST}": "Yes" if change.value >= -_MOST_F1_LOST else "No",
        }
    caption = (
        f"The packaged parser on {len(record.results[0].counts):,} sentences "
        f"({scores.corpus_name([record])}) that it was not trained on, with paired 95% intervals. "
        f"From the run on {record.hardware}."
    )
    return table(scores.frame(rows), caption)


def _duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{1_000 * seconds:.3g} ms"
