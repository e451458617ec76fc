"""Every route to a parser, side by side, and how far its confidence can be trusted."""

from collections.abc import Mapping, Sequence
from statistics import fmean

import numpy as np

from companion.records import Record
from companion.report import scores
from companion.report.cells import number, signed
from companion.report.plots import line_plot
from companion.report.tables import table
from coparse.display.html import Html, figure, note
from coparse.evaluation.calibration import BINS

ByLanguage = Mapping[str, Sequence[Record]]

LANGUAGES = {
    "en": "English",
    "zh": "Chinese",
    "ja": "Japanese",
    "id": "Indonesian",
    "is": "Icelandic",
    "de": "German",
    "pt": "Portuguese",
}
_COLUMNS = {
    "left-branching": ("Baselines", "Left"),
    "right-branching": ("Baselines", "Right"),
    "rule-free": ("Rule-free", "rule-free"),
    "transferred": ("With rules", "transferred"),
    "phrases": ("Cross-lingual", "phrases"),
    "oracle": ("Uses gold", "Best binary"),
}
_SEEN = {"rule-free": tuple(LANGUAGES), "transferred": ("en", "zh", "ja"), "phrases": ("en",)}
_FEWEST_IN_A_BIN = 30


def lead(records: Sequence[Record], system: str) -> float:
    """Over the better branching baseline."""
    ours, *branching = (
        scores.mean(records, name, "test") or 0
        for name in (system, "left-branching", "right-branching")
    )
    return ours - max(branching)


def findings(found: ByLanguage) -> Html:
    unseen = [code for code in found if code not in _SEEN["transferred"]] or list(found)
    leads = {
        system: fmean(lead(found[code], system) for code in unseen)
        for system in ("transferred", "phrases", "rule-free")
        if all(scores.results(found[code], system, "test") for code in unseen)
    }
    return note(
        f"In {', '.join(map(_name, unseen))}, the mean lead over the better branching baseline is "
        + ", ".join(f"{gain:+.1f} F1 for {system}" for system, gain in leads.items())
        + ". They have different kinds of supervision."
    )


def main_table(found: ByLanguage) -> Html:
    rows = {
        f"{_name(code)} ({records[0].corpus})": {
            column: number(
                scores.mean(records, system, "test"),
                "{:.1f}*" if code in _SEEN.get(system, ()) else "{:.1f}",
            )
            for system, column in _COLUMNS.items()
        }
        for code, records in found.items()
    }
    trained = [r for records in found.values() for r in records if r.experiment == "rule-free"]
    caption = (
        "Sentence F1 on each whole test set. Compare along a row only, since treebanks differ in "
        "how flat they are. *The system was trained on text or trees in this language."
    )
    if trained:
        caption += f" rule-free is seed {trained[0].seed} of the {trained[0].profile} profile."
    if len(trained) < len(found):
        caption += " A dash is a run that is not recorded; the notebook's fresh computes it."
    return table(scores.frame(rows), caption)


def joined_table(found: ByLanguage) -> Html:
    rows = {}
    for code, records in found.items():
        if scores.results(records, "joined", "dev"):
            row: dict[str, object] = {
                system: scores.mean(records, system, "dev")
                for system in ("transferred", "phrases", "joined")
            }
            gain = scores.difference(records, "joined", "phrases", "dev")
            rows[_name(code)] = row | {"joined over phrases": signed(gain)}
    if not rows:
        return note("These corpora have no dev set.")
    return table(scores.frame(rows), "Sentence F1 on dev, with paired 95% intervals.")


def labelled_findings(found: ByLanguage) -> Html:
    records = found.get("en", [])
    dev, test = (scores.mean(records, "phrases-labelled", s, "labeled_f1") for s in ("dev", "test"))
    if dev is None:
        return note("Labels are scored only against the Penn Treebank's.")
    return note(
        f"Over phrases of two words or more, labelled F1 is {dev:.1f} on dev, where the rules were "
        f"written, and {test:.1f} on test ({scores.corpus_name(records)})."
    )


def confidence_table(found: ByLanguage, wide: Sequence[Record] = ()) -> Html:
    def surest(bins: Sequence[Sequence[int]]) -> float | None:
        right, count = bins[-1]
        return 100 * right / count if count >= _FEWEST_IN_A_BIN else None

    arcs = wide[0].details["confidence"] if wide else {}
    rows = {}
    for code, records in found.items():
        row = {
            (system, title): surest(_bins(records, system)[kind])
            for system in ("transferred", "phrases")
            for kind, title in (("in_gold", "In gold"), ("uncrossed", "Crosses none"))
        }
        rows[_name(code)] = row | {("Arcs", "Right"): surest(arcs[code]) if code in arcs else None}
    caption = (
        "Of the brackets and arcs with a confidence above 0.9, the percentage that the test set "
        "bears out. An arc needs its head and its relation right, on gold tokens."
    )
    return table(scores.frame(rows), caption)


def reliability_figure(found: ByLanguage, wide: Sequence[Record] = ()) -> Html:
    pooled = {
        f"Brackets of {system}": [_bins(records, system)["in_gold"] for records in found.values()]
        for system in ("transferred", "phrases")
    }
    for record in wide:
        by_language = record.details["confidence"].items()
        pooled["Arcs, six low-resource languages"] = [
            b for x, b in by_language if x not in LANGUAGES
        ]
    middles = [(place + 0.5) / BINS for place in range(BINS)]
    lines: dict[str, Sequence[float | None]] = {
        name: [100 * r / n if n >= _FEWEST_IN_A_BIN else None for r, n in np.sum(bins, 0).tolist()]
        for name, bins in pooled.items()
    }
    lines["A perfect guide"] = [100 * middle for middle in middles]
    caption = (
        "How often a bracket or an arc is in the gold tree, by confidence, over all languages."
    )
    return figure(line_plot(lines, middles, "Confidence", caption, "In the gold tree (%)"), caption)


def _bins(records: Sequence[Record], system: str) -> dict[str, list[list[int]]]:
    return next(record for record in records if record.experiment == system).details["confidence"]


def _name(code: str) -> str:
    return LANGUAGES.get(code, code)
