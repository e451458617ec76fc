"""Figure 1 of Tran and Bisazza: what goes with a high zero-shot score."""

from collections.abc import Sequence

import pandas as pd
from scipy.stats import pearsonr

from companion.records import Record
from companion.report import attachments
from companion.report.cells import Cell, with_interval
from companion.report.plots import scatter_plots
from companion.report.scores import frame
from companion.report.tables import table
from coparse.corpora.ud_languages import LANGUAGES
from coparse.dependency.settings import MIXES
from coparse.display.html import Html, figure
from coparse.evaluation.significance import Estimate

MEASURES = {
    "tau": "Vocabulary overlap τ (%)",
    "eta": "Unsegmented-word score η (%)",
    "sigma": "Syntactic similarity σ (%)",
}
RELATED, UNRELATED, ALL = "Family in training", "Family not in training", "All"


def measures(records: Sequence[Record]) -> pd.DataFrame:
    """A row for each test language that expMix is not trained on."""
    found = next(record for record in records if record.experiment == "expMix").details["transfer"]
    families = {LANGUAGES[language].family for language in MIXES["expMix"].languages}
    rows = pd.DataFrame(list(found.values()), index=list(found), columns=list(MEASURES))
    return rows.assign(
        las=[attachments.mean(records, "expMix", [language]) for language in found],
        group=[RELATED if LANGUAGES[x].family in families else UNRELATED for x in found],
    )


def correlation(rows: pd.DataFrame, measure: str, group: str) -> Estimate | None:
    """Pearson's r with LAS and Fisher's interval, which needs four languages that differ."""
    chosen = rows if group == ALL else rows[rows.group == group]
    if len(chosen) < 4 or min(chosen[measure].nunique(), chosen.las.nunique()) < 2:
        return None
    found = pearsonr(chosen[measure], chosen.las)
    return Estimate(found.statistic, *found.confidence_interval())


def shown(found: Estimate | None) -> Cell | None:
    return with_interval(found, "{:+.2f}")


def transfer_figure(records: Sequence[Record], label: str) -> Html:
    description = "Each language's LAS against three measures of its nearness to the training data."
    plots = scatter_plots(measures(records), MEASURES, "las", "LAS (%)", description)
    rows = measures(records)
    strengths = {title: correlation(rows, measure, ALL) for measure, title in MEASURES.items()}
    known = {title.removesuffix(" (%)"): found.value for title, found in strengths.items() if found}
    caption = "Figure 1. expMix on the test languages that it is not trained on. "
    if known:
        best = max(known, key=known.__getitem__)
        caption += f"LAS goes most closely with: {best} (r = {known[best]:.2f}). "
    caption += f"Key: {', '.join(f'{code} {LANGUAGES[code].name}' for code in sorted(rows.index))}."
    return figure(plots, caption, label)


def correlation_table(records: Sequence[Record]) -> Html:
    rows = measures(records)
    sizes = {group: (rows.group == group).sum() for group in (RELATED, UNRELATED)} | {
        ALL: len(rows)
    }
    cells = {
        title.removesuffix(" (%)"): {
            f"{group} ({size})": shown(correlation(rows, measure, group))
            for group, size in sizes.items()
        }
        for measure, title in MEASURES.items()
    }
    return table(frame(cells), "Pearson's r with LAS, and its 95% interval over languages.")
