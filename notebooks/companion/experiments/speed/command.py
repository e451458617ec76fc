"""Programs as users meet them: a new process, start-up included."""

import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from coparse.storage.files import cache_folder

# A child's peak memory counts that of its parent, so a small process stands between.
_MEASURE = """
import json, resource, subprocess, sys, time
started = time.perf_counter()
output = subprocess.run(sys.argv[1:], stdout=subprocess.PIPE, check=True).stdout.decode()
seconds = time.perf_counter() - started
unit = 1 if sys.platform == "darwin" else 1024
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * unit
print(json.dumps([seconds, peak / 1e9, output]))
"""


class Measured(NamedTuple):
    seconds: float
    gigabytes: float
    output: str


def python(*arguments: str) -> list[str]:
    return [sys.executable, *arguments]


def measure(command: Sequence[str], lines: Sequence[str] = ()) -> Measured:
    """The command is given a file of these lines as its last argument."""
    with TemporaryDirectory() as folder:
        text = Path(folder, "text.txt")
        text.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        words = python("-c", _MEASURE, *command, str(text))
        found = subprocess.run(words, stdout=subprocess.PIPE, check=True)
    return Measured(*json.loads(found.stdout))


def cost(command: Sequence[str], lines: Sequence[str] = ()) -> dict[str, float]:
    seconds, gigabytes, _ = measure(command, lines)
    return {"seconds": seconds, "gigabytes": gigabytes}


def peer(pipeline: str) -> tuple[str, list[str]] | None:
    """A spaCy pipeline's version and the command that runs it, if it is installed in the cache."""
    for found in sorted(cache_folder().glob(f"peers/*/lib/*/site-packages/{pipeline}-*.dist-info")):
        theirs, script = found.parents[3] / "bin/python", Path(__file__).with_name("peer.py")
        return found.stem.partition("-")[2], [str(theirs), "-I", str(script), pipeline]
    return None
