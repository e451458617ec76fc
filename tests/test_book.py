import shutil
from pathlib import Path

import nbformat
import papermill
import pytest

from coparse import build
from coparse.experiments.plan import Plan
from coparse.settings import MethodSettings, StudentSettings

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"

pytestmark = pytest.mark.usefixtures("runs")


def execute(name, tmp_path, **parameters):
    notebook = papermill.execute_notebook(
        NOTEBOOKS / f"{name}.ipynb", tmp_path / "out.ipynb", parameters, cwd=tmp_path
    )
    return nbformat.writes(notebook)


def test_the_book_builds_from_every_notebook_with_no_corpus(root, tmp_path, monkeypatch):
    for name in ("book", "notebooks", "coparse"):
        shutil.copytree(root / name, tmp_path / name, ignore=shutil.ignore_patterns("generated"))
    for name in ("_config.yml", "_toc.yml"):
        shutil.copy(root / name, tmp_path)
    monkeypatch.chdir(tmp_path)
    # A cache that cannot take a download puts the sample out of reach, with or without a network.
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache/data").touch()
    monkeypatch.setenv("COPARSE_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("COPARSE_DATA", raising=False)

    build.book("smoke")

    pages = {
        path.stem: path.read_text("utf-8") for path in Path("_build/html/book").rglob("*.html")
    }
    assert {path.stem for path in NOTEBOOKS.glob("*.ipynb")} <= pages.keys()
    for label in ("table-1", "table-5", "table-6", "figure-5", "figure-8"):
        assert f'id="maveli-{label}"' in pages["ptb"]
    for label in ("table-4", "figure-6"):
        assert f'id="maveli-{label}"' in pages["errors"]
    for number in range(1, 5):
        assert f'id="maveli-figure-{number}"' in pages["method"]
    assert "used the embedded corpus" in pages["live"]
    assert "Computed just now" in pages["live"]
    assert "Published" not in pages["live"]
    assert not any(str(tmp_path) in page for page in pages.values())


def test_fine_tuning_runs_through_the_same_notebook(tmp_path, runs):
    output = execute("ptb", tmp_path, profile="smoke", corpus="embedded", fine_tune="true")
    assert "maveli-table-6" in output
    assert '"fine_tune": true' in next(runs.glob("method.*")).read_text()


def test_a_misspelt_parameter_fails_the_run(tmp_path):
    with pytest.raises(papermill.PapermillExecutionError, match="did you mean seeds"):
        execute("student", tmp_path, sedes=4)


@pytest.mark.parametrize(
    ("name", "settings"),
    [("ptb", MethodSettings), ("live", MethodSettings), ("student", StudentSettings)],
)
def test_every_setting_is_a_parameter_with_help(name, settings):
    parameters = papermill.inspect_notebook(NOTEBOOKS / f"{name}.ipynb")
    assert parameters.keys() == {*Plan.model_fields, *settings.model_fields} - {"overrides"}
    assert all(parameter["help"] for parameter in parameters.values())


def test_notebooks_are_committed_without_outputs():
    cells = [cell for path in NOTEBOOKS.glob("*.ipynb") for cell in nbformat.read(path, 4).cells]
    assert cells
    assert not any(cell.get("outputs") for cell in cells)
