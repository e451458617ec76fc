"""Tran and Bisazza's tables, and our rows beyond them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from companion.records import Record
from companion.report import attachments
from companion.report.attachments import GOLD_TOKENS, mean, published, resampled
from companion.report.cells import number, signed
from companion.report.scores import frame, is_comparable
from companion.report.tables import table
from coparse.corpora.ud_languages import LANGUAGES, LOW_RESOURCE
from coparse.dependency.settings import MIXES
from coparse.display.html import Html, note
from coparse.evaluation.significance import estimate, resample_attachments

_MAIN = ("expEn", "expLatin", "expSOV", "expMix")
_BEYOND = {
    "expMix": "expMix",
    "second-encoder": "Another encoder",
    "two-encoders": "The two averaged",
    "wide": "wide, the packaged parser",
    "wide-two-encoders": "wide, tuned, on two encoders",
}
_TRIALS = {
    "wide-plain": "Arcs and labels alone",
    "wide-tags": "With a tagging loss",
    "wide-noise": "With misspelt words",
    "wide-typology": "With head-final sources doubled",
    "wide-adapter": "With a tagging loss and an adapter",
}
_SHORT = {"Stanford": "Stan.", "CoNLL18": "Best"}
_LOW = "Low-resource mean"


def findings(records: Sequence[Record]) -> Html:
    if not attachments.has(records, "expMix", LOW_RESOURCE):
        return note("The headline figure needs all six low-resource languages among the targets.")
    ours = estimate(resampled(records, "expMix", LOW_RESOURCE))
    lines = [
        "Trained on eight other languages, one parser averages {:.1f} LAS (95% interval {:.1f} to "
        "{:.1f}) on the six low-resource ones, from automatically tokenised text.".format(*ours)
    ]
    if is_comparable(records):
        theirs, shared_task = map(attachments.printed_mean, ("expMix", "CoNLL18"))
        lines[0] += f" The paper has {theirs}, and the best systems of CoNLL 2018 {shared_task}."
    if averaged := mean(records, "two-encoders", LOW_RESOURCE):
        lines.append(f"Averaged with a parser on a second encoder, it reaches {averaged:.1f}.")
    return note(*lines)


def main_table(records: Sequence[Record], label: str) -> Html:
    tested = [language for language in LANGUAGES if attachments.has(records, "expMix", [language])]
    groups = {attachments.title(records, language): [language] for language in tested}
    if attachments.has(records, "expMix", LOW_RESOURCE):
        groups[_LOW] = list(LOW_RESOURCE)
    rows = {}
    for name, languages in groups.items():
        row: dict[tuple[str, str], object] = {}
        for mix in _MAIN:
            form = "({:.1f})" if languages[0] in MIXES[mix].languages else "{:.1f}"  # type: ignore[index]
            row[mix, "Ours"] = number(mean(records, mix, languages), form)
            if is_comparable(records):
                row[mix, "Paper"] = _published(mix, name, languages)
            row[mix, "Gold"] = number(mean(records, mix, languages, GOLD_TOKENS), form)
        for system, title in _SHORT.items() if is_comparable(records) else ():
            row["Rivals", title] = _published(system, name, languages)
        rows[name] = row
    caption = (
        "Table 1. LAS of each mix from automatic tokens, beside the paper's. Gold is ours from "
        "gold tokens. Our scores in brackets are for a training language. *Not among "
        "multilingual BERT's languages. †Ours is the PUD test set and the paper's is another, so "
        "the two cannot be compared. ‡Gold tokens only. Stan. is Stanford's parser, and Best is "
        "CoNLL 2018's best for each language. Both used a language's own treebank where it had one."
    )
    return table(frame(rows), caption, label, dense=True)


def _published(system: str, row: str, languages: Sequence[str]) -> float | None:
    return attachments.printed_mean(system) if row == _LOW else published(system, languages)


def korean_and_japanese_table(records: Sequence[Record], label: str) -> Html:
    rows = {}
    for name, system, language in (
        ("Korean to Japanese", "ko-only", "ja"),
        ("Japanese to Korean", "ja-only", "ko"),
    ):
        metrics = {"Automatic tokens": "las", "Gold tokens": GOLD_TOKENS}
        row = {
            ("Ours", title): mean(records, system, [language], m) for title, m in metrics.items()
        }
        if is_comparable(records):
            row |= {("Published", t): published(system, [language], m) for t, m in metrics.items()}
        rows[name] = row
    caption = "Table 2. LAS of a parser that is trained on all the data of one language."
    return table(frame(rows), caption, label)


def beyond_table(records: Sequence[Record]) -> Html:
    rows = {}
    for system, name in _BEYOND.items():
        if not attachments.has(records, system, LOW_RESOURCE):
            continue
        row: dict[str, object] = {x: mean(records, system, [x]) for x in LOW_RESOURCE}
        row["Mean"] = mean(records, system, LOW_RESOURCE)
        row["Gold tokens"] = mean(records, system, LOW_RESOURCE, GOLD_TOKENS)
        if system != "expMix" and attachments.has(records, "expMix", LOW_RESOURCE):
            ours, base = (resampled(records, s, LOW_RESOURCE) for s in (system, "expMix"))
            row["Over expMix"] = signed(estimate(ours - base))
        rows[name] = row
    pair = next(record for record in records if record.experiment == "two-encoders")
    names = ", ".join(LANGUAGES[language].name for language in LOW_RESOURCE)
    caption = (
        f"LAS on {names}, from automatic tokens. The rows named wide learn the open treebanks, "
        f"and the others expMix. The other encoder is {pair.settings['second_encoder']}. Brackets "
        "hold a paired 95% interval."
    )
    return table(frame(rows), caption)


def trials_table(records: Sequence[Record]) -> Html:
    if not records:
        return note(
            "The trials are not recorded for the settings in force. To record them, give coparse "
            f"run each of {', '.join(_TRIALS)}."
        )

    def resamples(record: Record) -> Any:
        found = [resample_attachments([r.blocks], str(r.corpus)) for r in record.results]
        return np.mean(found, 0)

    rows = {}
    for record in records:
        row: dict[str, object] = {str(r.corpus): r.scores["las"] for r in record.results}
        row["Mean"] = estimate(resamples(record)).value
        if record is not records[0]:
            row["Change"] = signed(estimate(resamples(record) - resamples(records[0])))
        rows[_TRIALS[record.experiment]] = row
    caption = (
        "LAS from gold tokens, on six open treebanks that these small frozen parsers were not "
        "trained on, for one seed. Brackets hold a paired 95% interval."
    )
    return table(frame(rows), caption)


def training_table(records: Sequence[Record]) -> Html:
    rows = {}
    for record in records:
        if record.experiment in MIXES:
            details = record.details
            rows[f"{record.experiment}, seed {record.seed}"] = {
                ("", "Words"): number(sum(details["training_words"].values()), "{:,}"),
                ("Dev LAS", "Frozen"): details["dev_las"]["head"],
                ("Dev LAS", "Tuned"): details["dev_las"].get("tuned"),
                ("Minutes", "Frozen"): details["seconds"]["head"] / 60,
                ("Minutes", "Tuned"): details["seconds"].get("tuned", float("nan")) / 60,
            }
    caption = (
        "The two stages of training. Dev sentences are of the mix's own languages. Minutes include "
        "encoding, except of sentences that an earlier run had cached."
    )
    return table(frame(rows), caption)


def sources_table(records: Sequence[Record]) -> Html:
    mixes = {record.experiment: record.details for record in records if record.experiment in MIXES}
    words = pd.DataFrame({mix: details["training_words"] for mix, details in mixes.items()})
    rows = words.map(lambda count: number(count, "{:,.0f}"), na_action="ignore")
    licences = {k: v for details in mixes.values() for k, v in details["licences"].items()}
    rows["Licence"] = pd.Series(licences).fillna("see the treebank")
    edition = records[0].details["edition"]
    return table(rows, f"Training words by treebank, from {edition}.")
