import os
import subprocess
import sys

SCRIPT = """
import coparse
from coparse.dependency import DependencyParser
from companion.records import all_records
from companion.sweep import sweep

for options in ({}, {"fast": True}, {"language": "de"}, {"labels": True}):
    assert len(coparse.Parser.from_pretrained(**options).parse("It rained.").leaves()) == 3
assert DependencyParser.from_pretrained().parse("It rained.").heads == (2, 0, 2)
assert all_records()
assert all(record.loaded for _, found in sweep("method", {}) for record in found)
print(coparse.__file__)
"""


def test_a_wheel_runs_every_packaged_parser_outside_the_checkout(root, tmp_path):
    install = ["pip", "install", "--quiet", "--no-deps", "--no-build-isolation", "--no-index"]
    subprocess.run(
        [sys.executable, "-m", *install, "--target", tmp_path / "site", root], check=True
    )
    assert not (tmp_path / "site/tools").exists()
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path / "site")}}
    assert subprocess.check_output([sys.executable, "-c", SCRIPT], text=True, **options).startswith(
        str(tmp_path / "site")
    )
