"""Readers keep copies of released notebooks, so each must still run as it stood."""

import json
import tarfile
from pathlib import Path

import pytest

with tarfile.open(Path(__file__).parent / "fixtures/notebooks-434fb8e.tar.gz") as archive:
    RELEASED = {file.name: json.load(archive.extractfile(file)) for file in archive}


@pytest.fixture(scope="module")
def shared_runs(tmp_path_factory):
    return tmp_path_factory.mktemp("runs")


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_notebook_runs_at_smoke(name, shared_runs, monkeypatch):
    """In this process, with its parameters set as papermill sets them."""
    monkeypatch.setenv("COPARSE_RUNS", str(shared_runs))
    namespace, cells = {"In": []}, 0
    for cell in (cell for cell in RELEASED[name]["cells"] if cell["cell_type"] == "code"):
        sources = ["".join(cell["source"])]
        if "parameters" in cell["metadata"].get("tags", []):
            corpus = 'corpus = "embedded"\n' * ("\ncorpus " in sources[0])
            sources.append(f'# Parameters\nprofile = "smoke"\n{corpus}')
        for source in sources:
            namespace["In"].append(source)
            exec(source, namespace)
            cells += 1
    assert (namespace["profile"], cells > 2) == ("smoke", True)
