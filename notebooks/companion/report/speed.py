"""The speed page's tables, from the record of its run."""

from collections.abc import Callable, Sequence

from companion.records import Record
from companion.report import scores
from companion.report.cells import Cell, number, signed
from companion.report.tables import table
from coparse.display.html import Html, note

_Row = dict[str, object]


def each(show: Callable[[Record], Html], records: Sequence[Record]) -> Html:
    return sum(map(show, records), Html(""))


def findings(record: Record) -> Html:
    found, precision = record.details["commands"], _precision(record)
    parse = found[f"parse {precision}"]
    return note(
        f"On {_machine(record)}, coparse parse reads {record.details['lines']:,} sentences in "
        f"{parse['seconds']:.0f} seconds in {precision}, start-up included, and takes "
        f"{parse['gigabytes']:.1f} GB. With --fast it takes {found['fast']['seconds']:.0f} "
        f"seconds. One sentence takes {found['one sentence']['seconds']:.1f}."
    ) + scores.provenance([record])


def ratio_table(record: Record) -> Html:
    found = record.details["commands"]
    seconds = {name: figures["seconds"] for name, figures in found.items()}
    rows = {"coparse parse --fast": _faster(seconds["plain"], seconds["fast"], 10)}
    for key, title, plain, targets in (
        ("parse", "coparse parse", "plain", (2, 4)),
        ("dep", "coparse dep parse", "plain multilingual", (1.3, 2.5)),
    ):
        for name in ("fp32", _precision(record)):
            goal = targets[name != "fp32"]
            rows[f"{title}, {name}"] = _faster(seconds[plain], seconds[f"{key} {name}"], goal)
    rows["One sentence"] = _at_most(seconds["import torch"], seconds["one sentence"], 2, "s")
    for name, key, unit, most in (("time", "seconds", "s", 11), ("memory", "gigabytes", "GB", 1.1)):
        usual, long = (found[document][key] for document in ("document", "long document"))
        rows[f"Ten times the document: {name}"] = _at_most(usual, long, most, unit)
    imports = "imports torch" if record.details["help"]["imports_torch"] else "imports no torch"
    caption = (
        f"Commands on {record.details['lines']:,} sentences, start-up included, on "
        f"{_machine(record)}. Each figure is the median of {record.settings['repeats'] or 1}. "
        f"coparse --help takes {record.details['help']['seconds']:.2f} s, and {imports}."
    )
    return table(scores.frame(rows), caption)


def parts_table(record: Record) -> Html:
    found = record.details
    spans, (ours, peak) = found["spans"], map(found["arithmetic"].get, ("encoder", "peak"))
    rows = {"Scoring a sentence's spans": _faster(spans["padded"], spans["inside"], 50)}
    if "inside_int8" in spans:
        rows["Scoring them in int8"] = _faster(spans["padded"], spans["inside_int8"], 50)
    rows["Parsing it with the student"] = _faster(spans["span-by-span"], spans["student"], 100)
    form = "{:.0f} GFLOPS"
    rows["Encoder arithmetic"] = _row(number(peak, form), number(ours, form), ours / peak, 0.75)
    for task, times in found["structures"].items():
        rows[task] = _faster(min(times["SuPar"], times["torch-struct"]), times["coparse"], 1)
    caption = (
        f"The parts, in {_precision(record)}, on {_machine(record)}. The sentences whose spans are "
        f"scored average {found['span_words']:.0f} words."
    )
    return table(scores.frame(rows), caption)


def onnx_table(record: Record) -> Html:
    if not (times := record.details["onnx"]):
        return note("ONNX Runtime is not timed with the tiny encoder.")
    theirs = times["ONNX Runtime, fp32"]
    rows = {
        name: {"Time": _duration(seconds), "Speed against ONNX": number(theirs / seconds, "{:.2f}")}
        for name, seconds in times.items()
    }
    return table(scores.frame(rows), f"MiniLM's six layers, on {_machine(record)}.")


def precision_table(record: Record) -> Html:
    rows, split = {}, scores.main_split([record])
    for name, rate in record.details["precisions"].items():
        change = scores.difference([record], f"packaged-{name}", "packaged-fp32", split)
        rows["--fast" if name == "fast" else name] = {
            "Sentences a second": number(rate, "{:.0f}"),
            "Sentence F1": scores.mean([record], f"packaged-{name}", split),
            "Against fp32": None if name == "fp32" else signed(change),
        }
    caption = (
        f"The English parser on {len(record.results[0].counts):,} sentences "
        f"({scores.corpus_name([record])}) that it was not trained on, with paired 95% intervals, "
        f"on {_machine(record)}."
    )
    return table(scores.frame(rows), caption)


def _machine(record: Record) -> str:
    return f"{record.hardware.split(', ')[1]} of {record.details['processor']}"


def _precision(record: Record) -> str:
    return record.hardware.rpartition(", ")[2].split()[0]


def _faster(baseline: float, ours: float, target: float) -> _Row:
    return _row(_duration(baseline), _duration(ours), baseline / ours, target)


def _at_most(baseline: float, ours: float, target: float, unit: str) -> _Row:
    form = "{:.3g} " + unit
    return _row(number(baseline, form), number(ours, form), ours / baseline, target, most=True)


def _row(baseline: object, ours: object, ratio: float, target: float, most: bool = False) -> _Row:
    return {
        "Baseline": baseline,
        "Ours": ours,
        "Ratio": number(ratio, "{:.2f}" if ratio < 20 else "{:.0f}"),
        "Target": number(target, "≤ {:g}" if most else "≥ {:g}"),
        "Met": "Yes" if (ratio <= target if most else ratio >= target) else "No",
    }


def _duration(seconds: float) -> Cell:
    return Cell(f"{seconds:.3g} s" if seconds >= 1 else f"{1_000 * seconds:.3g} ms", seconds)
