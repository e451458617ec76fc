"""Timing on a machine that is doing other things too."""

import platform
import time
from collections.abc import Callable, Mapping
from statistics import median
from typing import Any

import torch


def race(entrants: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """Each one's fastest time in seconds. They take turns, so a slow spell falls on all of them."""
    times: dict[str, list[float]] = {name: [] for name in entrants}
    for _ in range(rounds):
        for name, work in entrants.items():
            started = time.perf_counter()
            work()
            if torch.accelerator.is_available():
                torch.accelerator.synchronize()
            times[name].append(time.perf_counter() - started)
    return {name: min(found) for name, found in times.items()}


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
