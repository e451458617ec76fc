"""Timing on a machine that is doing other things too."""

import time
from collections.abc import Callable, Mapping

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
