import csv
import io

import pytest

from companion.sweep import read_grid

SMOKE = ["profile=smoke", "corpus=embedded"]

pytestmark = pytest.mark.usefixtures("runs")


def test_a_sweep_gathers_every_combination_into_one_table(coparse):
    result = coparse("run", "concat", *SMOKE, "seeds=0,1", "inside_layers=[6],[6, 12]")
    rows = [row for row in csv.DictReader(io.StringIO(result.stdout)) if row["system"] == "concat"]
    found = {(row["inside_layers"], row["seed"]) for row in rows}
    assert found == {(layers, seed) for layers in ("[6]", "[6, 12]") for seed in "01"}
    assert len({row["profile"] for row in rows}) == 2


def test_a_dependency_row_names_its_treebank(coparse):
    rows = csv.DictReader(io.StringIO(coparse("run", "expEn", *SMOKE, "targets=[no]").stdout))
    assert {(row["corpus"], row["system"]) for row in rows} == {("no_nynorsk", "expEn")}


def test_seeds_are_one_run_however_they_are_typed():
    assert read_grid(["seeds=0,1"]) == read_grid(["seeds=[0, 1]"]) == {"seeds": [["0", "1"]]}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["methd"], "unknown experiment"),
        (["method", "sedes=1"], "did you mean seeds"),
        (["method", "inside_l2"], "give a name and values"),
        (["method", "inside_l2=1,-1"], "inside_l2 = '-1'"),
    ],
)
def test_a_wrong_sweep_is_refused_before_any_of_it_runs(coparse, runs, arguments, message):
    result = coparse("run", *arguments, *SMOKE)
    assert (result.returncode, result.stdout, runs.exists()) == (1, "", False)
    assert message in result.stderr
