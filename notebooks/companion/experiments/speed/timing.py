"""Timing on a machine that is doing other things too."""

import platform
import time
from collections.abc import Callable, Mapping
from statistics import median
from typing import Any, TypeVar

import torch

Result = TypeVar("Result")


def timed(work: Callable[[], Result]) -> tuple[Result, float]:
    """The result, and the processor's seconds on one thread, which other programs hardly move."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        started = time.process_time()
        return work(), time.process_time() - started
    finally:
        torch.set_num_threads(threads)


def race(entrants: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """Each one's least time. They take turns, so a slow spell falls on all of them."""
    found = [{name: timed(work)[1] for name, work in entrants.items()} for _ in range(rounds)]
    return {name: min(times[name] for times in found) for name in entrants}


def medians(
    entrants: Mapping[str, Callable[[], dict[str, float]]], repeats: int
) -> dict[str, dict[str, float]]:
    """The median of each figure that each one gives. They take turns too."""
    rounds = [{name: work() for name, work in entrants.items()} for _ in range(repeats)]
    return {
        name: {key: median(found[name][key] for found in rounds) for key in figures}
        for name, figures in rounds[0].items()
    }


def processor() -> str:
    capabilities: Any = getattr(torch.cpu, "get_capabilities", dict)  # Older torches have none.
    return capabilities().get("cpu_name") or platform.processor() or platform.machine()
