"""Runs that are killed, that overlap, that fill the disk, or that find a file damaged."""

import csv
import io
import os
import resource
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest
import torch

from companion.chapters import ptb
from companion.plan import Plan
from companion.runner import run
from coparse import CoparseError, Parser
from coparse.storage.checkpoints import Checkpoints

SMOKE = ["run", "student", "profile=smoke", "corpus=embedded"]
# It dies with its third stage written but not yet in place.
KILLED = """
import os, pathlib, signal
from coparse.cli import main
rename, stages = pathlib.Path.replace, []
def replace(scratch, target):
    stages.extend([target] * ("checkpoints" in target.parts))
    if len(stages) == 3:
        os.kill(os.getpid(), signal.SIGKILL)
    return rename(scratch, target)
pathlib.Path.replace = replace
main()
"""


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    def use(name):
        monkeypatch.setenv("COPARSE_CACHE", str(tmp_path / name))
        return tmp_path / name

    return use


@contextmanager
def disk_with_room_for(size):
    """Writes past this size fail part of the way through, as on a full disk."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_killed_run_resumes_to_the_same_scores(coparse, empty_cache):
    empty_cache("unbroken")
    unbroken = coparse(*SMOKE)
    cache = empty_cache("killed")
    assert subprocess.run([sys.executable, "-c", KILLED, *SMOKE]).returncode == -signal.SIGKILL
    assert not (cache / "runs").exists()
    resumed = coparse(*SMOKE)
    assert resumed.stdout == unbroken.stdout != ""
    assert resumed.stderr.count("training ") == unbroken.stderr.count("training ") - 2


def test_two_runs_at_once_share_a_cache_that_is_always_too_small(command, empty_cache):
    cache = empty_cache("shared")
    options = {"stdout": subprocess.PIPE, "env": os.environ | {"COPARSE_CACHE_GB": "0.0001"}}
    runs = [subprocess.Popen([*command, *SMOKE, "precision=fp32"], **options) for _ in range(2)]
    tables = [list(csv.DictReader(io.StringIO(run.communicate()[0].decode()))) for run in runs]
    assert [run.returncode for run in runs] == [0, 0]
    first, second = ([float(row["value"]) for row in table] for table in tables)
    assert first == pytest.approx(second, abs=0.5)
    assert len(first) > 20
    assert len(list((cache / "runs").iterdir())) == 1


def test_a_full_disk_leaves_the_earlier_parser(tiny_model, tmp_path):
    parser = Parser.from_pretrained(tiny_model)
    parser.save_pretrained(tmp_path)
    before, parser.language = contents(tmp_path), "de"
    with disk_with_room_for(1_000), pytest.raises(OSError, match="too large"):
        parser.save_pretrained(tmp_path)
    assert contents(tmp_path) == before


def test_a_full_disk_leaves_the_earlier_record(runs, tmp_path):
    plan = Plan(profile="smoke", corpus="embedded", stages_folder=str(tmp_path / "stages"))
    run(ptb.METHOD, plan)
    before = contents(runs)
    with disk_with_room_for(2_000), pytest.raises(OSError, match=r"too large.*seed0\.json"):
        run(ptb.METHOD, plan.model_copy(update={"fresh": True}))
    assert contents(runs) == before


@pytest.mark.parametrize("damage", [lambda b: b[:-3], lambda b: b[:-3] + b"???", lambda b: b""])
def test_a_damaged_stage_is_done_again(tmp_path, damage):
    stages = Checkpoints(tmp_path)
    stages.get("stage", lambda: {"weight": torch.zeros(9)})
    assert stages.get("stage", pytest.fail)["weight"].sum() == 0
    (path,) = tmp_path.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert stages.get("stage", lambda: {"weight": torch.ones(9)})["weight"].sum() == 9


def test_an_encoder_that_brings_code_is_refused_unrun(tiny_model, tmp_path):
    (tmp_path / "config.json").write_text(
        '{"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}'
    )
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    for path in tiny_model.iterdir():
        content = path.read_bytes().replace(b'"tiny"', f'"{tmp_path}"'.encode())
        (tmp_path / path.name).write_bytes(content)
    with pytest.raises(CoparseError, match="could not load the encoder"):
        Parser.from_pretrained(tmp_path)
    assert not (tmp_path / "ran").exists()
