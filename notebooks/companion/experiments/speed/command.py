"""The `coparse` command as users meet it: a new process, start-up included."""

import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

IMPORT_TORCH = ["-c", "import torch"]
_COPARSE = ["-m", "coparse"]
# A child's peak memory counts that of its parent, so a small process stands between.
_MEASURE = """
import json, resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
seconds = time.perf_counter() - started
unit = 1 if sys.platform == "darwin" else 1024
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * unit
print(json.dumps({"seconds": seconds, "gigabytes": peak / 1e9}))
"""


def time_command(words: Sequence[str], lines: Sequence[str]) -> dict[str, float]:
    with TemporaryDirectory() as folder:
        text = Path(folder, "text.txt")
        text.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        return measure([*_COPARSE, *words, str(text)])


def time_help() -> dict[str, float]:
    command = [sys.executable, "-X", "importtime", *_COPARSE, "--help"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    modules = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    return measure([*_COPARSE, "--help"]) | {"imports_torch": "torch" in modules}


def measure(arguments: Sequence[str]) -> dict[str, float]:
    """The seconds and peak memory of a Python with these arguments."""
    command = [sys.executable, "-c", _MEASURE, sys.executable, *arguments]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
