"""`coparse run`: a notebook's experiment, without the notebook."""

import csv
import sys
from typing import Annotated

from typer import Argument


def run(
    experiment: Annotated[str, Argument(help="Such as method, student, student-ja or expMix.")],
    settings: Annotated[
        list[str] | None, Argument(help="A notebook's parameters, such as seeds=0,1 profile=quick.")
    ] = None,
) -> None:
    """Run an experiment under every combination of the values, and write its scores as CSV."""
    from companion.records import COLUMNS, as_cell, score_rows
    from companion.sweep import read_grid, sweep
    from coparse.runtime.distributed import is_first

    grid = read_grid(settings or [])
    varied = [name for name, values in grid.items() if len(values) > 1 and name not in COLUMNS]
    table, header = csv.writer(sys.stdout, lineterminator="\n"), [(*varied, *COLUMNS)]
    for point, records in sweep(experiment, grid):
        values = [as_cell(point[name]) for name in varied]
        if is_first():
            table.writerows([*header, *((*values, *row) for row in score_rows(records))])
            sys.stdout.flush()
        header = []
