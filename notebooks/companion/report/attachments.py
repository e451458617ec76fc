"""Reading attachment scores out of records and out of Tran and Bisazza's published figures."""

from collections.abc import Sequence
from functools import cache
from statistics import fmean

import numpy as np
import pandas as pd

from companion.records import BOOK, Record, Result
from coparse.corpora import ud
from coparse.corpora.ud_languages import GOLD_TOKENS_ONLY, LANGUAGES, language_of
from coparse.evaluation.significance import resample_attachments

GOLD_TOKENS = "las_gold_tokens"
NOT_IN_MBERT = ("fo", "hsb", "bxr")


def results(records: Sequence[Record], system: str, language: str) -> list[Result]:
    """One for each seed."""
    return [
        result
        for record in records
        for result in record.results
        if result.system == system and language_of(result.corpus or "") == language
    ]


def has(records: Sequence[Record], system: str, languages: Sequence[str]) -> bool:
    return all(results(records, system, language) for language in languages)


def mean(
    records: Sequence[Record], system: str, languages: Sequence[str], metric: str = "las"
) -> float | None:
    """Over seeds, and then over languages."""
    if not has(records, system, languages):
        return None
    return fmean(fmean(r.scores[metric] for r in results(records, system, x)) for x in languages)


def resampled(
    records: Sequence[Record], system: str, languages: Sequence[str], metric: str = "las"
) -> np.ndarray:
    """`mean` and its resamples, which are the same for every system."""
    found = []
    for seeds in (results(records, system, language) for language in languages):
        blocks = [r.gold_token_blocks if metric == GOLD_TOKENS else r.blocks for r in seeds]
        found.append(resample_attachments(blocks, str(seeds[0].corpus)))
    return np.mean(found, 0)


def published(system: str, languages: Sequence[str], metric: str = "las") -> float | None:
    """A mean is taken from the paper's rows, since its printed means differ a little from them."""
    found = [_figures().get((system, LANGUAGES[language].test, metric)) for language in languages]
    return None if None in found else fmean(found)


def printed_mean(system: str) -> float:
    return _figures()[system, "low-resource", "las"]


def is_papers_test_set(records: Sequence[Record], language: str) -> bool:
    tested = {r.corpus for record in records if record.corpus in ud.NAMES for r in record.results}
    return LANGUAGES[language].test in tested


def title(records: Sequence[Record], language: str) -> str:
    marks = {
        "*": language in NOT_IN_MBERT,
        "†": records[0].corpus in ud.NAMES and not is_papers_test_set(records, language),
        "‡": language in GOLD_TOKENS_ONLY,
    }
    return LANGUAGES[language].name + "".join(mark for mark, holds in marks.items() if holds)


@cache
def _figures() -> pd.Series:
    figures = pd.read_csv(BOOK / "published.csv").query("paper == 'tran'")
    return figures.set_index(["system", "corpus", "metric"]).value.sort_index()
