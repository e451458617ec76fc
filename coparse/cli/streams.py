"""Batching a stream that may pause, such as a terminal or a slow pipe."""

import queue
import threading
from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

BATCH_SIZE = 256
_PATIENCE = 0.25


def batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    """Full batches while items keep coming, and what there is as soon as they pause.

    An error in `items` is raised after the items before it have been yielded.
    """
    waiting: queue.Queue[Item | BaseException] = queue.Queue(BATCH_SIZE)

    def read() -> None:
        try:
            for item in items:
                waiting.put(item)
            waiting.put(StopIteration())
        except Exception as error:
            waiting.put(error)

    threading.Thread(target=read, daemon=True).start()
    batch: list[Item] = []
    while True:
        try:
            item = waiting.get(timeout=_PATIENCE if batch else None)
        except queue.Empty:
            yield batch
            batch = []
            continue
        if isinstance(item, BaseException):
            break
        batch.append(item)
        if len(batch) == BATCH_SIZE:
            yield batch
            batch = []
    if batch:
        yield batch
    if not isinstance(item, StopIteration):
        raise item
