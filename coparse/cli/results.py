"""`coparse results`: the recorded scores."""

import sys
from collections import defaultdict
from statistics import fmean
from typing import Annotated

from typer import Option


def results(
    as_csv: Annotated[bool, Option("--csv", help="Write every score of every seed.")] = False,
) -> None:
    """Show the recorded scores, averaged over seeds."""
    from companion.records import all_records, score_rows, write_csv

    if as_csv:
        write_csv(all_records(), sys.stdout)
        return
    metrics = {"sentence_f1": "F1", "evalb_f1": "EVALB", "labeled_f1": "labelled", "las": "LAS"}
    by_system: dict[tuple[str, ...], dict[str, list[float]]] = defaultdict(dict)
    for _, profile, corpus, split, system, _, metric, value in score_rows(all_records()):
        by_system[profile, corpus, split, system].setdefault(metric, []).append(value)
    rows = [("profile", "corpus", "split", "system", "seeds", *metrics.values())]
    for names, found in sorted(by_system.items()):
        means = (f"{fmean(found[metric]):.1f}" if metric in found else "-" for metric in metrics)
        rows.append((*names, str(max(map(len, found.values()))), *means))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
