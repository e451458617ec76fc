import shutil

import pytest

from companion.chapters import ptb
from companion.plan import Plan
from companion.report.scores import provenance
from companion.runner import run
from coparse.constituency.probe import Probe
from coparse.storage import edits


@pytest.fixture
def edit(tmp_path, monkeypatch):
    """Changes a copy of the probe's source, which is then taken for the real one."""
    name, copy = "constituency/probe.py", tmp_path / "probe.py"
    shutil.copy(edits.PACKAGE / name, copy)
    monkeypatch.setitem(edits._files(), name, copy)
    return lambda old, new: copy.write_text(copy.read_text().replace(old, new))


def test_the_code_is_sealed():
    assert edits.edits() == {}, "if the records still hold, run: make seal"


def test_comments_and_layout_are_no_edit(edit):
    edit("Both classes weigh the same.", "They weigh alike.")
    edit("_STEPS = 25", "# More would do.\n_STEPS = (25)")
    assert not run(ptb.METHOD, Plan())[0].stale


def test_a_stored_score_is_shown_under_a_warning_after_an_edit(edit, capsys):
    edit("_STEPS = 25", "_STEPS = 5")
    assert "your edits to constituency/probe.py" in provenance(run(ptb.METHOD, Plan())).markup
    assert "your edits" in capsys.readouterr().err


@pytest.mark.usefixtures("runs")
def test_a_trial_is_computed_again_once_a_function_is_replaced(monkeypatch):
    plan = Plan(profile="smoke", corpus="embedded")
    run(ptb.METHOD, plan)
    monkeypatch.setattr(Probe, "fit", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        run(ptb.METHOD, plan)
