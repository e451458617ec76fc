"""Tran and Bisazza's claims, with verdicts computed from the records."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from companion.records import Record
from companion.report import attachments, transfer
from companion.report import verdicts as rules
from companion.report.attachments import GOLD_TOKENS, NOT_IN_MBERT
from companion.report.cells import Cell, number, signed, with_interval
from companion.report.scores import frame, is_comparable
from companion.report.tables import table
from companion.report.verdicts import HELD, NOT_TESTABLE, REVERSED
from coparse.corpora.ud_languages import LANGUAGES, LOW_RESOURCE
from coparse.dependency.settings import MIXES
from coparse.display.html import Html, note
from coparse.evaluation.significance import estimate

Row = tuple[str, Cell | None, Cell | None, str]
"""A claim, the published figure that it names, ours, and the verdict."""


class Term(NamedTuple):
    weight: float
    system: str
    languages: Sequence[str]
    metric: str = "las"


def _gain(better: str, worse: str, *languages: str) -> list[Term]:
    return [Term(1, better, languages), Term(-1, worse, languages)]


def _name(language: str) -> str:
    return LANGUAGES[language].name


_UNSEEN = [language for language in LANGUAGES if language not in MIXES["expMix"].languages]
_MARGINS = {
    "expLatin beats expEn on unseen languages (4.1)": _gain("expLatin", "expEn", *_UNSEEN),
    "expMix beats expLatin on unseen languages (4.1)": _gain("expMix", "expLatin", *_UNSEEN),
    "English loses in expLatin (4.1)": _gain("expEn", "expLatin", "en"),
    "Czech, Italian and Norwegian lose in expMix (4.1)": _gain(
        "expLatin", "expMix", "cs", "it", "no"
    ),
    "Swedish and Upper Sorbian lose in expMix (4.1)": _gain("expLatin", "expMix", "sv", "hsb"),
    "Arabic, Armenian and Hungarian gain in expLatin (4.1)": _gain(
        "expLatin", "expEn", "ar", "hy", "hu"
    ),
    "Upper Sorbian gains more from expLatin than Faroese (4.1)": [
        *_gain("expLatin", "expEn", "hsb"),
        *_gain("expEn", "expLatin", "fo"),
    ],
    **{
        f"expSOV beats expLatin on {_name(x)} (4.2)": _gain("expSOV", "expLatin", x)
        for x in ("ja", "ta", "ur", "bxr")
    },
    **{
        f"expLatin beats expSOV on {_name(x)} (4.2)": _gain("expLatin", "expSOV", x)
        for x in ("fa", "hy")
    },
    "Spoken French trails German and Swedish (3.3)": [
        Term(1, "expMix", ["de", "sv"]),
        Term(-1, "expMix", ["fr"]),
    ],
    "Korean alone is worse for Japanese than expMix (4.4)": _gain("expMix", "ko-only", "ja"),
    "Japanese to Korean beats Korean to Japanese (4.4)": [
        Term(1, "ja-only", ["ko"]),
        Term(-1, "ko-only", ["ja"]),
    ],
    "Gold tokens leave over half of that gap (4.4)": [
        Term(1, "ja-only", ["ko"], GOLD_TOKENS),
        Term(-1, "ko-only", ["ja"], GOLD_TOKENS),
        Term(-0.5, "ja-only", ["ko"]),
        Term(0.5, "ko-only", ["ja"]),
    ],
}


def verdicts(records: Sequence[Record]) -> pd.DataFrame:
    found = (*_levels(records), *_margins(records), *_correlations(records), _outliers(records))
    rows = {
        claim: {"Published": theirs, "Ours": ours, "Verdict": verdict}
        for claim, theirs, ours, verdict in found
    }
    return frame(rows).drop(columns=[] if is_comparable(records) else "Published")


def findings(rows: pd.DataFrame) -> Html:
    return note(
        f"Tran and Bisazza: of {len(rows)} claims, on one seed, {rules.tally(rows.Verdict)}."
    )


def claims_table(rows: pd.DataFrame) -> Html:
    caption = (
        "LAS from automatic tokens, a margin in it, or a correlation with it. Brackets hold our "
        "95% intervals. Several languages are averaged, and unseen ones are those not in expMix. "
        "Where a claim names a rival, the published figure is the rival's."
    )
    links = ["dependency.html#tran-" + _source(str(claim)) for claim in rows.index]
    return table(rows.assign(Verdict=list(map(rules.badge, rows.Verdict, links))), caption)


def _source(claim: str) -> str:
    return "figure-1" if "(4.3)" in claim else "table-2" if "Korean" in claim else "table-1"


def _levels(records: Sequence[Record]) -> Iterator[Row]:
    claims = [
        *(
            (f"expMix passes CoNLL18 on {_name(x)} (3.3)", "expMix", [x], "CoNLL18")
            for x in LOW_RESOURCE
        ),
        ("expMix passes Stanford on Swedish (3.3)", "expMix", ["sv"], "Stanford"),
        *(
            (f"{mix} reaches its low-resource mean (Table 1)", mix, list(LOW_RESOURCE), mix)
            for mix in ("expEn", "expLatin", "expSOV", "expMix")
        ),
    ]
    for claim, system, languages, rival in claims:
        is_own = rival == system
        theirs = (
            attachments.printed_mean(rival) if is_own else attachments.published(rival, languages)
        )
        if is_comparable(records) and attachments.has(records, system, languages) and theirs:
            found = estimate(attachments.resampled(records, system, languages))
            rule = rules.on_reaching if is_own else rules.on_gain
            yield claim, number(theirs), with_interval(found), rule(found, theirs)
        else:
            yield claim, number(theirs), None, NOT_TESTABLE


def _margins(records: Sequence[Record]) -> Iterator[Row]:
    for claim, terms in _MARGINS.items():
        theirs = sum(term.weight * (attachments.published(*term[1:]) or 0) for term in terms)
        if all(attachments.has(records, term.system, term.languages) for term in terms):
            parts = [term.weight * attachments.resampled(records, *term[1:]) for term in terms]
            found = estimate(np.sum(parts, 0))
            yield claim, number(theirs, "{:+.1f}"), signed(found), rules.on_gain(found)
        else:
            yield claim, number(theirs, "{:+.1f}"), None, NOT_TESTABLE


def _correlations(records: Sequence[Record]) -> Iterator[Row]:
    rows = transfer.measures(records)
    for claim, measure, group in (
        ("LAS rises with τ where the family is in training", "tau", transfer.RELATED),
        ("LAS rises with η where the family is in training", "eta", transfer.RELATED),
        ("LAS does not follow τ elsewhere", "tau", transfer.UNRELATED),
        ("LAS does not follow η elsewhere", "eta", transfer.UNRELATED),
        ("LAS does not follow σ", "sigma", transfer.ALL),
    ):
        found = transfer.correlation(rows, measure, group)
        verdict = (
            rules.on_gain(found) if group == transfer.RELATED else rules.on_no_correlation(found)
        )
        yield f"{claim} (4.3)", None, transfer.shown(found), verdict


def _outliers(records: Sequence[Record]) -> Row:
    claim = "Of mBERT's languages, Japanese and Vietnamese score lowest (4.4)"
    known = [language for language in LANGUAGES if language not in NOT_IN_MBERT]
    if not attachments.has(records, "expMix", known):
        return claim, None, None, NOT_TESTABLE
    lowest = sorted(known, key=lambda x: attachments.mean(records, "expMix", [x]) or 0)[:2]
    return claim, None, Cell(", ".join(lowest)), HELD if set(lowest) == {"ja", "vi"} else REVERSED
