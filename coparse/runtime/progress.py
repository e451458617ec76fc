"""Progress for long work, on standard error."""

import sys
from collections.abc import Collection, Iterable, Iterator
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")


def progress(items: Collection[Item], task: str) -> Iterable[Item]:
    """Short work stays silent, and a log gets a line now and then instead of a moving bar."""
    pause = 0.5 if sys.stderr.isatty() else 10
    return tqdm(items, task, leave=False, delay=3, mininterval=pause, maxinterval=2 * pause)


def counted(batches: Iterable[list[Item]], unit: str) -> Iterator[list[Item]]:
    """A running count on a terminal, unless the results are going there too."""
    hidden = not sys.stderr.isatty() or sys.stdout.isatty()
    with tqdm(unit=f" {unit}", leave=False, delay=1, disable=hidden) as bar:
        for batch in batches:
            yield batch
            bar.update(len(batch))


def warn(message: str) -> None:
    announce(f"coparse: warning: {message}")


def announce(message: str) -> None:
    # tqdm's own way draws the bars again, which in a log is only noise.
    (tqdm.write if sys.stderr.isatty() else print)(message, file=sys.stderr)
