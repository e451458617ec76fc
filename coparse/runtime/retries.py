"""Trying a download again, since servers and networks fail for a moment."""

import time
from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")

PAUSES = (0.5, 1, 2)


def retried(download: Callable[[], Result], may_pass: Callable[[Exception], bool]) -> Result:
    """An error that will not pass, or that outlasts the pauses, is raised."""
    for pause in PAUSES:
        try:
            return download()
        except Exception as error:
            if not may_pass(error):
                raise
        time.sleep(pause)
    return download()


def http_status(error: BaseException | None) -> int:
    """What the server answered, or 0 if it never did."""
    return getattr(getattr(error, "response", None), "status_code", 0)
