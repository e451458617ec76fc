"""`coparse run` and `coparse results`: experiments without a notebook."""

import csv
import sys
from collections import defaultdict
from statistics import fmean
from typing import Annotated

from typer import Argument, Option


def results(
    as_csv: Annotated[bool, Option("--csv", help="Write every score of every seed.")] = False,
) -> None:
    """Show the recorded scores, averaged over seeds."""
    from coparse.storage.records import all_records, score_rows, write_csv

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


def run(
    experiment: Annotated[str, Argument(help="Such as method, student, student-ja or expMix.")],
    settings: Annotated[
        list[str] | None, Argument(help="A notebook's parameters, such as seeds=0,1 profile=quick.")
    ] = None,
) -> None:
    """Run an experiment under every combination of the values, and write its scores as CSV."""
    from coparse.experiments.sweep import read_grid, sweep
    from coparse.runtime.distributed import is_first
    from coparse.storage.records import COLUMNS, as_cell, score_rows

    grid = read_grid(settings or [])
    varied = [name for name, values in grid.items() if len(values) > 1 and name not in COLUMNS]
    table, header = csv.writer(sys.stdout, lineterminator="\n"), [(*varied, *COLUMNS)]
    for point, records in sweep(experiment, grid):
        values = [as_cell(point[name]) for name in varied]
        if is_first():
            table.writerows([*header, *((*values, *row) for row in score_rows(records))])
            sys.stdout.flush()
        header = []
